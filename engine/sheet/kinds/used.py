"""Once-only uses: what can be done once a scene or a mission, and has been."""

from collections.abc import Iterable

from engine.model.changes import Delta, Edit, Slot, key_for
from engine.model.open_items import Move
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Span
from engine.sheet.kind import Bounds, Kind, with_fields
from engine.text import fold


class UsedKind(Kind):
    name, is_number = "used", False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.used

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return int(fold(slot.key) in map(fold, state.character(slot.character).used))

    def write(self, game: Game, state: State, delta: Delta) -> State:
        used = {key: span for key, span in state.character(delta.character).used.items() if key != delta.key}
        return with_fields(
            state, delta.character, used=used | ({delta.key: delta.lasts} if delta.after else {})
        )

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, 1

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return bool(edit.lasts) or not edit.gains

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        return edit.lasts

    def resets(self, game: Game, state: State, sheet: Character) -> Iterable[Edit]:
        return [Edit(Slot(sheet.id, self.name, key), -1, lasts=span) for key, span in sheet.used.items()]


USED = UsedKind()


def using(character: str, key: str, span: Span | None) -> Edit:
    return Edit(Slot(character, USED.name, key), 1, lasts=span)


def lock_of(rule: MoveRule, move: Move) -> Slot:
    """What a move that has `once` uses up."""
    key = key_for(move.rule, move.roles.other_end(move.roller)) if rule.each else move.rule
    return Slot(move.roller or "", USED.name, key)
