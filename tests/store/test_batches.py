import asyncio

from sqlalchemy import select, text

from bot.store.db.batches import Batches
from bot.store.db.database import Database
from bot.store.db.prepared import Prepared
from bot.store.maintenance.opening import open_database
from bot.store.tables import schema
from engine import Refused

ADD = Prepared(schema.campaigns.insert())


def campaign(key):
    numbers = dict.fromkeys(("id", "guild_id", "revision", "depth", "remind_at"), key)
    return dict.fromkeys(schema.campaigns.c.keys(), "") | numbers


def job(key, *, refuse=False, crash=False):
    async def work(db):
        if refuse:
            raise Refused("No.")
        await ADD.run(db, campaign(key))
        return 1 / 0 if crash else key

    return work


async def test_one_tables_refusal_or_crash_touches_no_other_in_its_batch(either):
    database = Database(either)
    await open_database(database)
    batches, jobs = Batches(database), [job(1), job(2, refuse=True), job(3, crash=True), job(4)]
    results = await asyncio.gather(
        *(batches.run(n, work) for n, work in enumerate(jobs)), return_exceptions=True
    )
    async with database.reading() as db:
        saved = sorted(await db.scalars(select(schema.campaigns.c.id)))
    await database.close()
    assert ([type(result) for result in results], saved) == ([int, Refused, ZeroDivisionError, int], [1, 4])


async def test_when_the_disk_fills_in_mid_batch_only_those_told_so_are_saved(address):
    def two_rows(key):
        async def work(db):
            for row in (key, key + 100):
                await ADD.run(db, campaign(row) | {"state": "x" * (50_000 if row == 5 else 1)})

        return work

    database = Database(address)
    async with database.writing() as db:
        await db.execute(text("PRAGMA max_page_count=1"))
    batches = Batches(database)
    results = await asyncio.gather(*(batches.run(n, two_rows(n)) for n in range(10)), return_exceptions=True)
    async with database.reading() as db:
        saved = set(await db.scalars(select(schema.campaigns.c.id)))
    await database.close()
    assert (
        saved == {row for n, result in enumerate(results) if result is None for row in (n, n + 100)} != set()
    )


async def test_a_refusal_after_a_write_saves_nothing_and_spares_its_batch(either):
    async def late_refusal(db):
        await ADD.run(db, campaign(2))
        raise Refused("No.")

    database = Database(either)
    await open_database(database)
    batches = Batches(database)
    jobs = [batches.run(n, work) for n, work in enumerate([job(1), late_refusal, job(3)])]
    results = await asyncio.gather(*jobs, return_exceptions=True)
    async with database.reading() as db:
        saved = sorted(await db.scalars(select(schema.campaigns.c.id)))
    await database.close()
    assert ([type(result) for result in results], saved) == ([int, Refused, int], [1, 3])
