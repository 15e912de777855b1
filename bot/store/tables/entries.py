"""One action in a campaign's history, and who may read it. It knows no SQL, so a worker starts quickly."""

from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaign import Campaign
from engine.model.actions import Actor
from engine.model.events import Closed, Event, Narrated, Opened
from engine.model.involved import involved
from engine.model.open_items import Move, Recovery
from engine.model.privacy import Privacy
from engine.queries import corrected, under_seal
from engine.sight import Viewer, as_reader, privacy_of, seen
from engine.text import plain
from engine.values import Value


class JournalEntry(Value):
    at: int
    actor: Actor
    deed: str
    events: tuple[Event, ...]
    names: dict[str, str] = {}  # Of the characters involved, as they were called then.
    secret: bool = False
    scene: str = ""  # Its name, if it was one place's own.


class Record(NamedTuple):
    revision: int
    entry: JournalEntry
    undone: bool = False


def index_keys(entry: JournalEntry) -> list[str]:
    """What finds an entry: its characters and strangers, and the moves that it ends or narrates."""
    moves = [
        event.item.id
        for event in entry.events
        if isinstance(event, Closed) and isinstance(event.item, Move) and event.item.rule
    ]
    moves += [event.item for event in entry.events if isinstance(event, Narrated)]
    items = (event.item for event in entry.events if isinstance(event, Opened | Closed))
    met = (stranger_key(i.stranger) for i in items if isinstance(i, Move | Recovery) and i.stranger)
    return [*entry.names, *dict.fromkeys(met), *(f"#{key}" for key in dict.fromkeys(moves))]


def stranger_key(name: str) -> str:
    return f"s.{blake2b(plain(name).encode(), digest_size=6).hexdigest()}"


def readers(entry: JournalEntry) -> dict[str, str | None]:
    """The columns that say who may read an entry, so that SQL can skip one that outsiders can't."""
    privacy = Privacy(entry.actor.person) if entry.secret else privacy_of(entry.events)
    if privacy and (entry.secret or not seen(entry.events, Viewer(), frozenset())):
        return {"secret_of": privacy.by, "place": privacy.place or None}
    return {"secret_of": None, "place": None}


def _corrected(campaign: Campaign, record: Record) -> Record:
    for fix in campaign.state.corrections:
        if fix.first <= record.revision <= fix.last and campaign.viewer.sees(fix.privacy):
            entry = record.entry
            scene = fix.text if (fix.what, fix.was) == ("own scene", entry.scene) else entry.scene
            events = tuple(corrected(event, fix) for event in entry.events)
            record = record._replace(entry=replace(entry, events=events, scene=scene))
    return record


def as_told(campaign: Campaign, record: Record) -> Record | None:
    """As much of a record as the campaign's viewer may read, in its corrected words."""
    record = _corrected(campaign, record)
    entry = record.entry
    viewer = as_reader(campaign.viewer, campaign.state, entry.actor, entry.names)
    if entry.secret and not viewer.sees(Privacy(entry.actor.person)):
        return None
    if viewer is not campaign.viewer:
        campaign = replace(campaign, viewer=viewer)
    whole = under_seal(campaign.state, record.revision, entry.actor.person, entry.events)
    events = campaign.tells(whole)
    if events == entry.events:
        return record
    if not events:
        return None
    names = {key: name for key, name in entry.names.items() if key in involved(events)}
    if not viewer.sees(privacy_of(whole)):
        entry = replace(entry, actor=Actor(""), scene="")
    return record._replace(entry=replace(entry, events=events, names=names))
