"""Experience: one count, which buys Advances."""

from collections.abc import Iterable

from engine import limits
from engine.model.changes import Delta, Edit, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import GiveExperience
from engine.sheet.kind import Kind, People, with_fields


class ExperienceKind(Kind):
    name, effects = "experience", (GiveExperience,)

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return [""] if sheet.experience else []

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return [""] if game.experience else []

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).experience

    def write(self, game: Game, state: State, delta: Delta) -> State:
        return with_fields(state, delta.character, experience=delta.after)

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return 0 <= sheet.experience < limits.COUNT

    def edit(self, game: Game, effect: GiveExperience, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name), effect.experience)

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return game.words.experience


EXPERIENCE = ExperienceKind()
