"""Stats: what a roll adds."""

from collections.abc import Iterable, Sequence

from engine.model.changes import Delta, Edit, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeStat
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_fields


class StatKind(Kind):
    name, effects = "stat", (ChangeStat,)

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.stats

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).stats.get(slot.key, 0)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        stats = state.character(delta.character).stats
        return with_fields(state, delta.character, stats={**stats, delta.key: delta.after})

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return game.stat_range[0], game.stat_range[1]

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        least, most = game.stat_range if game.stats else (0, 0)
        return set(sheet.stats) == set(game.stats) and all(least <= n <= most for n in sheet.stats.values())

    def edit(self, game: Game, effect: ChangeStat, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, effect.stat), effect.by, swap=effect.swap or "")

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Make the edits one at a time, as a swap rests on those before it."""
        for edit in edits:
            if not edit.swap:
                worksheet.make(self, edit)
            elif {edit.slot.key, edit.swap} <= set(worksheet.game.stats):
                stats = worksheet.state.character(edit.slot.character).stats
                worksheet.make(self, Edit(edit.slot, to=stats[edit.swap]))
                worksheet.make(self, Edit(edit.slot._replace(key=edit.swap), to=stats[edit.slot.key]))

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return edit.slot.key in game.stats

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.stats, slot.key)


STAT = StatKind()
