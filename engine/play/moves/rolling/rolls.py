"""Starting a move: who makes it, at whom, with what, and the throw of the dice."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import limits
from engine.grammar import a
from engine.model.actions import StartMove
from engine.model.changes import EVERY, Slot
from engine.model.open_items import Crisis, Move
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.conditions.debts import check_owes_none
from engine.play.core.brinks import crises_of
from engine.play.core.capacity import check_capacity
from engine.play.core.privacy import keep_private
from engine.play.core.turn import Turn
from engine.play.moves.known import obstacle, playable
from engine.play.moves.resolving import costs
from engine.play.moves.resolving.choices import answerer
from engine.play.moves.rolling.modifiers import (
    bonuses_used,
    declines_bonuses,
    helper_labels,
    situational,
)
from engine.play.moves.rolling.starting import drafted, needs_dice, planned_for, start_rolled, start_unrolled
from engine.play.moves.rolling.telling import warn_if_telling
from engine.play.moves.rolling.throwing import real_faces
from engine.play.who.authority import acting, authorise
from engine.play.who.lookups import choose, other_party
from engine.play.who.sides import aim
from engine.refusals import Refused
from engine.rulebook.index import index_of
from engine.rulebook.schema.moves import HOOKS, NO_ROLL, MoveRule
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.steps import ANY
from engine.sheet.kinds.condition import stat_label
from engine.sheet.kinds.move import MOVE
from engine.sheet.kinds.used import lock_of
from engine.text import find, tidy


def start_move(turn: Turn, deed: StartMove, first: Callable[[Move], None] = lambda _: None) -> Move:
    """Start a move and roll it. `first` is called once its roller and target are known, before any read."""
    game, roller = turn.game, acting(turn)
    key = _which_move(turn, deed, roller)
    rule, crisis = game.moves[key], game.crisis_track(key)
    _check_free(turn, roller)
    if not crisis:
        check_capacity(turn)
    note = tidy(deed.note, limits.NOTE, "note")
    target, stranger = None, ""
    if rule.fight:
        target = aim(turn, rule, roller, deed.target)
    elif deed.target or rule.target != "optional":
        target, stranger = other_party(turn, "target", roller, free_text=rule.target == "anyone")
    if crisis:
        _where_it_was_called(
            turn, deed, next(c for c in crises_of(turn.state, roller.id) if c.track == crisis)
        )
    keep_private(turn, roller.id, target, secret=deed.secret)
    move = replace(
        drafted(turn, key, roller.id, target, stranger), note=note, author=turn.actor.person if note else ""
    )
    first(move)
    roller = turn.sheet(roller.id)
    if rule.each and turn.sheets.read(lock_of(rule, move)):
        whom = turn.sheets.people(move.roles)["target"]
        raise Refused(
            f"{rule.name} is once {a(game.words.span(rule.once))} on each target, "
            f"and {roller.name} has used it on {whom}."
        )
    if reason := turn.sheets.unmet(rule.needs, move.roles):
        raise Refused(f"{rule.name} needs {reason}.")
    warn_if_telling(turn, move)
    turn.reads.append(
        Slot(roller.id, MOVE.name, EVERY if index_of(game).replacements else rule.part_of or key)
    )
    if needs_dice(turn, move):
        return _roll(turn, deed, rule, roller, move)
    if rule.roll == NO_ROLL and (deed.dice or deed.stat or deed.modifier or deed.advantage):
        raise Refused(f"{rule.name} has no roll. Leave out “stat”, “modifier”, “advantage” and “dice”.")
    _check_cost(turn, rule, move)
    return start_unrolled(turn, replace(move, by_gm=authorise(turn, roller, "act")))


def _where_it_was_called(turn: Turn, deed: StartMove, crisis: Crisis) -> None:
    """Move a public Crisis's roll to where it was called, so that all who hold Hooks can see it."""
    elsewhere = turn.privacy is not None and turn.place != crisis.place
    if crisis.privacy or not (deed.secret or elsewhere):
        return
    if deed.secret or (deed.note and not deed.confirmed):
        yes = Completion("Roll it in the open", replace(turn.deed, secret=False, confirmed=True))
        raise Needs(
            f"The table knows of this {turn.game.words.crisis}, so it is rolled where it was called.", [yes]
        )
    turn.place, turn.privacy = crisis.place, None


def _check_cost(turn: Turn, rule: MoveRule, move: Move) -> None:
    if reason := costs.short_of(turn.sheets, move, rule.cost, move.roles):
        raise Refused(f"{rule.name} has a cost that can't be paid: {reason}.")


def _which_move(turn: Turn, deed: StartMove, roller: Character) -> str:
    game = turn.game
    key = index_of(game).find(deed.move)
    if key is None:
        key = choose(turn, "move", names(playable(game, turn.state, roller) or game.moves), "move")
    if reason := obstacle(game, turn.state, roller, key):
        raise Refused(reason)
    turn.deed = replace(turn.deed, move=key)
    return key


def _check_free(turn: Turn, roller: Character) -> None:
    check_owes_none(turn.seen, roller)
    for item in turn.seen.open:
        if isinstance(item, Move) and (item.roller, item.place) == (roller.id, turn.place):
            if item.provisional:
                raise Refused(f"{roller.name}'s {item.name} roll isn't settled yet. /pending has its card.")
            if roller.id == answerer(item):
                raise Refused(
                    f"{roller.name} has a choice to make in {item.name} first. /pending has its card."
                )


def _roll(turn: Turn, deed: StartMove, rule: MoveRule, roller: Character, move: Move) -> Move:
    extra = situational(deed.modifier)
    faces = real_faces(turn, deed.dice)
    _check_cost(turn, rule, move)
    stat = _stat(turn, deed, rule, roller, move)
    move, planned = planned_for(turn, move, stat)
    fitting = [offer.bonus for offer in move.offers if offer.bonus and not offer.taken]
    named = bonuses_used(turn, roller, deed.bonus, fitting) if deed.bonus or not move.interrupts else []
    if not move.interrupts or declines_bonuses(deed.bonus):
        move = replace(
            move, offers=tuple(o for o in move.offers if o.taken or not o.bonus or o.bonus in named)
        )
    move = replace(move, by_gm=authorise(turn, roller, "roll"))
    planned = planned._replace(advantage=planned.advantage + deed.advantage)
    return start_rolled(turn, move, stat, planned, extra, faces, named)


def _stat(turn: Turn, deed: StartMove, rule: MoveRule, roller: Character, move: Move) -> str:
    game, stats = turn.game, names(turn.game.stats)
    if rule.roll != ANY:
        if deed.stat and find(deed.stat, stats | {HOOKS: game.words.hooks}) != rule.roll:
            what = (stats | {HOOKS: game.words.hooks}).get(rule.roll, f"no {game.words.stat}")
            raise Refused(f"{rule.name} always rolls {what}. Leave out “stat”.")
        return rule.roll
    if deed.stat:
        return choose(turn, "stat", stats, game.words.stat)
    helped = bool(move.crisis and game.has("helpers"))
    if helped and move.target:
        return HOOKS
    completions = [Completion(stat_label(game, roller, key), replace(turn.deed, stat=key)) for key in stats]
    if helped:
        helpers = helper_labels(turn.state, roller)
        completions += [Completion(label, replace(turn.deed, target=key)) for key, label in helpers.items()]
    raise Needs(f"How does {roller.name} meet {rule.name}?", completions)
