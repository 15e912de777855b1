"""Reads a whole history in short turns, so that other tables get theirs with a reader."""

from collections.abc import AsyncIterator

from sqlalchemy import ColumnElement, LargeBinary, cast, func, select

from bot.store.db.connections import Db, OpenReader
from bot.store.tables.schema import journal

_PAGE_ROWS, _PAGE_BYTES = 500, 512 * 1024


def stored_bytes(db: Db, column: ColumnElement[str]) -> ColumnElement[int]:
    if db.dialect.name == "sqlite":
        return func.length(cast(column, LargeBinary))
    return func.octet_length(column)


async def next_page(db: Db, campaign: int, after: int) -> int | None:
    """The last revision of a page that is small in both rows and bytes. None if there is no more."""
    revision, end, length = journal.c.revision, None, 0
    sizes = select(revision, stored_bytes(db, journal.c.entry)).where(
        journal.c.campaign_id == campaign, revision > after
    )
    for number, size in await db.execute(sizes.order_by(revision).limit(_PAGE_ROWS)):
        end, length = number, length + size
        if length >= _PAGE_BYTES:
            break
    return end


async def pages(reading: OpenReader, campaign: int, last: int) -> AsyncIterator[list[tuple[int, str, bool]]]:
    """Each entry's revision, its stored text and whether it is undone, up to revision `last`."""
    query = select(*journal.c["revision", "entry", "undone"]).filter_by(campaign_id=campaign)
    done = 0
    while done < last:
        async with reading() as db:
            end = min(await next_page(db, campaign, done) or last, last)
            rows = await db.execute(
                query.where(journal.c.revision.between(done + 1, end)).order_by("revision")
            )
        yield [(number, entry, undone) for number, entry, undone in rows]
        done = end
