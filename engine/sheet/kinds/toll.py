"""Tolls: what has happened to a character in the fight that she is in."""

from engine.model.changes import Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Bounds, Kind


class TollKind(Kind):
    name, is_number = "toll", False

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, 1

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.tolls, slot.key)


TOLL = TollKind()


def tolls_of(game: Game, sheet: Character) -> tuple[str, ...]:
    return tuple(key for key in game.tolls if key in TOLL.keys(game, sheet))
