"""The marks that a sheet has one of: retired, villain, and standing aside from rolls."""

from collections.abc import Iterable

from engine.model.changes import Delta, Edit, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Retire, Span
from engine.sheet.kind import Bounds, Kind, People, with_fields


class FlagKind(Kind):
    """A mark whose `name` is also its field on the sheet."""

    is_number = False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return [""] if getattr(sheet, self.name) else []

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return int(getattr(state.character(slot.character), self.name))

    def write(self, game: Game, state: State, delta: Delta) -> State:
        return with_fields(state, delta.character, **{self.name: bool(delta.after)})

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, 1


class RetiredKind(FlagKind):
    name, effects = "retired", (Retire,)

    def edit(self, game: Game, effect: Retire, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name), to=1)


class VillainKind(FlagKind):
    name = "villain"

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return not sheet.villain or (bool(game.villain) and set(sheet.conditions) == set(game.conditions))


class AsideKind(FlagKind):
    name = "aside"

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        return "scene"


RETIRED, VILLAIN, ASIDE = RetiredKind(), VillainKind(), AsideKind()
