"""What is counted of a loyalty. Only its player and the GMs see these, and its words are not in the state."""

from engine import limits
from engine.model.changes import Slot
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Bounds, Kind

ASKED = "asked"  # A mission has ended, and its player has yet to say whether it was served.
EARNED = "earned"  # Experience from serving it, not yet spent.
DECLARED = "declared"


class LoyaltyKind(Kind):
    name, is_number = "loyalty", False  # As a number, an undo would tell the table what it put back.

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, limits.ITEM_COUNT


LOYALTY = LoyaltyKind()


def loyalty(character: Character, key: str) -> int:
    return character.held(LOYALTY.name).get(key, 0)
