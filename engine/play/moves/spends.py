"""A provisional roll: Hooks spent on it, holders who let it stand, and its settling."""

from msgspec.structs import replace

from engine.actions import LetStand, Press, Settle, SpendHook
from engine.events import Settled, Spent, Stood
from engine.play.lookups import authorise, speaks_for
from engine.play.questions import Question, Stake
from engine.play.sheets import add_hooks
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused, Stale
from engine.rulebook.rules import Game
from engine.state import Move, Pick, SpentHook, State, parties
from engine.text import counted, listed, signed


def stakes(state: State, move: Move) -> tuple[Stake, ...]:
    found = []
    for holder in state.in_play:
        skipped = holder.aside and not move.crisis and holder.id != move.target
        awaited = not skipped and holder.id not in move.stood
        found += [
            Stake(holder.id, key, holder.hooks[key], awaited) for key in parties(move) if key in holder.hooks
        ]
    return tuple(found)


def could_change(game: Game, state: State, move: Move) -> bool:
    reach = sum(stake.count for stake in stakes(state, move) if stake.awaited)
    return game.band(move.total - reach) != game.band(move.total + reach)


def question(state: State, move: Move) -> Question:
    held = stakes(state, move)
    return Question(tuple(dict.fromkeys(stake.holder for stake in held if stake.awaited)), stakes=held)


def settled(turn: Turn, move: Move) -> Move:
    band = turn.game.band(move.total).id
    turn.emit(Settled(move.name, move.roller, move.total, band))
    return replace(move, band=band, steps=move.outcomes.get(band, ()), outcomes={}, stood=())


def _provisional(turn: Turn, press: Press) -> Move:
    move = turn.pressed(press)
    if not isinstance(move, Move) or not move.provisional:
        raise Stale(still_open=True)
    return move


def _usable(turn: Turn, move: Move, press: Press) -> list[Stake]:
    """The stakes that this press could be about. A GM's own come first, while they are awaited."""
    held = [stake for stake in stakes(turn.state, move) if press.character in ("", stake.holder)]
    own = [stake for stake in held if speaks_for(turn.actor, turn.sheet(stake.holder))]
    usable = held if turn.actor.gm and not any(stake.awaited for stake in own) else own
    if not usable:
        who = listed((turn.sheet(key).name for key in parties(move)), "or")
        raise Refused(f"You hold no Hook in {who}, so this roll isn't waiting for you.")
    return usable


def spend(turn: Turn, deed: SpendHook) -> None:
    move = _provisional(turn, deed)
    usable = [stake for stake in _usable(turn, move, deed) if deed.subject in ("", stake.subject)]
    if deed.by not in (1, -1) or not usable:
        raise Refused("That Hook can't be spent here. A Hook that you hold moves a roll by +1 or −1.")
    if len(usable) > 1:
        names = turn.state.names
        completions = [
            Completion(
                f"{names[s.holder]}'s Hook in {names[s.subject]} ({s.count})",
                replace(deed, character=s.holder, subject=s.subject),
            )
            for s in usable
        ]
        raise Needs(f"Which Hook do you spend for {signed(deed.by)}?", completions)
    (stake,) = usable
    by_gm = authorise(turn, turn.sheet(stake.holder), "spend a Hook")
    spent = SpentHook(stake.holder, stake.subject, deed.by, stake.count - 1, by_gm)
    turn.emit(Spent(move.name, spent))
    add_hooks(turn, stake.holder, stake.subject, -1)
    turn.ask_anew(replace(move, spends=(*move.spends, spent), stood=()))


def let_stand(turn: Turn, deed: LetStand) -> None:
    move = _provisional(turn, deed)
    usable = [turn.sheet(key) for key in dict.fromkeys(s.holder for s in _usable(turn, move, deed))]
    awaited = question(turn.state, move).who
    holders = [c for c in usable if c.id in awaited or (deed.all_scene and not c.aside)]
    if not holders:
        raise Refused("This roll isn't waiting for you any more. It waits for the others on its card.")
    if len({c.player for c in holders}) > 1 and not all(speaks_for(turn.actor, c) for c in holders):
        completions = [Completion(c.name, replace(deed, character=c.id, confirmed=True)) for c in holders]
        raise Needs(
            "Which player's character do you answer for? To answer for all, press Settle.", completions
        )
    by_gm = authorise(turn, holders[0])
    # One press speaks for all of a person's characters.
    cast = [
        c
        for c in turn.state.in_play
        if (c.player == holders[0].player if by_gm else speaks_for(turn.actor, c))
    ]
    turn.emit(Stood(move.name, tuple(c.id for c in holders), deed.all_scene))
    if by_gm:
        label = "Skip me this scene" if deed.all_scene else "Let it stand"
        move = replace(move, story=(*move.story, Pick(holders[0].id, (label,), by_gm=True)))
    turn.keep(replace(move, stood=tuple(dict.fromkeys((*move.stood, *(c.id for c in cast))))))
    for character in cast if deed.all_scene else ():
        turn.put(replace(character, aside=True))


def settle(turn: Turn, deed: Settle) -> None:
    move = _provisional(turn, deed)
    if not turn.actor.gm:
        if not move.roller or not speaks_for(turn.actor, turn.sheet(move.roller)):
            raise Refused(
                "Only the roller or a GM can settle a roll. If you hold a Hook, press Let it stand."
            )
        if move.crisis:
            raise Refused("A Crisis waits for every holder. Only a GM can settle it sooner.")
        left = move.since + turn.action.house.grace - turn.action.at
        if left > 0:
            raise Refused(f"The holders have {duration(left)} left to spend. Settle it then, or ask a GM.")
    turn.ask_anew(settled(turn, move))


def duration(seconds: int) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length or (seconds and seconds % length == 0):
            return counted(-(-seconds // length), unit)
    return counted(seconds, "second")
