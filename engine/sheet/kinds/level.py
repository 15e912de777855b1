"""Levels that a GM has granted, and that are still to be spent."""

from engine import limits
from engine.model.changes import Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Bounds, Kind


class LevelKind(Kind):
    name = "level"

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, limits.KNOWN_MOVES


LEVEL = LevelKind()


def levels_to_spend(character: Character) -> int:
    return character.held(LEVEL.name).get("", 0)
