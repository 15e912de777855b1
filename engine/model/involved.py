"""Which characters an event speaks of. An event about someone hidden is hidden with them."""

from collections.abc import Iterable
from typing import assert_never

from engine.model.changes import AimedKey, Delta, Reacted
from engine.model.events import (
    Absent,
    Assigned,
    ChangedInPrivate,
    Claimed,
    Clocked,
    Closed,
    Described,
    Dismissed,
    Edited,
    Event,
    Fought,
    InPrivate,
    Joined,
    MissionEnded,
    MissionStarted,
    Narrated,
    NoteChanged,
    Noted,
    Opened,
    Ordered,
    PastRevealed,
    Picked,
    Removed,
    Renamed,
    Reopened,
    Revealed,
    Ruled,
    SceneEnded,
    SceneStarted,
    Settled,
    Spent,
    Stood,
    StrangerChanged,
    Tied,
    Undone,
)
from engine.model.open_items import Fight, Move, OpenItem, SessionZero, parties
from engine.model.story import Tie


def involved(events: Iterable[Event]) -> set[str]:
    """The ids of the characters that these events speak of."""
    return {key for event in events for key in _named_in(event) if key}


def _named_in(event: Event) -> Iterable[str | None]:
    match event:
        case Delta():
            return event.character, event.key if event.kind == "hooks" else AimedKey.of(event.key).character
        case Joined() | Edited() | Assigned() | Removed() | Described():
            return [event.character]
        case Reacted() | ChangedInPrivate() | Fought():
            return [event.character]
        case Opened() | Closed():
            return *parties(event.item), *_others_in(event.item)
        case Spent():
            return None if event.spend.unnamed else event.spend.holder, event.spend.subject
        case Claimed():
            return [event.offer.owner]
        case Narrated():
            return [event.words.who]
        case Tied():
            return _tied(event.ties)
        case Stood():
            return event.characters
        case Settled():
            return [event.roller, event.target]
        case Picked():
            return [event.pick.who]
        case Undone():
            return involved(event.events)
        case SceneStarted() | SceneEnded() | MissionStarted() | MissionEnded() | Clocked() | Renamed():
            return ()
        case Noted() | NoteChanged() | Ordered() | StrangerChanged() | Dismissed() | Absent():
            return ()
        case Ruled() | Reopened() | InPrivate() | Revealed() | PastRevealed():
            return ()
        case _:
            assert_never(event)


def _others_in(item: OpenItem) -> Iterable[str]:
    """Those who have a part in an item, beside its `parties`."""
    if isinstance(item, Move):
        spenders = (spend.holder for spend in item.spends if not spend.unnamed)
        payers = (delta.character for delta in (item.paid + item.charged).deltas)
        return *spenders, *(offer.owner for offer in item.offers), *payers
    if isinstance(item, SessionZero):
        return _tied(item.ties)
    return item.cast if isinstance(item, Fight) else ()


def _tied(ties: Iterable[Tie]) -> list[str]:
    return [key for tie in ties for key in (tie.holder, tie.subject)]
