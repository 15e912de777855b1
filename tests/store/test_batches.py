"""Writes that are committed whole: alone, or with other tables' on SQLite."""

import asyncio

import pytest
from sqlalchemy import select, text

from bot.store.db.database import Database
from bot.store.db.prepared import Commit, Duplicate, Overtaken, Prepared, Write
from bot.store.maintenance.opening import open_database
from bot.store.tables import schema

ADD = Prepared(schema.campaigns.insert())
NOTHING = Write(Prepared(text("UPDATE campaigns SET depth = 0 WHERE id = :id")), [{"id": -1}], guarded=True)


@pytest.fixture
async def database(either):
    database = Database(either)
    await open_database(database)
    yield database
    await database.close()


def add(key, state=""):
    numbers = dict.fromkeys(("id", "guild_id", "revision", "depth", "remind_at", "version"), key)
    return Write(ADD, [dict.fromkeys(schema.campaigns.c.keys(), state) | numbers])


async def together(database, jobs):
    results = await asyncio.gather(*(database.commit(Commit(job)) for job in jobs), return_exceptions=True)
    async with database.reading() as db:
        return results, set(await db.scalars(select(schema.campaigns.c.id)))


async def test_one_tables_failure_saves_none_of_its_writes_and_spares_the_rest(database):
    results, saved = await together(database, [[add(1)], [add(2), NOTHING], [add(3), add(3)], [add(4)]])
    assert ([result and type(result) for result in results], saved) == (
        [None, Overtaken, Duplicate, None],
        {1, 4},
    )


async def test_when_the_disk_fills_in_mid_batch_only_those_told_so_are_saved(address):
    database = Database(address)
    async with database.writing() as db:
        await db.execute(text("PRAGMA max_page_count=1"))
    jobs = [[add(n), add(n + 100, "x" * (50_000 if n == 5 else 1))] for n in range(10)]
    results, saved = await together(database, jobs)
    await database.close()
    told = {row for n, result in enumerate(results) if result is None for row in (n, n + 100)}
    assert saved == told != set()
