"""Bonuses: each is held once, with some uses left. Two of a kind don't stack."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.model.changes import Delta, Edit, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    GrantBonus,
    Span,
)
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_copies, with_fields


class BonusKind(Kind):
    name, effects, is_number = "bonus", (GrantBonus,), False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return dict.fromkeys(sheet.bonuses)

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return game.bonuses

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).bonuses.count(slot.key)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        held = state.character(delta.character).bonuses
        return with_fields(state, delta.character, bonuses=with_copies(held, delta.key, delta.after))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, _uses(game, slot.key)

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return max(Counter(sheet.bonuses).values(), default=0) <= 10

    def edit(self, game: Game, effect: GrantBonus, character: str, subject: str, people: People) -> Edit:
        return Edit(
            Slot(character, self.name, effect.bonus), to=0 if effect.remove else _uses(game, effect.bonus)
        )

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Give a bonus with all of its uses, or take it with all that are left."""
        for edit in edits:
            lacking = not edit.gains and not self.read(worksheet.game, worksheet.state, edit.slot)
            uses = _uses(worksheet.game, edit.slot.key) if edit.gains else 0
            worksheet.make(self, Edit(edit.slot, -1 if lacking else 0, to=uses))

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return edit.slot.key in game.bonuses

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        bonus = game.bonuses.get(edit.slot.key)
        return bonus.lasts if bonus and bonus.lasts != "removed" else None

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.bonuses, slot.key)


def _uses(game: Game, key: str) -> int:
    return (game.bonuses[key].uses or 1) if key in game.bonuses else 1


BONUS = BonusKind()
