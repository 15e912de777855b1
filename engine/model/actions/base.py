"""An action, and what its deeds have in common."""

from engine.model.privacy import Privacy
from engine.values import Tagged, Value


class Deed(Tagged):
    """What someone wants done, as they typed it."""


class GmDeed(Deed):
    """A deed that only a GM may do."""


class TableDeed(GmDeed, kw_only=True):
    """A GM's deed that touches everyone at once."""

    gone: tuple[str, ...] = ()  # Places with a scene of their own, where the campaign no longer plays.


class CharacterDeed(Deed, kw_only=True):
    """A deed that is done as one character."""

    character: str = ""  # Empty for the person's active character.
    confirmed: bool = False  # A GM has agreed to act for a player.


class Press(CharacterDeed, kw_only=True):
    """A reply to the question that one card is asking."""

    item: str
    token: str


class Actor(Value):
    person: str
    gm: bool = False


class HouseRules(Value):
    grace: int = 30  # Seconds that others have to change a roll.
    own_dice: bool = False
    interrupt: bool = False  # Moves play on, and holders cut in. Otherwise a roll waits for them.
    by_post: bool = False  # What the GM owes is kept until it is narrated.


class Action(Value):
    """A deed, with who does it, when and where."""

    id: str  # Never used twice: the ids and tokens of whatever it creates are made from it.
    actor: Actor
    deed: Deed
    at: int = 0  # Seconds since 1970.
    place: str = ""  # The channel or thread.
    house: HouseRules = HouseRules()
    privacy: Privacy | None = None  # If the place is a private one.
    lines: tuple[str, ...] | None = None  # The table's lines and veils. Without them, a move draws nothing.
    revision: int = 0  # The one that it will have in the history.
