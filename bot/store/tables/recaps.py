"""Finds the missions and sittings in a journal, and reads the entries of one."""

from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import JSON, BigInteger, Select, Text, cast, func, select, type_coerce

from bot.campaign import Campaign, Pace
from bot.store.db.connections import Db, OpenReader
from bot.store.tables import journal
from bot.store.tables.entries import JournalEntry, Record, as_told
from bot.store.tables.schema import journal as rows
from engine import limits, load, save

# A pause this long ends a sitting.
_BREAK: dict[Pace, int] = {"live": 6 * 3600, "post": 7 * 86400}
_BATCH = 101
_SAVED = type_coerce(cast(rows.c.entry, JSON().with_variant(Text(), "sqlite")), JSON)
DEED = _SAVED["value", "deed"].as_string()


def standing(campaign: Campaign, first: int, last: int) -> Select[Any]:
    """The rows between two revisions that aren't undone, and that the viewer may be able to read."""
    readable = journal.readable(campaign.id, campaign.viewer)
    return readable.where(rows.c.revision.between(first, last), ~rows.c.undone)


async def mission_records(db: Db, campaign: Campaign, first: int, last: int) -> list[Record]:
    """Those between two revisions that may start or end a mission, oldest first."""
    if not campaign.state.missions and not campaign.state.mission:
        return []
    ending = "end-mission" if campaign.game.has("missions") else "end-scene"  # A session's last.
    deeds = {"start-mission", "use-draw", "end-mission", ending}
    query = standing(campaign, first, last).where(DEED.in_(sorted(deeds)))
    found = await db.execute(query.order_by(rows.c.revision))
    return list(
        filter(None, (as_told(campaign, Record(r.revision, load(r.entry, JournalEntry))) for r in found))
    )


async def sittings(db: Db, campaign: Campaign, since: int) -> dict[int, int]:
    """The time at which each began, by its first revision, oldest first."""
    at = cast(_SAVED["value", "at"].as_string(), BigInteger)
    pause = at - func.lag(at, 1, 0).over(order_by=rows.c.revision)
    columns = rows.c.revision, at.label("at"), pause.label("pause")
    play = standing(campaign, since, campaign.revision).where(DEED != "away")
    times = play.with_only_columns(*columns).subquery()
    query = select(times).where(times.c.pause >= _BREAK[campaign.settings.style.pace])
    return {row.revision: row.at for row in await db.execute(query.order_by(times.c.revision))}


async def latest_first(
    reading: OpenReader, campaign: Campaign, first: int, last: int, most: int = limits.RECAP_ENTRIES
) -> AsyncIterator[JournalEntry]:
    """The entries between two revisions, latest first, a page at a time. It stops early if they are huge."""
    words = 0
    while last >= first and most > 0 and words < limits.RECAP_TEXT:
        async with reading() as db:
            records = await journal.page(db, campaign, last, min(most, _BATCH, last - first + 1))
        if not records:
            return
        kept = [record.entry for record in records if not record.undone and record.revision >= first]
        for entry in kept:
            yield entry
        last = records[-1].revision - 1
        most -= max(len(kept), 1)
        words += len(save(kept))
