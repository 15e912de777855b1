"""Deeds of the story: words, relationships, draws, clocks, scenes and missions."""

from typing import Literal

from engine.model.actions.base import CharacterDeed, Deed, GmDeed, Press, TableDeed
from engine.model.draws import Draw
from engine.model.events import Noted
from engine.model.open_items import Move
from engine.model.privacy import Privacy
from engine.model.story import Tie


class AnswerQuestion(CharacterDeed):
    """Answers one of a playbook's questions, by picking another character."""

    question: str
    target: str


class WeighLoyalty(CharacterDeed):
    served: bool  # At a cost to the others, on the mission that has ended.


class DeclareLoyalty(CharacterDeed):
    text: str
    author: str = ""


class Narrate(Deed):
    move: Move  # As its card tells it: the state may have let it go.
    text: str


class AddNote(Deed):
    text: str
    private: bool = False
    by: str = ""
    author: str = ""


class ChangeNote(Deed):
    how: Literal["corrected", "struck", "revealed"]
    revision: int  # With what follows, the note as the journal tells it now.
    keeper: str
    note: Noted
    privacy: Privacy | None
    text: str = ""


class SayTies(Press):
    ties: tuple[Tie, ...]


class UseDraw(Deed):
    """Turns a draw into play."""

    draw: Draw
    confirmed: bool = False


class Dismiss(GmDeed):
    item: str


class AddClock(GmDeed):
    name: str
    size: int
    hidden: bool = False


class TickClock(GmDeed):
    name: str
    by: int = 1


class EditClock(GmDeed):
    name: str
    rename: str = ""
    size: int | None = None
    added: dict[str, int] = {}  # The revision that added each clock, by its key.
    confirmed: bool = False


class RenameMission(GmDeed):
    name: str
    was: str
    first: int  # The revision that began it.
    last: int = 0  # And the one that ended it, if it is over.
    confirmed: bool = False


class RenameScene(GmDeed):
    name: str
    number: int | None = None  # Of one of the campaign's. None for the one that plays here.
    first: int = 0  # The revision that began this place's own.
    confirmed: bool = False


class RemoveClock(GmDeed):
    name: str


class RevealClock(GmDeed):
    name: str
    confirmed: bool = False


class OpenSessionZero(GmDeed):
    pass


class StartScene(GmDeed):
    name: str


class EndScene(TableDeed):
    next: str = ""
    last: bool = False  # It ends the session, in a game with no missions.
    confirmed: bool = False  # A name given in private may be shown to all.


class StartMission(TableDeed):
    name: str
    briefing: str = ""
    confirmed: bool = False


class EndMission(TableDeed):
    experience: int | None
    picks: tuple[str, ...] | None = None  # Who took part.
    mission: str = ""  # The one that the GM was asked about.
    number: int = 0  # And which, as a later one may have the same name.
