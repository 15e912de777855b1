"""Advances: how many times each has been taken."""

from collections.abc import Iterable

from engine.model.changes import Delta, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Kind, with_copies, with_fields


class AdvanceKind(Kind):
    name, is_number = "advance", False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return dict.fromkeys(sheet.advances)

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).advances.count(slot.key)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        taken = state.character(delta.character).advances
        return with_fields(state, delta.character, advances=with_copies(taken, delta.key, delta.after))

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return set(sheet.advances) <= set(game.advances)


ADVANCE = AdvanceKind()
