"""Finds what can be corrected in a journal: notes, and where each clock, scene and mission began."""

from collections.abc import AsyncIterator, Sequence

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.tables.entries import JournalEntry, Record, as_told
from bot.store.tables.recaps import DEED, standing
from bot.store.tables.schema import journal
from engine import load
from engine.model.events import Clocked, Noted, SceneEnded, SceneStarted

_BATCH = 30


async def by_deed(
    db: Db, campaign: Campaign, deeds: Sequence[str], start: int | None = None
) -> AsyncIterator[Record]:
    """The records of these deeds that stand, as the viewer may read them, going back from `start`."""
    last = campaign.revision if start is None else start
    while last > 0:
        query = standing(campaign, 0, last).where(DEED.in_(deeds))
        rows = list(await db.execute(query.order_by(journal.c.revision.desc()).limit(_BATCH)))
        for row in rows:
            if record := as_told(campaign, Record(row.revision, load(row.entry, JournalEntry))):
                yield record
        last = rows[-1].revision - 1 if len(rows) == _BATCH else 0


def note_in(record: Record) -> Noted | None:
    return next((event for event in record.entry.events if isinstance(event, Noted) and event.text), None)


async def latest(db: Db, campaign: Campaign, count: int, start: int | None = None) -> list[Record]:
    """The notes that stand and that the viewer may read, going back from revision `start`."""
    found: list[Record] = []
    async for record in by_deed(db, campaign, ["add-note", "change-note", "use-draw"], start):
        found += [record] if note_in(record) else []
        if len(found) == count:
            break
    return found


async def clocks_added(db: Db, campaign: Campaign) -> dict[str, int]:
    """The revision that added each of the clocks there are now."""
    keys, found = {clock.name: key for key, clock in campaign.state.clocks.items()}, {}
    async for record in by_deed(db, campaign, ["add-clock", "use-draw"]):
        for event in record.entry.events:
            if isinstance(event, Clocked) and event.name in keys:
                found[keys.pop(event.name)] = record.revision
        if not keys:
            break
    return found


async def scene_began(db: Db, campaign: Campaign, place: str) -> int:
    """The revision that began a place's own scene, or 0 if it has none."""
    if scene := campaign.state.scenes.get(place):
        async for record in by_deed(db, campaign, ["start-scene", "end-scene"]):
            for event in record.entry.events:
                if event == SceneStarted(scene.name) or (
                    isinstance(event, SceneEnded) and event.own and event.next == scene.name
                ):
                    return record.revision
    return 0
