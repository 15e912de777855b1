"""Cutting in on a move: spending a Hook on its roll, or claiming a bonus, a circumstance or help."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.grammar import a
from engine.model.actions import Claim, Press, SpendHook, StartMove
from engine.model.changes import NO_TRACE, Edit, Slot
from engine.model.events import Claimed, Settled, Spent
from engine.model.open_items import BY_THE_GM, Move
from engine.model.playing import Pick
from engine.model.prompts import Completion, Needs
from engine.model.rolls import Offer, SpentHook, Stake
from engine.play.core.changes import alter, revert
from engine.play.core.records import recorded_offer
from engine.play.core.turn import Turn
from engine.play.moves.cutting_in import waiting
from engine.play.moves.cutting_in.stakes import is_unseen, openings, roll_token, stakes
from engine.play.moves.resolving.choices import asked
from engine.play.moves.resolving.running import having_read, run, take
from engine.play.moves.rolling.landing import band_at, result_at
from engine.play.moves.rolling.offers import settled, take_up
from engine.play.moves.rolling.rolls import start_move
from engine.play.taking_back import overtaking
from engine.play.taking_back.recent import pressed_move, reopen
from engine.play.who.authority import authorise
from engine.refusals import Refused, Stale, TooLate
from engine.sheet.kinds.bonus import BONUS
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.reading import Sheets
from engine.sheet.resolving import intent
from engine.sight import audience
from engine.text import signed


def _pressed(turn: Turn, press: Press) -> Move:
    move = pressed_move(turn, press)
    if move is None or press.token not in (roll_token(move), move.token):
        raise Stale(still_open=True)
    return move


def spend(turn: Turn, deed: SpendHook) -> None:
    move = _pressed(turn, deed)
    stake = _stake(turn, move, deed)
    by_gm = authorise(turn, turn.sheet(stake.holder), f"spend {a(turn.game.words.hook)}")
    slot, provisional = Slot(stake.holder, HOOKS.name, stake.subject), move.provisional

    def pay(move: Move) -> Move:
        left = HOOKS.read(turn.game, turn.state, slot) - 1
        unnamed = is_unseen(move, turn.sheet(stake.holder))
        spent = SpentHook(stake.holder, stake.subject, deed.by, 0 if unnamed else left, by_gm, unnamed)
        turn.emit(Spent(move.name, spent))
        with turn.tracing():
            alter(turn, Edit(slot, -1))
        held = move.held and tuple(
            replace(s, count=s.count - 1) if (s.holder, s.subject) == (stake.holder, stake.subject) else s
            for s in move.held
        )
        reopens = move.interrupts or not provisional  # A spend after the wait is open to answers.
        return replace(move, spends=(*move.spends, spent), held=held, interrupts=reopens)

    _cut_in(turn, move, {slot}, pay)


def _stake(turn: Turn, move: Move, deed: SpendHook) -> Stake:
    """The Hook that a press spends."""
    words, found = turn.game.words, openings(turn.game, turn.state, move)
    if not (move.provisional or move.interrupts or (move.watched and turn.actor.gm)):
        raise Stale(still_open=turn.state.item(move.id) is not None)
    held = stakes(turn.game, turn.state, move) if move.provisional else found.stakes
    if not held and not move.provisional:
        raise TooLate(f"the {words.hooks} that are left couldn't change that roll's result")
    usable = [
        stake for stake in waiting.usable(turn, move, held, deed) if deed.subject in ("", stake.subject)
    ]
    if deed.by not in (1, -1) or not usable:
        raise Refused(f"That {words.hook} can't be spent here. One that you hold moves a roll by +1 or −1.")
    if deed.by not in found.ways:
        raise Refused(f"{signed(deed.by)} couldn't change that roll's result, so you keep your {words.hook}.")
    if len(usable) > 1 or (not deed.character and is_unseen(move, turn.sheet(usable[0].holder))):
        names = turn.state.names
        completions = [
            Completion(
                f"{names[s.holder]}'s {words.hook} in {names[s.subject]} ({s.count})",
                replace(deed, character=s.holder, subject=s.subject),
            )
            for s in usable
        ]
        raise Needs(f"Which {words.hook} do you spend for {signed(deed.by)}?", completions)
    return usable[0]


def claim(turn: Turn, deed: Claim) -> None:
    move = _pressed(turn, deed)
    if deed.offer not in openings(turn.game, turn.state, move).offers:
        raise TooLate("that can no longer be claimed, or couldn't change the result")
    offer = move.offers[deed.offer]
    if offer.move:
        turn.deed = StartMove(offer.move, move.roller or "", answers=move.id, character=offer.owner)
        make_move(turn, turn.deed)
    else:
        _take(turn, move, deed.offer, replace(offer, by_gm=authorise(turn, turn.sheet(offer.owner), "claim")))


def make_move(turn: Turn, deed: StartMove) -> None:
    """Start a move. One that answers a roll cuts in on it in the same action, so both stand or neither."""
    answered: list[tuple[Move, int]] = []

    def take_back_the_answered(aid: Move) -> None:
        if turn.game.moves[aid.rule].answers:
            answered.append(_answered_by(turn, aid, deed.answers))
            reopen(turn, answered[0][0])  # The aid comes before its effects, so it must not see them.

    aid = start_move(turn, deed, take_back_the_answered)
    for move, number in answered:
        by = turn.game.moves[aid.rule].answers.get(aid.band or "", 0)
        _take(turn, move, number, replace(move.offers[number], by=by, by_gm=aid.by_gm))
        last = sorted(turn.state.open, key=lambda item: item.id == move.id)
        turn.state = replace(turn.state, open=tuple(last))  # So the aid finishes first.


def _answered_by(turn: Turn, aid: Move, key: str) -> tuple[Move, int]:
    """The latest roll that this move could still change, and its place among that roll's offers."""
    found = [
        (move, number)
        for move in sorted(turn.state.moves, key=lambda move: move.order)
        if (move.roller, move.place) == (aid.target, aid.place) and key in ("", move.id)
        if audience(move.privacy) == audience(aid.privacy)
        for number, offer in enumerate(move.offers)
        if (offer.owner, offer.move, offer.taken) == (aid.roller, aid.rule, False)
        if number in openings(turn.game, turn.state, move).offers
    ]
    if not found:
        whose = turn.state.names.get(aid.target or "", aid.stranger)
        raise Refused(f"{aid.name} answers a roll, and {whose} has none here that it could still change.")
    return found[-1]


