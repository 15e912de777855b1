"""A campaign's history. Entries are only added, and flagged when undone."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, exc, select

from bot.store.db.connections import Db
from bot.store.db.prepared import AnyDb, Prepared
from bot.store.schema import appearances, journal
from engine import Refused, load, save
from engine.actions import Actor
from engine.events import Event
from engine.values import Value


class Entry(Value):
    at: int
    actor: Actor
    deed: str
    events: tuple[Event, ...]
    names: dict[str, str] = {}  # Of the characters involved, as they were called then.
    secret: bool = False


class Record(NamedTuple):
    revision: int
    entry: Entry
    undone: bool = False


class AlreadyDone(Refused):
    def __init__(self) -> None:
        super().__init__("That was done already, and once is enough. /log shows it.")


_ADD, _ADD_APPEARANCE = Prepared(journal.insert()), Prepared(appearances.insert())


async def add(db: AnyDb, campaign: int, records: Sequence[Record], once: int | None = None) -> None:
    rows = [
        {
            "campaign_id": campaign,
            "revision": revision,
            "once": once,
            "secret_of": entry.actor.person if entry.secret else None,
            "place": None,
            "undone": undone,
            "entry": save(entry),
        }
        for revision, entry, undone in records
    ]
    try:
        await _ADD.run(db, *rows)
    except (exc.IntegrityError, sqlite3.IntegrityError):
        raise AlreadyDone from None
    cast = [
        {"campaign_id": campaign, "character_id": key, "revision": record.revision}
        for record in records
        for key in record.entry.names
    ]
    if cast:
        await _ADD_APPEARANCE.run(db, *cast)


async def flag_undone(db: Db, campaign: int, revision: int) -> None:
    this = (journal.c.campaign_id == campaign) & (journal.c.revision == revision)
    await db.execute(journal.update().where(this).values(undone=True))


def _visible_to(campaign: int, reader: Actor | None) -> Select[Any]:
    query = select(journal.c.revision, journal.c.entry, journal.c.undone).where(
        journal.c.campaign_id == campaign
    )
    if reader is None:
        return query.where(journal.c.secret_of.is_(None))
    return (
        query
        if reader.gm
        else query.where(journal.c.secret_of.is_(None) | (journal.c.secret_of == reader.person))
    )


async def _records(db: Db, query: Select[Any]) -> list[Record]:
    return [Record(row.revision, load(row.entry, Entry), row.undone) for row in await db.execute(query)]


async def record(db: Db, campaign: int, reader: Actor | None, revision: int) -> Record | None:
    return next(
        iter(await _records(db, _visible_to(campaign, reader).where(journal.c.revision == revision))), None
    )


async def page(
    db: Db,
    campaign: int,
    reader: Actor | None,
    start: int,
    count: int,
    *,
    character: str = "",
    newer: bool = False,
) -> list[Record]:
    """Up to `count` records from revision `start`, going back unless `newer`. No `reader` sees no secret."""
    query, revision = _visible_to(campaign, reader), journal.c.revision
    if character:
        revision = appearances.c.revision
        same = (appearances.c.campaign_id == journal.c.campaign_id) & (revision == journal.c.revision)
        query = query.join(appearances, same).where(appearances.c.character_id == character)
    query = query.where(revision >= start if newer else revision <= start)
    return await _records(db, query.order_by(revision if newer else revision.desc()).limit(count))
