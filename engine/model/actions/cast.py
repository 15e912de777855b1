"""Deeds that make, change, reveal and remove characters and the people whom they meet."""

from engine.model.actions.base import CharacterDeed, Deed, GmDeed
from engine.model.privacy import Privacy


class PlaybookDeed(Deed, kw_only=True):
    picks: tuple[str, ...] | None = None  # The playbook's moves to start with.


class CreateCharacter(PlaybookDeed):
    name: str
    stats: str = ""
    playbook: str = ""
    pronouns: str = ""


class EditCharacter(CharacterDeed):
    name: str
    pronouns: str = ""
    playbook: str = ""
    look: str | None = ""  # None leaves it as it is.
    portrait: str | None = ""
    picks: tuple[str, ...] | None = None  # The playbook's moves to start with.


class SwitchCharacter(CharacterDeed):
    pass


class RetireCharacter(CharacterDeed):
    pass


class Away(Deed):
    until: int | None = 0  # As in `State.away`. None to come back.
    person: str = ""  # For a GM, who may say it of someone else.


class ChangeStranger(GmDeed):
    name: str
    rename: str = ""
    forget: bool = False
    met: Privacy | None = None  # Where, if several have that name.
    confirmed: bool = False


class CreateNpc(GmDeed):
    name: str
    stats: str = ""
    hidden: bool = False
    pronouns: str = ""
    about: str = ""
    truth: str = ""
    confirmed: bool = False


class Describe(GmDeed):
    """Corrects someone met, or adds a stranger. None leaves a part as it is."""

    who: str  # A character's id or a stranger's key. Empty for someone new.
    name: str | None = None
    pronouns: str | None = None
    about: str | None = None
    truth: str | None = None
    confirmed: bool = False


class Promote(GmDeed):
    """Gives a stranger a sheet."""

    who: str


class Reveal(GmDeed):
    character: str
    target: str = ""  # To whom: everyone, this place, or a character's player.
    place: Privacy | None = None  # Or else a private place.
    confirmed: bool = False


class RevealPast(GmDeed):
    """Lifts the campaign's seals."""

    confirmed: bool = False


class RemoveCharacter(GmDeed):
    character: str
    confirmed: bool = False


class Assign(GmDeed):
    character: str
    player: str


class Restore(GmDeed):
    character: str
