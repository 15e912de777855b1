"""Tracks, and the Crises that full ones trigger: a track is full exactly while its Crisis is pending."""

from msgspec.structs import replace

from engine.model.items import Crisis, Move
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.play.readings import level
from engine.play.sheets import gain, mark, record, with_count


def crises_of(state: State, key: str) -> list[Crisis]:
    return [item for item in state.open if isinstance(item, Crisis) and item.character == key]


def crisis_roll(state: State, crisis: Crisis) -> Move | None:
    moves = (item for item in state.open if isinstance(item, Move))
    return next((m for m in moves if (m.roller, m.crisis) == (crisis.character, crisis.track)), None)


def set_track(turn: Turn, key: str, track: str, value: int) -> None:
    rule, before = turn.game.tracks[track], level(turn.game, turn.state, key, track)
    value = min(max(value, 0), rule.top)
    if rule.shared:
        turn.state = replace(turn.state, shared=with_count(turn.state.shared, track, value, rule.start))
        record(turn, "", "track", track, before, value)
        return
    sheet = turn.sheet(key)
    turn.put(replace(sheet, tracks=with_count(sheet.tracks, track, value, rule.start)))
    record(turn, key, "track", track, before, value)
    if rule.resets == "scene" and value != before:
        gain(turn, key, "track", track)
    crisis = next((crisis for crisis in crises_of(turn.state, key) if crisis.track == track), None)
    if value == rule.brink and rule.crisis and not crisis and not sheet.retired:
        turn.open(Crisis(*turn.heading(), key, track))
        mark(turn, key, "crisis", track)
        gain(turn, key, "crisis", track)
    elif value != rule.brink and crisis:
        mark(turn, key, "crisis", track, on=False)
        turn.close(crisis, "cancelled")