def _take(turn: Turn, move: Move, number: int, offer: Offer) -> None:
    roles = move.roles_for(offer.owner)

    def pay(move: Move) -> Move:
        turn.emit(Claimed(move.name, recorded_offer(offer)))
        offers = (*move.offers[:number], offer, *move.offers[number + 1 :])
        return take_up(turn, replace(move, offers=offers), number, by_gm=offer.by_gm)

    sheets = Sheets(turn.game, turn.state)
    slots = {intent(turn.game, each, {}).slot for each in sheets.gather(offer.change.cost, roles)}
    _cut_in(turn, move, {*slots, Slot(offer.owner, BONUS.name, offer.bonus)}, pay, offer)


def _cut_in(
    turn: Turn, was: Move, slots: set[Slot], pay: Callable[[Move], Move], claimed: Offer | None = None
) -> None:
    """Change a roll by calling `pay`, which alters `slots`, and replay the move as if that had come first."""
    if was.provisional:
        turn.ask_anew(replace(pay(was), stood=()))
        return
    turn.crossing = overtaking.since(turn.state, was)
    move = reopen(turn, was)
    rests_on_it = _rests_on(was, slots)
    move = pay(_unplayed(turn, move) if rests_on_it else move)
    same_band = band_at(turn.game, move, move.total) == was.band
    change = claimed.change if claimed and claimed.change.applies(was.band, move.total) else None
    if not (rests_on_it or change or move.first != was.first) and _lands_alike(turn, was, move):
        if move.roll and move.band:
            turn.emit(Settled(move.name, move.roller, move.total, move.band, move.target))
        turn.keep(move)
        return
    move = _unplayed(turn, move)
    if not same_band and BY_THE_GM in move.followed:
        revert(turn, move, move.followed[BY_THE_GM])
        move = replace(
            move, followed={key: trace for key, trace in move.followed.items() if key != BY_THE_GM}
        )
    asks_otherwise = bool(change and (change.picks or change.options or change.instead))
    _play_again(turn, was, move, answers_stand=same_band and not asks_otherwise)


def _rests_on(move: Move, slots: set[Slot]) -> bool:
    """Whether the steps that a move has played read these slots, or were paid for from them."""
    if move.read is None:
        return True
    used = {*move.read, *(delta.slot for delta in move.charged.deltas)}
    return any(overtaking.overlap(slot, other) for slot in slots for other in used)


def _lands_alike(turn: Turn, was: Move, move: Move) -> bool:
    if any(offer.is_used_by_result and offer.change.result for offer in move.offers):
        return False  # It may no longer be needed, and so not be used up.
    return result_at(turn.game, move, move.total) == result_at(turn.game, was, was.total)


def _unplayed(turn: Turn, move: Move) -> Move:
    """The move as it was rolled, with what its answers cost taken back."""
    revert(turn, move, move.charged)
    move = replace(move, story=(), steps=(), effects=(), sequels=(), charged=NO_TRACE)
    turn.keep(move)
    return move


def _play_again(turn: Turn, was: Move, move: Move, *, answers_stand: bool) -> None:
    picks = [line for line in was.story if isinstance(line, Pick) and not line.is_the_bots]
    move = _replayed(turn, run(turn, settled(turn, move)), picks if answers_stand else [])
    replayed = sum(isinstance(line, Pick) for line in move.story)
    if answers_stand and was.steps[:1] == move.steps[:1] and replayed == len(picks):
        turn.keep(move)  # The question is the same one, so an answer on its way still counts.
    else:
        turn.ask_anew(move)


def _replayed(turn: Turn, move: Move, picks: Sequence[Pick]) -> Move:
    for pick in picks:
        if not move.steps:
            break
        start = len(turn.reads)
        question = asked(turn.sheets, move)
        choices = [choice for choice in question.choices if choice.key in pick.keys]
        if (
            question.who[0] != pick.who
            or not question.least <= len(choices) == len(pick.labels or pick.keys) <= question.most
        ):
            break
        try:
            taken = take(turn, replace(move, story=(*move.story, pick)), question, choices)
        except Refused:  # They can't all be paid for now.
            break
        move = run(turn, having_read(taken, turn.reads[start:]))
    return move
