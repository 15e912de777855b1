"""Finds the notes in a journal."""

from collections.abc import AsyncIterator, Sequence

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.tables.entries import Entry, Record, as_told
from bot.store.tables.recaps import _SAVED, _standing
from bot.store.tables.schema import journal
from engine import load
from engine.model.events import Noted

_BATCH = 30


async def by_deed(
    db: Db, campaign: Campaign, deeds: Sequence[str], start: int | None = None
) -> AsyncIterator[Record]:
    """The records of these deeds that stand, as the viewer may read them, going back from `start`."""
    last = campaign.revision if start is None else start
    while last > 0:
        query = _standing(campaign, 0, last).where(_SAVED["value", "deed"].as_string().in_(deeds))
        rows = list(await db.execute(query.order_by(journal.c.revision.desc()).limit(_BATCH)))
        for row in rows:
            if record := as_told(campaign, Record(row.revision, load(row.entry, Entry))):
                yield record
        last = rows[-1].revision - 1 if len(rows) == _BATCH else 0


def note_in(record: Record) -> Noted | None:
    return next((event for event in record.entry.events if isinstance(event, Noted)), None)


async def latest(db: Db, campaign: Campaign, count: int, start: int | None = None) -> list[Record]:
    """Those that stand and that the viewer may read, going back from revision `start`."""
    found: list[Record] = []
    async for record in by_deed(db, campaign, ["add-note", "use-draw"], start):
        found += [record] if note_in(record) else []
        if len(found) == count:
            break
    return found
