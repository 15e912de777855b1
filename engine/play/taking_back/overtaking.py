"""Whether later play has overtaken a move, so that cutting in on it would give a wrong result.

A cut-in must end where it would have if it had come first. So the trail keeps what play has read and
changed since each such move, and a cut-in that crosses any of it is refused. New touches go to
`State.trail_end`, which is merged into `State.trail` now and then.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine import limits
from engine.model.changes import EVERY, NO_TRACE, Delta, Slot, Touch
from engine.model.open_items import Finished, Move, parties
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.refusals import TooLate
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, Span
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.flags import RETIRED, VILLAIN
from engine.sheet.reading import CAST
from engine.text import fold

_LOOSE = 100  # Touches that may gather before the trail is merged, which takes longer than a move does.
_SPAN = "span"  # In a slot: which scene or mission it is.
_CROSSED = "play since then has rested on something that this would change"


def since(state: State, move: Move) -> list[Touch]:
    return [touch for touch in (*state.trail, *state.trail_end) if touch.since >= move.order]


def next_order(turn: Turn) -> int:
    """The `order` for a move that has just been played. All that the turn has done so far came before it."""
    _note(turn)
    return _latest_order(turn.state) + 1


def _latest_order(state: State) -> int:
    """The trail counts too, as it may still bear the order of a move that has gone."""
    orders = [move.order for move in state.moves] + [
        touch.since for touch in (state.trail_end or state.trail)[-1:]
    ]
    return max(orders, default=0)


def turn_over(turn: Turn, span: Span) -> None:
    """A scene or a mission has ended or begun, so what lasts one would now last another."""
    turn.deltas.append(Delta("", _SPAN, span, 0, 1))


def close(turn: Turn, before: State) -> None:
    """The last thing that an action does."""
    _check_crossing(turn)
    if before.characters is not turn.state.characters and _cast(before) != _cast(turn.state):
        turn.deltas.append(Delta(*CAST, 0, 1))
    if turn.follows and (move := turn.state.move(turn.follows[0])):
        key, done = turn.follows[1], turn.loose.trace
        followed = {**move.followed, key: move.followed.get(key, NO_TRACE) + done}
        turn.keep(replace(move, followed=followed, order=next_order(turn)))
    for move in [item for item in turn.state.open if isinstance(item, Move)]:
        if _may_be_cut_in_on(turn.game, move) and _stage(move) != _stage(before.move(move.id)):
            turn.keep(replace(move, order=next_order(turn)))
    _note(turn)


def _cast(state: State) -> list[object]:
    return [(c.id, c.player, c.retired, c.privacy) for c in state.characters]


def _stage(move: Move | None) -> object:
    return move and (move.token, move.spends, move.offers, move.story)


def _may_be_cut_in_on(game: Game, move: Move) -> bool:
    spends = (move.interrupts or move.watched) and game.hook_rules.spends
    return spends or not all(offer.taken for offer in move.offers)


def _note(turn: Turn) -> None:
    """Add what the turn has done to the trail, and leave behind each finished move that it disturbs."""
    reads, deltas = turn.reads[turn.noted[0] :], turn.deltas[turn.noted[1] :]
    turn.noted = len(turn.reads), len(turn.deltas)
    needed = any(_may_be_cut_in_on(turn.game, move) for move in turn.state.moves)
    touches = []
    if (reads or deltas) and (needed or turn.state.recent):
        latest = _latest_order(turn.state)
        touches = [Touch(latest, _compared(slot), True) for slot in dict.fromkeys(reads)]
        touches += [touch for delta in deltas for touch in _touches(turn, delta, latest)]
        turn.leave_behind(_disturbed_by(touches), "changed")
    if not needed:
        turn.state = replace(turn.state, trail=(), trail_end=())
    elif touches:
        turn.state = replace(turn.state, trail_end=(*turn.state.trail_end, *touches))
        if len(turn.state.trail_end) > _LOOSE:
            _merge_trail(turn)


def _merge_trail(turn: Turn) -> None:
    orders = sorted(move.order for move in turn.state.moves if _may_be_cut_in_on(turn.game, move))
    trail = _merged([*turn.state.trail, *turn.state.trail_end], orders)
    if lost := trail[: -limits.TRAIL]:
        turn.leave_behind(lambda finished: finished.move.order <= lost[-1].since, "moved-on")
    turn.state = replace(turn.state, trail=tuple(trail[-limits.TRAIL :]), trail_end=())


@lru_cache(4096)
def _compared(slot: Slot) -> Slot:
    return slot._replace(key=fold(slot.key))  # Tags match whatever their case.


@lru_cache(4096)  # Every action asks again of every finished move's deltas.
def _slots(delta: Delta) -> Sequence[Slot]:
    if delta.slot == CAST or delta.kind == _SPAN:
        return [delta.slot]
    kind = None if delta.has_no_sheet else KINDS.get(delta.kind)
    return [_compared(slot) for slot in kind.touched(delta)] if kind else []


def overlap(one: Slot, other: Slot) -> bool:
    return one.kind == other.kind and _alike(one.character, other.character) and _alike(one.key, other.key)


def _alike(one: str, other: str) -> bool:
    return one == other or one in (EVERY, ANY) or other in (EVERY, ANY)


def _touches(turn: Turn, delta: Delta, order: int) -> list[Touch]:
    low, high = sorted((delta.before, delta.after))
    return [Touch(order, slot, not _is_plain(turn, delta), low, high) for slot in _slots(delta)]


def _is_plain(turn: Turn, delta: Delta) -> bool:
    """Whether it only moved a number by an amount, which comes to the same in any order."""
    kind = KINDS.get(delta.kind)
    if kind is None or not kind.is_number or delta.exact or delta.cut:
        return False
    least, most = kind.slack(turn.game, turn.state, delta.slot)
    return least <= delta.after and (most is None or delta.after <= most)


def _disturbed_by(touches: Sequence[Touch]) -> Callable[[Finished], bool]:
    """Whether something that a move changed has been used or changed again, or one of its cast has gone."""
    changes = [touch.slot for touch in touches if touch.low is not None]
    gone = {slot.character for slot in changes if slot.kind in (RETIRED.name, VILLAIN.name)}

    by_kind: dict[str, list[Touch]] = {}
    for touch in touches:
        by_kind.setdefault(touch.slot.kind, []).append(touch)

    def disturbed(finished: Finished) -> bool:
        deltas = finished.trace.deltas
        if gone and gone & {*parties(finished.move), *(delta.character for delta in deltas)}:
            return True
        for delta in deltas:
            for slot in _slots(delta):
                for touch in by_kind.get(slot.kind, ()):
                    if overlap(slot, touch.slot) and (delta.by or touch.low is not None):
                        return True
        return False

    return disturbed


def _merged(touches: Iterable[Touch], orders: Sequence[int]) -> list[Touch]:
    """One touch for each slot since each move, oldest first. Of its readings, the latest is enough."""
    merged: dict[tuple[int, Slot], Touch] = {}
    for touch in touches:
        if place := bisect_right(orders, touch.since):
            order = orders[place - 1]
            earlier = merged.setdefault((order, touch.slot), touch)
            if earlier is not touch or touch.since != order:
                values = [n for n in (earlier.low, earlier.high, touch.low, touch.high) if n is not None]
                low, high = (min(values), max(values)) if values else (None, None)
                merged[order, touch.slot] = Touch(order, touch.slot, earlier.exact or touch.exact, low, high)
    latest = {touch.slot: touch for touch in merged.values() if touch.exact}
    return [touch for touch in merged.values() if touch.low is not None or latest[touch.slot] is touch]


def _check_crossing(turn: Turn) -> None:
    if not turn.crossing:
        return
    changed = [touch.slot for touch in turn.crossing if touch.low != touch.high]
    made = (delta for delta in turn.deltas if delta.by and delta.kind in KINDS)
    spans = (Slot("", _SPAN, KINDS[delta.kind].lasts(turn.game, delta.edit) or "") for delta in made)
    if any(overlap(_compared(slot), other) for slot in {*turn.reads, *spans} for other in changed):
        raise TooLate(_CROSSED)
    shifts: Counter[Slot] = Counter()
    for delta in turn.deltas:
        shifts[delta.slot] += delta.by
        for touch in (t for slot in _slots(delta) for t in turn.crossing if overlap(slot, t.slot)):
            if not _commutes(turn, delta, shifts[delta.slot], touch):
                raise TooLate(_CROSSED)


def _commutes(turn: Turn, delta: Delta, shift: int, later: Touch) -> bool:
    """Whether `later` would have gone the same way with its slot moved by `shift` beforehand."""
    if later.low is None or later.high is None or later.low == later.high:
        return not delta.by
    if later.exact or not _is_plain(turn, delta):
        return False
    least, most = KINDS[delta.kind].slack(turn.game, turn.state, delta.slot)
    return later.low + shift >= least if shift < 0 else most is None or later.high + shift <= most
