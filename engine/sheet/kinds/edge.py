"""Edges: one-off bonuses and penalties that a GM has named. The next roll adds them all, and uses them up."""

from collections.abc import Iterable

from engine import limits
from engine.model.changes import Delta, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Bounds, Kind, with_count, with_fields


class Edge(Kind):
    name = "edge"

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.edges

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).edges.get(slot.key, 0)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        edges = state.character(delta.character).edges
        return with_fields(state, delta.character, edges=with_count(edges, delta.key, delta.after))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        edges = state.character(slot.character).edges
        most = limits.MODIFIER if slot.key in edges or len(edges) < limits.EDGES else 0
        return -most, most

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(sheet.edges) <= limits.EDGES and all(
            0 < len(name) <= limits.NAME and 0 < abs(by) <= limits.MODIFIER
            for name, by in sheet.edges.items()
        )


EDGE = Edge()
