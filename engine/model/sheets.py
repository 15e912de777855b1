"""A character's sheet."""

from typing import Literal

from engine.model.privacy import Privacy
from engine.model.written import NOTHING, Written
from engine.rulebook.schema.steps import Lasts, Span
from engine.values import Value


class Tag(Value):
    """A line of text on a sheet, which may also fix a move's result."""

    text: str
    lasts: Lasts = "removed"
    move: str | None = None
    band: str | None = None
    cut_off: bool = False  # From allies' help.
    privacy: Privacy | None = None
    written: Written | None = None

    @property
    def in_full(self) -> str:
        return f"{self.text}: {self.written.text}" if self.written and self.written.text else self.text


class Known(Value):
    """A move that a character has learned."""

    move: str
    source: Literal["start", "advance", "gm"] = "start"
    privacy: Privacy | None = None


class Character(Value):
    id: str
    name: str
    player: str | None  # None for one whom the GMs play.
    stats: dict[str, int]
    pronouns: str = ""
    playbook: str = ""
    look: str = ""
    portrait: str = ""
    about: Written = NOTHING  # For someone met: who they are, and what they want.
    truth: Written = NOTHING  # The part of that which only the GMs read.
    met_as: str = ""  # The name that they had as a stranger, by which the log finds their past.
    bare: bool = False  # Made with no stats, so only the numbers that a GM has given are shown.
    tracks: dict[str, int] = {}  # A track at its start, or a Hook count at 0, is left out.
    hooks: dict[str, int] = {}  # By the id of the one they are held in.
    experience: int = 0
    advances: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()  # Each is here once for each use left.
    tags: tuple[Tag, ...] = ()
    moves: tuple[Known, ...] = ()
    aside: bool = False  # Rolls don't wait for this holder until the scene ends.
    villain: bool = False
    retired: bool = False
    used: dict[str, Span] = {}  # What can be done once, and has been; and until when.
    gained: dict[str, str] = {}  # For what ends with a scene: the place, if that had a scene of its own.
    privacy: Privacy | None = None  # Hidden, until revealed.
    ties: dict[str, str] = {}  # What each other character is to this one.
    starting_hooks: dict[str, int] = {}  # What session zero gave, so that another one only corrects it.
    equipped: bool = False  # A playbook has given its moves and starting effects, which happens once.
    veiled: tuple[str, ...] = ()  # Tracks whose numbers only GMs see, such as an enemy's health.
    tops: dict[str, int] = {}  # Its playbook's, kept here so that no edit to a file moves a Crisis.
    slots: dict[str, dict[str, int]] = {}  # Every kind that has no field of its own: by kind, then key.
    declared: Written = NOTHING  # A loyalty that the table has been told.
    # Who wrote these. Format 2 has the words as plain text, so they can't be `Written`.
    look_by: str = ""
    portrait_by: str = ""
    ties_by: dict[str, str] = {}

    def held(self, kind: str) -> dict[str, int]:
        """The slots of one kind that have something in them, if it has no field of its own."""
        return self.slots.get(kind, {})
