"""How a move ended and what was narrated of it, from the journal."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.tables import journal
from bot.store.tables.entries import Record
from engine import limits
from engine.model.events import Closed, Narrated
from engine.model.open_items import Move
from engine.model.story import Narration
from engine.queries import with_words


class LastWord(NamedTuple):
    record: Record
    closed: Closed


async def of(db: Db, campaign: Campaign, key: str) -> LastWord | None:
    """A move's latest ending that isn't undone, as the campaign's viewer may read it."""
    records = await journal.page(db, campaign, campaign.revision, 2 * limits.UNDO_STEPS, character=f"#{key}")
    events = [
        (record, event) for record in reversed(records) if not record.undone for event in record.entry.events
    ]
    endings = [
        LastWord(record, event)
        for record, event in events
        if isinstance(event, Closed) and event.item.id == key
    ]
    if not endings:
        return None
    record, closed = endings[-1]
    assert isinstance(closed.item, Move)
    words: tuple[Narration, ...] = ()
    for _, event in events:
        if isinstance(event, Narrated) and event.item == key:
            words = with_words(words, event.words)
    return LastWord(record, replace(closed, item=replace(closed.item, words=words)))
