import asyncio

from sqlalchemy import select

from bot.store import schema
from bot.store.batches import Batches
from bot.store.database import Database
from bot.store.hot import Hot
from engine import Refused

ADD = Hot(schema.campaigns.insert())


def job(key, *, refuse=False, crash=False):
    async def work(db):
        if refuse:
            raise Refused("No.")
        row = dict.fromkeys(schema.campaigns.c.keys(), "") | dict.fromkeys(
            ("id", "guild_id", "revision", "depth", "remind_at"), key
        )
        await ADD.run(db, row)
        return 1 / 0 if crash else key

    return work


async def test_one_tables_refusal_or_crash_touches_no_other_in_its_batch(either):
    database = Database(either)
    await database.open()
    batches, jobs = Batches(database), [job(1), job(2, refuse=True), job(3, crash=True), job(4)]
    results = await asyncio.gather(
        *(batches.run(n, work) for n, work in enumerate(jobs)), return_exceptions=True
    )
    async with database.reading() as db:
        saved = sorted(await db.scalars(select(schema.campaigns.c.id)))
    await database.close()
    assert ([type(result) for result in results], saved) == ([int, Refused, ZeroDivisionError, int], [1, 4])
