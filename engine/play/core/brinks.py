"""Tracks, and the Crises that full ones trigger: a track is full exactly while its Crisis is pending."""

from msgspec.structs import replace

from engine.model.changes import Delta, Slot
from engine.model.open_items import Crisis, Move
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.sheet.kind import with_origin
from engine.sheet.kinds.track import is_at_brink


def crises_of(state: State, key: str) -> list[Crisis]:
    return [item for item in state.open if isinstance(item, Crisis) and item.character == key]


def crisis_roll(state: State, crisis: Crisis) -> Move | None:
    moves = (item for item in state.open if isinstance(item, Move))
    return next((m for m in moves if (m.roller, m.crisis) == (crisis.character, crisis.track)), None)


def mind_crisis(turn: Turn, key: str, track: str) -> None:
    """Trigger a track's Crisis or call it off, by where the track stands now."""
    rule, slot = turn.game.tracks[track], Slot(key, "crisis", track)
    at_brink = is_at_brink(turn.game, turn.state, key, track)
    crisis = next((crisis for crisis in crises_of(turn.state, key) if crisis.track == track), None)
    if at_brink and not crisis and not turn.sheet(key).retired:
        crisis = Crisis(*turn.stamp(), key, track, called=rule.crisis_now)
        # With no place, its card goes to the campaign's own channel.
        turn.open(replace(crisis, place="") if crisis.called and turn.privacy else crisis)
        turn.emit(Delta(*slot, 0, 1))
        turn.state = with_origin(turn.state, slot, turn.scene)
    elif crisis and not at_brink:
        turn.emit(Delta(*slot, 1, 0))
        turn.state = with_origin(turn.state, slot, "")
        turn.close(crisis, "cancelled" if turn.is_ruling else "averted")
