"""Items: what a character carries, each a name and a count. The key is the name."""

from collections.abc import Sequence

from engine import limits
from engine.model.changes import Delta, Edit, Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeItem
from engine.sheet.kind import Bounds, Kind, People, Worksheet
from engine.text import fold


class ItemKind(Kind):
    name, effects = "item", (ChangeItem,)

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        carried = len([*self.keys(game, state.character(slot.character))])
        return 0, limits.ITEM_COUNT if carried < limits.ITEMS or self.read(game, state, slot) else 0

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        names = [*self.keys(game, sheet)]
        named = all(fold(name) and len(name) <= limits.NAME and "\n" not in name for name in names)
        return len(names) <= limits.ITEMS and named and super().is_sound(game, state, sheet)

    def edit(self, game: Game, effect: ChangeItem, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, " ".join(effect.item.split())), to=effect.to)

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Add up the edits to each item, however its name is spelled, and make them."""
        first = {fold(edit.slot.key): edit.slot.key for edit in reversed(edits)}
        super().resolve(
            worksheet, [e._replace(slot=e.slot._replace(key=first[fold(e.slot.key)])) for e in edits]
        )

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return bool(fold(edit.slot.key))

    def shortfall(self, game: Game, state: State, delta: Delta) -> str:
        who = state.names[delta.character]
        if delta.cut > 0:
            most = f"{limits.ITEM_COUNT} of one" if delta.after else f"{limits.ITEMS} different ones"
            return f"{who} has no room for {delta.key}, as a sheet holds {most}"
        return f"it takes {delta.key} ×{delta.before - delta.cut}, and {who} has {delta.before or 'none'}"


ITEM = ItemKind()
