"""Hooks: what one character holds in each other one. The key is the other's id."""

from collections.abc import Iterable

from engine import limits
from engine.model.changes import EVERY, Delta, Edit, Slot
from engine.model.playing import Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, ChangeHooks
from engine.sheet.kind import Bounds, Kind, People, with_count, with_fields
from engine.sight import audience


class HooksKind(Kind):
    name, effects = "hooks", (ChangeHooks,)

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.hooks

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return [other.id for other in state.in_play if game.hooks and other.id != sheet.id]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).hooks.get(slot.key, 0)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        hooks = state.character(delta.character).hooks
        return with_fields(state, delta.character, hooks=with_count(hooks, delta.key, delta.after))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, game.hook_rules.most

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        others = state.names.keys() - {sheet.id}
        return all(game.hooks and key in others and 0 < n < limits.COUNT for key, n in sheet.hooks.items())

    def edit(self, game: Game, effect: ChangeHooks, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, subject), effect.hooks)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return game.hooks and edit.slot.key in state.names

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return Slot(character, self.name, EVERY if key == ANY else getattr(roles, key) or "")

    def counted(self, game: Game, state: State, slot: Slot, roles: Roles) -> int:
        if slot.key != EVERY:
            return self.read(game, state, slot)
        hooks, table = state.character(slot.character).hooks, audience(roles.privacy)
        return sum(hooks.get(other.id, 0) for other in state.characters if table.knows(other))

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return f"{game.words.hooks} in {state.names.get(slot.key, 'others')}"


HOOKS = HooksKind()
