"""What lasts only a scene or a mission, at its end."""

from msgspec.structs import replace

from engine.model.changes import Edit, Slot, Trace
from engine.model.open_items import Move
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.taking_back.overtaking import turn_over
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Span
from engine.sheet.kind import origin
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.track import TRACK


def lapse(turn: Turn, span: Span, scene: str | None = None) -> None:
    """End what lasts a `span`, and came from `scene`. Nothing reacts to that."""
    game = turn.game
    turn_over(turn, span)
    resets = [
        (kind, edit)
        for c in turn.state.characters
        for kind in KINDS.values()
        for edit in kind.resets(game, turn.state, c)
    ]
    resets += [
        (TRACK, Edit(Slot("", TRACK.name, key), to=t.start)) for key, t in game.tracks.items() if t.shared
    ]
    due = [
        edit
        for kind, edit in resets
        if kind.lasts(game, edit) == span and scene in (None, origin(turn.state, edit.slot))
    ]
    with turn.tracing():
        for edit in due:
            alter(turn, edit)


def unrefundable(game: Game, move: Move, span: Span) -> Move:
    """An open move, less the payments that would have lapsed: those don't come back if it is dropped."""

    def lasting(trace: Trace) -> Trace:
        kept = (d for d in trace.deltas if d.kind not in KINDS or KINDS[d.kind].lasts(game, d.edit) != span)
        return replace(trace, deltas=tuple(kept))

    return replace(move, paid=lasting(move.paid), charged=lasting(move.charged))
