"""Putting deltas on the sheets, and taking them off. Each is recorded, so every number can be traced."""

from collections.abc import Iterable

from engine.model.changes import Delta, Edit, Slot, Trace
from engine.model.open_items import Move
from engine.play.core.brinks import mind_crisis
from engine.play.core.turn import Turn
from engine.sheet.kind import Kind
from engine.sheet.kinds.track import TOP, TRACK
from engine.sheet.resolving import applied, resolve_edit, reverted


def commit(turn: Turn, deltas: Iterable[Delta]) -> None:
    """Put deltas on the sheets, and record each."""
    for delta in deltas:
        turn.state = applied(turn.game, turn.state, delta, turn.scene)
        _record(turn, delta)


def alter(turn: Turn, edit: Edit) -> None:
    """Make one edit that comes from no effect. If it changes nothing, no event tells of it."""
    for delta in resolve_edit(turn.game, turn.state, edit):
        if delta.by:
            commit(turn, [delta])
        elif edit.by or edit.to is not None:
            turn.deltas.append(delta)


def shift(turn: Turn, kind: Kind, character: str, key: str, by: int) -> None:
    """Raise or lower one slot."""
    alter(turn, Edit(Slot(character, kind.name, key), by))


def revert(turn: Turn, move: Move, trace: Trace, *, forfeit: str | None = None) -> None:
    """Take back one of a move's traces, with whatever it opened, from all but `forfeit`."""
    with turn.tracing():  # Nothing reacts to this.
        for key in trace.opened:
            if item := turn.state.item(key):
                turn.close(item, "lapsed")
                if isinstance(item, Move):
                    revert(turn, item, item.charged)
            if key in move.followed:
                revert(turn, move, move.followed[key], forfeit=forfeit)
        for delta in reversed(trace.deltas):
            if delta.character != forfeit:
                turn.state, back = reverted(turn.game, turn.state, delta)
                for each in filter(lambda each: each.by, back):
                    _record(turn, each)


def _record(turn: Turn, delta: Delta) -> None:
    turn.emit(delta)
    if delta.kind in (TRACK.name, TOP.name) and delta.character:
        mind_crisis(turn, delta.character, delta.key)
