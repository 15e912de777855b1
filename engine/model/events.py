"""What happened. Cards, the log and the recap are all told from these."""

from typing import Literal

from engine.model.changes import Delta, Reacted
from engine.model.open_items import OpenItem
from engine.model.playing import Pick
from engine.model.privacy import Privacy
from engine.model.rolls import Offer, SpentHook
from engine.model.story import Nameable, Narration, Tie
from engine.model.written import Written
from engine.values import Tagged

Ending = Literal["done", "declined", "withdrawn", "cancelled", "waved-off", "lapsed", "averted"]


class Joined(Tagged):
    character: str
    player: str | None
    stats: dict[str, int]


class Edited(Tagged):
    character: str
    old_name: str


class Assigned(Tagged):
    character: str
    player: str


class Absent(Tagged):
    """Someone has gone away, or come back."""

    person: str
    until: int | None  # As in `State.away`. None once they are back.


class Opened(Tagged):
    item: OpenItem


class Closed(Tagged):
    item: OpenItem
    how: Ending = "done"


class Spent(Tagged):
    move: str
    spend: SpentHook


class Claimed(Tagged):
    move: str
    offer: Offer


class Reopened(Tagged):
    """A finished move is open again. The changes that follow take back its effects."""

    item: str
    move: str


class InPrivate(Tagged):
    """A marker: the events up to the next marker were private. With None, they were in the open."""

    privacy: Privacy | None = None


class ChangedInPrivate(Tagged):
    """What an outsider is shown in place of private events: whose sheet changed. It is never stored."""

    character: str


class Narrated(Tagged):
    """Words for a move. They replace whatever that person had said of it."""

    item: str
    move: str
    words: Narration


class Noted(Tagged):
    text: str
    by: str = ""  # Whose post it was, by name, if it was kept from one.
    author: str = ""  # Who wrote it. Unknown for a post that a proxy made.


class NoteChanged(Tagged):
    revision: int  # The note's.
    how: Literal["corrected", "struck", "revealed"]


class Renamed(Tagged):
    what: Nameable
    name: str
    number: int = 0  # Of the campaign's scene.


class Dismissed(Tagged):
    move: str


class Clocked(Tagged):
    """A clock was added, ticked, resized or removed."""

    name: str
    top: int
    before: int | None  # None if it is new.
    after: int | None  # None if it is gone.


class StrangerChanged(Tagged):
    name: str
    renamed: str = ""  # Empty if they are forgotten.


class Described(Tagged):
    """A GM has said who someone is."""

    name: str
    character: str = ""  # Empty for a stranger.
    new: bool = False


class Ordered(Tagged):
    """A side order. It names no id, so that nobody finds whose it is by searching the log for her."""

    name: str
    words: Written


class Tied(Tagged):
    """Relationships were put forward at session zero."""

    ties: tuple[Tie, ...]


class Removed(Tagged):
    character: str


class SceneStarted(Tagged):
    name: str


class Stood(Tagged):
    """Holders have let a roll stand."""

    move: str
    characters: tuple[str, ...]
    all_scene: bool = False


class Settled(Tagged):
    """A roll has landed in its band."""

    move: str
    roller: str | None
    total: int
    band: str
    target: str | None = None


class Picked(Tagged):
    about: str  # The move's name. Empty for another kind of item.
    pick: Pick
    of: Literal["move", "bribe", "debt", "recovery"] = "move"


class Ruled(Tagged):
    """A GM has made a ruling, and the events that follow are its changes."""

    reason: str = ""
    author: str = ""  # Of the reason.
    tolls: tuple[str, ...] = ()  # Those that a fight took.


class Fought(Tagged):
    """Something happened in a fight that changes no number, such as an entrance or a new round."""

    what: Literal["enters", "changes", "joins", "withdraws", "round", "resized"]
    character: str = ""
    number: int = 0  # The round, or the new size of `bars`.
    bars: tuple[str, ...] = ()


class SceneEnded(Tagged):
    number: int
    name: str = ""
    next: str = ""
    own: bool = False  # It was one place's, and not the campaign's.


class MissionStarted(Tagged):
    name: str
    briefing: str = ""
    author: str = ""  # Of the briefing.


class MissionEnded(Tagged):
    name: str
    experience: int


class Revealed(Tagged):
    """The roll that follows was made in secret."""


class PastRevealed(Tagged):
    """What was played at a private table is now everyone's to read."""


Play = (
    Delta
    | Joined
    | Edited
    | Assigned
    | Opened
    | Closed
    | Spent
    | Stood
    | Settled
    | Picked
    | Ruled
    | SceneEnded
    | MissionStarted
    | MissionEnded
    | Revealed
    | PastRevealed
    | Claimed
    | Reopened
    | Reacted
    | InPrivate
    | SceneStarted
    | ChangedInPrivate
    | Removed
    | Narrated
    | Noted
    | NoteChanged
    | Renamed
    | Absent
    | Dismissed
    | Clocked
    | StrangerChanged
    | Described
    | Ordered
    | Tied
    | Fought
)


class Undone(Tagged):
    events: tuple[Play, ...]


Event = Play | Undone
