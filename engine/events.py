"""What happened. Cards, the log and the recap are all told from these."""

from collections.abc import Iterable
from typing import Literal

from engine.state import Item, Move, Pick, SpentHook, parties
from engine.values import Tagged

Number = Literal["stat", "track", "hooks", "experience"]
Mark = Literal[
    "condition", "bonus", "tag", "tag-refused", "move", "advance", "crisis", "villain", "retired", "active"
]
Ending = Literal["done", "declined", "withdrawn", "cancelled", "waved-off", "lapsed"]


class Changed(Tagged):
    character: str
    what: Number
    key: str  # The stat, the track, or the character that the Hooks are held in.
    before: int
    after: int
    item: str = ""  # The open item whose outcome this was.


class Marked(Tagged):
    character: str
    what: Mark
    key: str = ""
    on: bool = True
    item: str = ""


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


class Opened(Tagged):
    item: Item


class Closed(Tagged):
    item: Item
    how: Ending = "done"


class Spent(Tagged):
    move: str
    spend: SpentHook


class Stood(Tagged):
    move: str
    characters: tuple[str, ...]
    all_scene: bool = False


class Settled(Tagged):
    move: str
    roller: str | None
    total: int
    band: str


class Picked(Tagged):
    about: str
    pick: Pick


class Ruled(Tagged):
    """What follows is the GM's word."""

    reason: str = ""


class SceneEnded(Tagged):
    number: int
    name: str = ""
    next: str = ""


class MissionStarted(Tagged):
    name: str


class MissionEnded(Tagged):
    name: str
    experience: int


class Revealed(Tagged):
    """The roll that follows was made in secret."""


Play = (
    Changed
    | Marked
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
)


class Undone(Tagged):
    events: tuple[Play, ...]


Event = Play | Undone


def involved(events: Iterable[Event]) -> set[str]:
    """The ids of the characters that these events speak of."""
    ids: set[str | None] = set()
    for event in events:
        match event:
            case Changed(what="hooks"):
                ids |= {event.character, event.key}
            case Changed() | Marked() | Joined() | Edited() | Assigned():
                ids.add(event.character)
            case Opened(item=item) | Closed(item=item):
                ids.update(
                    parties(item), [spend.holder for spend in item.spends] if isinstance(item, Move) else []
                )
            case Spent():
                ids |= {event.spend.holder, event.spend.subject}
            case Stood():
                ids.update(event.characters)
            case Settled():
                ids.add(event.roller)
            case Picked():
                ids.add(event.pick.who)
            case Undone():
                ids |= involved(event.events)
    return {key for key in ids if key}
