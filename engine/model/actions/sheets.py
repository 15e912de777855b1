"""Deeds that change a value on a sheet, with no move made."""

from typing import Literal

from engine.model.actions.base import CharacterDeed, GmDeed


class TakeAdvance(CharacterDeed):
    advance: str = ""
    choice: str = ""  # The stat, move or track.
    subject: str = ""  # Whose track.


class GrantLevel(GmDeed):
    character: str = ""  # Empty for every player's.


class Recover(CharacterDeed):
    condition: str
    ally: str = ""


class Learn(CharacterDeed):
    move: str


class Adjust(GmDeed):
    """A GM raises or lowers any value on a sheet, picked from a menu."""

    character: str
    by: int
    slot: str = ""  # As `engine.play.cast.by_hand` names it.


class AdjustOwn(CharacterDeed):
    """A player raises or lowers a value that is hers to keep, or adds a tag."""

    by: int
    slot: str = ""
    tag: str = ""  # Or else a new tag.


class Carry(CharacterDeed):
    """Add to an item, use some up, or hand some over."""

    way: Literal["add", "use", "give"]
    name: str = ""
    count: int = 1
    target: str = ""  # Who is given it.


class AdjustTrack(GmDeed):
    character: str
    track: str
    by: int = 1
    reason: str = ""


class AdjustHooks(GmDeed):
    character: str
    target: str
    by: int
    reason: str = ""


class AdjustExperience(GmDeed):
    character: str
    by: int
    reason: str = ""


class SetStat(GmDeed):
    character: str
    stat: str
    value: int


class SetTag(GmDeed):
    character: str
    text: str
    remove: bool = False


class SetBonus(GmDeed):
    character: str
    bonus: str
    remove: bool = False
    by: int | None = None  # For a one-off, which may have any name.
    confirmed: bool = False


class Forget(GmDeed):
    character: str
    move: str


class Inflict(GmDeed):
    character: str
    condition: str = ""
    item: str = ""  # The move whose result it answers.


class Lift(GmDeed):
    character: str
    condition: str = ""


class Redeem(GmDeed):
    character: str
