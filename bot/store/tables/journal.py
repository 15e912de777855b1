"""A campaign's history. Entries are only added, and flagged when undone."""

from typing import Any

from sqlalchemy import Select, or_, select

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared, Write
from bot.store.tables.entries import JournalEntry, Record, as_told, index_keys, readers, stranger_key
from bot.store.tables.schema import appearances, journal
from engine import Refused, load, save
from engine.sight import Viewer


class AlreadyDone(Refused):
    def __init__(self) -> None:
        super().__init__("That was done already, and once is enough. /log shows it.")


_ADD, _ADD_APPEARANCE = Prepared(journal.insert()), Prepared(appearances.insert())


def adding(campaign: int, record: Record, once: int) -> list[Write]:
    """The writes that add a record. A second record with the same `once` is a `Duplicate`."""
    key = {"campaign_id": campaign, "revision": record.revision}
    row = {**key, "once": once, **readers(record.entry), "undone": record.undone, "entry": save(record.entry)}
    cast = [{**key, "character_id": character} for character in index_keys(record.entry)]
    return [Write(_ADD, [row]), Write(_ADD_APPEARANCE, cast)]


async def flag_undone(db: Db, campaign: int, revision: int) -> None:
    this = (journal.c.campaign_id == campaign) & (journal.c.revision == revision)
    await db.execute(journal.update().where(this).values(undone=True))


def readable(campaign: int, viewer: Viewer) -> Select[Any]:
    """The rows that may have something for this viewer. `as_told` decides what."""
    query = select(journal.c.revision, journal.c.entry, journal.c.undone).where(
        journal.c.campaign_id == campaign
    )
    if viewer.gm:
        return query
    return query.where(
        or_(
            journal.c.secret_of.is_(None),
            journal.c.secret_of == (viewer.person or "-"),
            journal.c.place.in_([viewer.place, viewer.within]),
        )
    )


async def _records(db: Db, query: Select[Any]) -> list[Record]:
    return [
        Record(row.revision, load(row.entry, JournalEntry), row.undone) for row in await db.execute(query)
    ]


async def whole(db: Db, campaign: int, revision: int) -> Record | None:
    """A record with nothing left out, so not for showing."""
    return next(
        iter(await _records(db, readable(campaign, Viewer(gm=True)).where(journal.c.revision == revision))),
        None,
    )


async def record(db: Db, campaign: Campaign, revision: int) -> Record | None:
    found = await _records(db, readable(campaign.id, campaign.viewer).where(journal.c.revision == revision))
    return as_told(campaign, found[0]) if found else None


async def page(
    db: Db, campaign: Campaign, start: int, count: int, *, character: str = "", newer: bool = False
) -> list[Record]:
    """Up to `count` records for the campaign's viewer, from revision `start`, going back unless `newer`."""
    query, revision = readable(campaign.id, campaign.viewer), journal.c.revision
    met_as = (c.met_as for c in campaign.state.characters if c.id == character and c.met_as)
    keys = {character, *map(stranger_key, met_as)}
    if character:
        revision = appearances.c.revision
        same = (appearances.c.campaign_id == journal.c.campaign_id) & (revision == journal.c.revision)
        query = query.join(appearances, same).where(appearances.c.character_id.in_(keys))
    query = query.order_by(revision if newer else revision.desc())
    told: list[Record] = []
    # A run of entries about hidden characters tells nothing, so read on past it, within a bound.
    for size in (count, 10 * count, 100 * count):
        found = await _records(db, query.where(revision >= start if newer else revision <= start).limit(size))
        told += [
            r
            for each in found
            if (r := as_told(campaign, each)) and (not character or keys.intersection(index_keys(r.entry)))
        ]
        if len(told) >= count or len(found) < size:
            break
        start = found[-1].revision + (1 if newer else -1)
    return told[:count]
