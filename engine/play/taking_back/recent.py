"""Finished moves that can still be cut in on: finding one, and taking its effects back."""

from msgspec.structs import replace

from engine.model.actions import Press, WaveOff
from engine.model.events import Reopened
from engine.model.open_items import Lateness, Move
from engine.model.state import State
from engine.play.core.changes import revert
from engine.play.core.turn import Turn, left_behind
from engine.refusals import Stale, TooLate

_WHY: dict[Lateness, str] = {
    "time": "the time to cut in on that move has passed",
    "moved-on": "too much has been played since that move",
    "scene": "that move's scene has ended",
    "changed": "something that the move changed has changed again",
}


def expired(state: State, now: int) -> State:
    """Without what time has ended: chances to cut in, and absences."""
    if back := [person for person, until in state.away.items() if 0 < until <= now]:
        state = replace(state, away={who: until for who, until in state.away.items() if who not in back})
    return left_behind(state, lambda finished: finished.until <= now, "time")


def check_untouched(turn: Turn) -> None:
    """Leave behind each finished move that opened something which has since been answered."""
    unanswered = {item.id: item.token for item in turn.state.open}.items()
    turn.leave_behind(lambda finished: not finished.trace.opened.items() <= unanswered, "changed")


def pressed_move(turn: Turn, press: Press) -> Move | None:
    """The move whose card was pressed, open or finished. None for another kind of item."""
    if finished := turn.state.finished(press.item):
        if not turn.viewer.sees(finished.move.privacy):
            raise Stale(still_open=False)
        return turn.join(finished.move)
    if why := turn.state.late.get(press.item):
        raise TooLate(_WHY[why] + (". /x-card still stops play" if isinstance(press, WaveOff) else ""))
    item = turn.pressed(press, any_question=True)
    return item if isinstance(item, Move) else None


def reopen(turn: Turn, move: Move) -> Move:
    """The move open again, with its effects taken back if it had finished."""
    if finished := turn.state.finished(move.id):
        recent = tuple(other for other in turn.state.recent if other is not finished)
        turn.state = replace(turn.state, recent=recent, open=(*turn.state.open, move))
        turn.emit(Reopened(move.id, move.name))
        revert(turn, move, finished.trace)
    return move
