"""One-offs: bonuses and penalties that a GM has named. The next roll adds them all, and uses them up."""

from engine import limits
from engine.model.changes import Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Bounds, Kind


class OneOffKind(Kind):
    name = "one-off"

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        one_offs = state.character(slot.character).held(self.name)
        most = limits.MODIFIER if slot.key in one_offs or len(one_offs) < limits.ONE_OFFS else 0
        return -most, most

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(sheet.held(self.name)) <= limits.ONE_OFFS and all(
            0 < len(name) <= limits.NAME and 0 < abs(by) <= limits.MODIFIER
            for name, by in sheet.held(self.name).items()
        )


ONE_OFF = OneOffKind()
