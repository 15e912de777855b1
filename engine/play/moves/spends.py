"""A provisional roll, at a table that waits: holders who let it stand, and its settling."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.grammar import a, capital
from engine.model.actions import LetStand, Press, Settle
from engine.model.events import Settled, Stood
from engine.model.items import Move, Offer, Pick, Stake, parties
from engine.model.prompts import Completion, Needs
from engine.model.state import State
from engine.play.core.lookups import authorise, speaks_for
from engine.play.core.questions import Question
from engine.play.core.turn import Turn
from engine.play.moves.landing import landed
from engine.play.moves.offers import use_up
from engine.play.moves.stakes import openings_among, stakes, unclaimed
from engine.play.sheets import gain
from engine.refusals import Refused, Stale
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Retire, Step, walk
from engine.text import counted, listed

STAND, SKIP = "Let it stand", "Skip me this scene"


def is_final(move: Move) -> bool:
    """It could end a character's story, and that is never taken back. So it waits, at any table."""
    lists = [*move.outcomes.values()]
    for offer in move.offers:
        lists += [offer.change.then, *(option.then for option in offer.change.options)]
    return bool(move.crisis) or any(map(_retires, lists))


@lru_cache(maxsize=1024)
def _retires(steps: tuple[Step, ...]) -> bool:
    return any(isinstance(step, Retire) for step in walk(steps))


def _awaited_offers(game: Game, state: State, move: Move) -> dict[int, Offer]:
    return {n: offer for n, offer in unclaimed(game, state, move).items() if offer.owner not in move.stood}


def could_change(game: Game, state: State, move: Move) -> bool:
    """Whether there is anyone to wait for. An offer can be claimed afterwards, unless the move is final."""
    if move.interrupts:
        return False
    held = [stake for stake in stakes(game, state, move) if stake.awaited]
    if not (held or (move.offers and is_final(move))):
        return False
    found = openings_among(game, move, held, _awaited_offers(game, state, move))
    return bool(found.stakes or (found.offers and is_final(move)))


def question(game: Game, state: State, move: Move) -> Question:
    held = stakes(game, state, move)
    if move.offers and is_final(move):
        offers = _awaited_offers(game, state, move)
        telling = openings_among(game, move, held, offers).offers
        held += tuple(
            Stake(owner, owner, 0, True) for owner in dict.fromkeys(offers[n].owner for n in telling)
        )
    return Question(tuple(dict.fromkeys(stake.holder for stake in held if stake.awaited)), stakes=held)


def settled(turn: Turn, move: Move) -> Move:
    if move.offers and is_final(move):
        move = replace(move, offers=tuple(offer for offer in move.offers if offer.taken))
    move = use_up(turn, landed(turn.game, turn.state, move))
    if move.roll and move.band:
        turn.emit(Settled(move.name, move.roller, move.total, move.band))
    return move


def _provisional(turn: Turn, press: Press) -> Move:
    move = turn.pressed(press)
    if not isinstance(move, Move) or not move.provisional:
        raise Stale(still_open=True)
    return move


def usable(turn: Turn, move: Move, held: Sequence[Stake], press: Press) -> list[Stake]:
    """The stakes that this press could be about. A GM's own come first, while they are awaited."""
    held = [stake for stake in held if press.character in ("", stake.holder)]
    own = [stake for stake in held if speaks_for(turn.actor, turn.sheet(stake.holder))]
    found = held if turn.actor.gm and not any(stake.awaited for stake in own) else own
    if not found:
        who, hook = listed((turn.sheet(key).name for key in parties(move)), "or"), turn.game.words.hook
        if move.provisional:
            raise Refused(f"You hold no {hook} in {who}, so this roll isn't waiting for you.")
        raise Refused(
            f"You held no {hook} in {who} before this move's effects, so you have none to spend on it."
        )
    return found


def let_stand(turn: Turn, deed: LetStand) -> None:
    move = _provisional(turn, deed)
    asked = question(turn.game, turn.state, move)
    theirs = [
        turn.sheet(key) for key in dict.fromkeys(s.holder for s in usable(turn, move, asked.stakes, deed))
    ]
    holders = [c for c in theirs if c.id in asked.who or (deed.all_scene and not c.aside)]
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
        label = SKIP if deed.all_scene else STAND
        move = replace(move, story=(*move.story, Pick(holders[0].id, (label,), by_gm=True)))
    turn.keep(replace(move, stood=tuple(dict.fromkeys((*move.stood, *(c.id for c in cast))))))
    for character in cast if deed.all_scene else ():
        turn.put(replace(character, aside=True))
        gain(turn, character.id, "aside")


def settle(turn: Turn, deed: Settle) -> None:
    move = _provisional(turn, deed)
    if not turn.actor.gm:
        if not move.roller or not speaks_for(turn.actor, turn.sheet(move.roller)):
            raise Refused(
                "Only the roller or a GM can settle a roll. If it waits for you, press Let it stand."
            )
        if move.crisis:
            raise Refused(
                f"{capital(a(turn.game.words.crisis))} waits for every holder. "
                "Only a GM can settle it sooner."
            )
        left = move.since + turn.action.house.grace - turn.action.at
        if left > 0:
            raise Refused(f"The holders have {duration(left)} left to spend. Settle it then, or ask a GM.")
    turn.ask_anew(settled(turn, move))


def duration(seconds: int) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length or (seconds and seconds % length == 0):
            return counted(-(-seconds // length), unit)
    return counted(seconds, "second")
