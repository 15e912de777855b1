"""A provisional roll, at a table that waits: holders who let it stand, and its settling."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.grammar import a, capital
from engine.model.actions import LetStand, Press, Settle
from engine.model.events import Stood
from engine.model.open_items import Move, parties
from engine.model.playing import Pick
from engine.model.prompts import Completion, Needs
from engine.model.rolls import Offer, Stake
from engine.model.state import State
from engine.play.core.changes import shift
from engine.play.core.questions import Question
from engine.play.core.turn import Turn
from engine.play.moves.cutting_in.stakes import openings_among, stakes, unclaimed
from engine.play.moves.rolling.landing import is_final
from engine.play.moves.rolling.offers import settled
from engine.play.who.authority import authorise, speaks_for
from engine.refusals import Refused, Stale
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.flags import ASIDE
from engine.text import counted, listed


def _awaited_offers(game: Game, state: State, move: Move) -> dict[int, Offer]:
    passed = {*move.stood, *(c.id for c in state.characters if c.player in state.away)}
    return {n: offer for n, offer in unclaimed(game, state, move).items() if offer.owner not in passed}


def could_change(game: Game, state: State, move: Move) -> bool:
    """Whether there is anyone to wait for. An offer can be claimed afterwards, unless the move is final."""
    if move.interrupts:
        return False
    held = [stake for stake in stakes(game, state, move) if stake.awaited]
    if not (held or (move.offers and is_final(game, move))):
        return False
    found = openings_among(game, move, held, _awaited_offers(game, state, move))
    return bool(found.stakes or (found.offers and is_final(game, move)))


def question(game: Game, state: State, move: Move) -> Question:
    held = stakes(game, state, move)
    if move.offers and is_final(game, move):
        offers = _awaited_offers(game, state, move)
        telling = openings_among(game, move, held, offers).offers
        held += tuple(
            Stake(owner, owner, 0, True) for owner in dict.fromkeys(offers[n].owner for n in telling)
        )
    return Question(tuple(dict.fromkeys(stake.holder for stake in held if stake.awaited)), stakes=held)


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
        if any(speaks_for(turn.actor, turn.sheet(spend.holder)) for spend in move.spends):
            raise Refused(f"You have spent every {hook} that you held in {who} when this was rolled.")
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
        pick = Pick(holders[0].id, (), by_gm=True, keys=("skip" if deed.all_scene else "stand",))
        move = replace(move, story=(*move.story, pick))
    turn.keep(replace(move, stood=tuple(dict.fromkeys((*move.stood, *(c.id for c in cast))))))
    for character in cast if deed.all_scene else ():
        shift(turn, ASIDE, character.id, "", 1)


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
