"""What a table keeps beside its sheets: scenes, clocks, strangers and narration."""

from typing import Literal

from engine.model.privacy import Privacy
from engine.model.written import NOTHING, Written
from engine.values import Value

SOMEONE = "0"  # Stands for a forgotten person's id.


class Narration(Value):
    """What one person narrated of a move."""

    person: str
    who: str | None  # The character they spoke for. None for the GM.
    text: str
    band: str | None = None  # They go with this result, and no other.
    cues: tuple[str, ...] = ()  # The rule's lines that asked for them. Another result may ask the same.


class Scene(Value):
    """A scene that a thread or channel has to itself."""

    name: str
    privacy: Privacy | None = None


class Tie(Value):
    """What a player says, at session zero, of her character and another."""

    holder: str
    subject: str
    words: str  # What the subject is to the holder.
    hooks: int = 0
    author: str = ""  # Of the words.


class Clock(Value):
    """A shared track that a GM made in play."""

    name: str
    top: int
    privacy: Privacy | None = None


Nameable = Literal["clock", "mission", "scene", "own scene"]


class Correction(Value):
    """Other words for something that history has. The journal keeps the old, and is read through these."""

    what: Literal["note"] | Nameable
    first: int  # The revisions that it applies to.
    last: int
    text: str = ""
    was: str = ""  # The old name. For the campaign's scene, its number.
    struck: bool = False
    authors: tuple[str, ...] = ()  # Of a note: all who have had a hand in `text`.
    privacy: Privacy | None = None


class Stranger(Value):
    """Someone who has been met, and has no sheet."""

    name: str
    privacy: Privacy | None = None
    pronouns: str = ""
    about: Written = NOTHING  # Who they are, and what they want.
    truth: Written = NOTHING  # The part of that which only the GMs read.
