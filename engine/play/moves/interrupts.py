"""Cutting in on a move: spending a Hook on its roll, or claiming a bonus, a circumstance or help."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.grammar import a
from engine.model.actions import Claim, Press, SpendHook
from engine.model.changes import Trace
from engine.model.events import Claimed, Spent
from engine.model.items import Move, Pick, SpentHook
from engine.model.prompts import Completion, Needs
from engine.play.core.lookups import authorise
from engine.play.core.records import recorded
from engine.play.core.turn import Turn
from engine.play.moves import spends
from engine.play.moves.choices import asked
from engine.play.moves.landing import applies, band_at
from engine.play.moves.offers import take_up
from engine.play.moves.running import run, take
from engine.play.moves.stakes import openings, roll_token, stakes
from engine.play.recent import pressed_move, reopen
from engine.play.reverting import revert
from engine.play.sheets import add_hooks
from engine.refusals import Refused, Stale, TooLate
from engine.text import signed


def _pressed(turn: Turn, press: Press) -> Move:
    move = pressed_move(turn, press)
    if move is None or press.token not in (roll_token(move), move.token):
        raise Stale(still_open=True)
    return move


def spend(turn: Turn, deed: SpendHook) -> None:
    game, move = turn.game, _pressed(turn, deed)
    if not (move.provisional or move.interrupts):
        raise Stale(still_open=turn.state.item(move.id) is not None)
    held = stakes(game, turn.state, move) if move.provisional else openings(game, turn.state, move).stakes
    if not held and not move.provisional:
        raise TooLate(f"the {game.words.hooks} that are left couldn't change that roll's result")
    usable = [stake for stake in spends.usable(turn, move, held, deed) if deed.subject in ("", stake.subject)]
    if deed.by not in (1, -1) or not usable:
        raise Refused(
            f"That {game.words.hook} can't be spent here. One that you hold moves a roll by +1 or −1."
        )
    if len(usable) > 1:
        names = turn.state.names
        completions = [
            Completion(
                f"{names[s.holder]}'s {game.words.hook} in {names[s.subject]} ({s.count})",
                replace(deed, character=s.holder, subject=s.subject),
            )
            for s in usable
        ]
        raise Needs(f"Which {game.words.hook} do you spend for {signed(deed.by)}?", completions)
    (stake,) = usable
    by_gm = authorise(turn, turn.sheet(stake.holder), f"spend {a(game.words.hook)}")
    after = _unplayed(turn, move)
    spent = SpentHook(
        stake.holder, stake.subject, deed.by, turn.sheet(stake.holder).hooks[stake.subject] - 1, by_gm
    )
    turn.emit(Spent(move.name, spent))
    with turn.tracing():
        add_hooks(turn, stake.holder, stake.subject, -1)
    if move.held is not None:
        pair = (stake.holder, stake.subject)
        after = replace(
            after, held=tuple(replace(s, count=s.count - ((s.holder, s.subject) == pair)) for s in move.held)
        )
    _play_again(turn, move, replace(after, spends=(*move.spends, spent)))


def claim(turn: Turn, deed: Claim) -> None:
    move = _pressed(turn, deed)
    if deed.offer not in openings(turn.game, turn.state, move).offers:
        raise TooLate("that can no longer be claimed, or couldn't change the result")
    offer = move.offers[deed.offer]
    by_gm = authorise(turn, turn.sheet(offer.owner), "claim")
    after = _unplayed(turn, move)
    turn.emit(Claimed(move.name, recorded(replace(offer, by_gm=by_gm))))
    after = take_up(turn, after, deed.offer, by_gm=by_gm)
    change = offer.change
    asks_otherwise = bool(change.picks or change.options or change.instead)
    _play_again(turn, move, after, ask_again=asks_otherwise and applies(change, move.band, after.total))


def _unplayed(turn: Turn, move: Move) -> Move:
    """The move as it was rolled, with all that followed taken back."""
    if move.provisional:
        return move
    revert(turn, reopen(turn, move).charged)
    move = replace(move, story=(), steps=(), effects=(), charged=Trace())
    turn.keep(move)
    return move


def _play_again(turn: Turn, was: Move, move: Move, *, ask_again: bool = False) -> None:
    """In the same band the answers stand. In another they are void."""
    if was.provisional:
        turn.ask_anew(replace(move, stood=()))
        return
    same = not ask_again and band_at(turn.game, move, move.total) == was.band
    picks = [
        line
        for line in was.story
        if isinstance(line, Pick) and line.labels not in ((spends.STAND,), (spends.SKIP,))
    ]
    move = _replayed(turn, run(turn, spends.settled(turn, move)), picks if same else [])
    if (
        same
        and was.steps[:1] == move.steps[:1]
        and len(picks) == sum(isinstance(s, Pick) for s in move.story)
    ):
        turn.keep(move)  # The question is the same one, so an answer on its way still counts.
    else:
        turn.ask_anew(move)


def _replayed(turn: Turn, move: Move, picks: Sequence[Pick]) -> Move:
    for pick in picks:
        if not move.steps:
            break
        question = asked(turn.game, turn.state, move)
        choices = [choice for choice in question.choices if choice.label in pick.labels]
        if (
            question.who[0] != pick.who
            or not question.least <= len(choices) == len(pick.labels) <= question.most
        ):
            break
        try:
            move = run(turn, take(turn, replace(move, story=(*move.story, pick)), question, choices))
        except Refused:  # They can't all be paid for now.
            break
    return move
