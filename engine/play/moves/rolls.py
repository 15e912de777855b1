"""Starting a move: who makes it, at whom, with what, and the throw of the dice."""

from msgspec.structs import replace

from engine import limits
from engine.actions import PlainRoll, StartMove
from engine.dice import read_dice, throw
from engine.play.conditions.owed import check_owes_none
from engine.play.lookups import acting, authorise, choose, other_party
from engine.play.moves import outcomes
from engine.play.moves.known import obstacle, playable
from engine.play.moves.modifiers import (
    basis,
    bonuses_used,
    fixing_tag,
    helper_labels,
    situational,
    stat_label,
)
from engine.play.sheets import add_hooks, set_bonus
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused
from engine.rulebook.rules import HOOKS, NO_ROLL, THEN, MoveRule, names
from engine.rulebook.steps import ANY
from engine.state import Character, Move, Roll
from engine.text import find, tidy


def start_move(turn: Turn, deed: StartMove) -> None:
    roller = acting(turn)
    key = _which_move(turn, deed, roller)
    rule, crisis = turn.game.moves[key], turn.game.crisis_track(key)
    _check_free(turn, roller)
    if not crisis:
        turn.check_room()
    note = tidy(deed.note, limits.NOTE, "note")
    target, stranger = None, ""
    if deed.target or rule.target != "optional":
        target, stranger = other_party(turn, "target", roller, free_text=rule.target == "anyone")
    move = Move(
        *turn.heading(), key, rule.name, roller.id, target, stranger, note, False, rule.intimate, crisis
    )

    if rule.roll == NO_ROLL:
        if deed.dice or deed.stat or deed.modifier:
            raise Refused(f"{rule.name} has no roll. Leave out “stat”, “modifier” and “dice”.")
        turn.open(replace(move, steps=rule.outcomes.get(THEN, ()), by_gm=authorise(turn, roller, "act")))
    elif (tag := fixing_tag(roller, key)) and tag.band:
        move = replace(move, band=tag.band, fixed_by=tag.text, steps=rule.outcomes.get(tag.band, ()))
        turn.open(replace(move, by_gm=authorise(turn, roller, "act")))
    else:
        _roll(turn, deed, rule, roller, move)


def _which_move(turn: Turn, deed: StartMove, roller: Character) -> str:
    game = turn.game
    key = find(deed.move, names(game.moves))
    if key is None:
        key = choose(turn, "move", names(playable(game, turn.state, roller) or game.moves), "move")
    if reason := obstacle(game, turn.state, roller, key):
        raise Refused(reason)
    turn.deed = replace(turn.deed, move=key)
    return key


def _check_free(turn: Turn, roller: Character) -> None:
    check_owes_none(turn.state, roller)
    for item in turn.state.open:
        if isinstance(item, Move) and (item.roller, item.place) == (roller.id, turn.action.place):
            if item.provisional:
                raise Refused(f"{roller.name}'s {item.name} roll isn't settled yet. /pending has its card.")
            if roller.id in outcomes.question(turn.game, turn.state, item).who:
                raise Refused(
                    f"{roller.name} has a choice to make in {item.name} first. /pending has its card."
                )


def _roll(turn: Turn, deed: StartMove, rule: MoveRule, roller: Character, move: Move) -> None:
    game = turn.game
    extra = situational(deed.modifier)
    faces = read_dice(game, deed.dice) if deed.dice else None
    if faces and not turn.action.house.own_dice:
        raise Refused(
            "Real dice are off here. Leave out “dice”, or ask a GM for “own_dice” in /campaign settings."
        )
    stat = _stat(turn, deed, rule, roller, move)
    bonuses = bonuses_used(turn, roller, deed.bonus)
    by_gm = authorise(turn, roller, "roll")

    modifiers = [
        *basis(game, roller, stat, move.target),
        *((game.bonuses[b].name, 1) for b in bonuses),
        *extra,
    ]
    held = roller.hooks.get(move.target or "", 0) if stat == HOOKS else 0
    roll = Roll(faces or throw(game, turn.dice), tuple(modifiers), real=faces is not None)
    turn.open(replace(move, roll=roll, paid_from=held, by_gm=by_gm, outcomes=rule.outcomes))
    if held and move.target:
        add_hooks(turn, roller.id, move.target, -1)
    for bonus in bonuses:
        set_bonus(turn, roller.id, bonus, on=False)


def _stat(turn: Turn, deed: StartMove, rule: MoveRule, roller: Character, move: Move) -> str:
    game, stats = turn.game, names(turn.game.stats)
    if rule.roll != ANY:
        if deed.stat and find(deed.stat, stats | {HOOKS: "Hooks"}) != rule.roll:
            raise Refused(f"{rule.name} always rolls {stats.get(rule.roll, 'Hooks')}. Leave out “stat”.")
        return rule.roll
    if deed.stat:
        return choose(turn, "stat", stats, game.words.stat)
    helped = bool(move.crisis and game.hooks)
    if helped and move.target:
        return HOOKS
    completions = [Completion(stat_label(game, roller, key), replace(turn.deed, stat=key)) for key in stats]
    if helped:
        helpers = helper_labels(turn.state, roller)
        completions += [Completion(label, replace(turn.deed, target=key)) for key, label in helpers.items()]
    raise Needs(f"How does {roller.name} meet {rule.name}?", completions)


def plain_roll(turn: Turn, deed: PlainRoll) -> None:
    """The game's dice and band, with no effects. With no stat, it needs no character."""
    game, roller, by_gm = turn.game, None, False
    modifiers, note = situational(deed.modifier), tidy(deed.note, limits.NOTE, "note")
    if deed.stat or deed.character or turn.state.played_by(turn.actor.person):
        roller = acting(turn)
        check_owes_none(turn.state, roller)
        if deed.stat:
            modifiers = (
                basis(game, roller, choose(turn, "stat", names(game.stats), game.words.stat), None)
                + modifiers
            )
        by_gm = authorise(turn, roller, "roll")
    roll = Roll(throw(game, turn.dice), tuple(modifiers))
    move = Move(*turn.heading(), "", "Roll", roller.id if roller else None, note=note, by_gm=by_gm, roll=roll)
    turn.open(move)
    turn.close(replace(move, band=game.band(roll.total).id))
