"""Tracks, and the Crises that full ones trigger: a track is full exactly while its Crisis is pending."""

from msgspec.structs import replace

from engine.play.dropping import drop
from engine.play.sheets import mark, record, with_count
from engine.play.turn import Turn
from engine.state import Crisis, Move, State


def crises_of(state: State, key: str) -> list[Crisis]:
    return [item for item in state.open if isinstance(item, Crisis) and item.character == key]


def crisis_roll(state: State, crisis: Crisis) -> Move | None:
    moves = (item for item in state.open if isinstance(item, Move))
    return next((m for m in moves if (m.roller, m.crisis) == (crisis.character, crisis.track)), None)


def set_track(turn: Turn, key: str, track: str, value: int) -> None:
    sheet, rule = turn.sheet(key), turn.game.tracks[track]
    value = min(max(value, 0), rule.top)
    turn.put(replace(sheet, tracks=with_count(sheet.tracks, track, value)))
    record(turn, key, "track", track, sheet.tracks.get(track, 0), value)

    crisis = next((crisis for crisis in crises_of(turn.state, key) if crisis.track == track), None)
    if value == rule.top and rule.crisis and not crisis and not sheet.retired:
        turn.open(Crisis(*turn.heading(), key, track))
        mark(turn, key, "crisis", track)
    elif value < rule.top and crisis:
        mark(turn, key, "crisis", track, on=False)
        if roll := crisis_roll(turn.state, crisis):
            drop(turn, roll, "lapsed")
        turn.close(crisis, "cancelled")
