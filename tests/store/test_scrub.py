import sqlite3
from contextlib import closing

from sqlalchemy import text

from bot.store.db import sqlite_file
from bot.store.db.database import Database
from bot.store.maintenance.opening import open_database
from bot.store.tables import schema

SECRET = "she is the mole"


async def keep_and_erase(database):
    row = dict.fromkeys(schema.campaigns.c.keys(), SECRET)
    row |= dict.fromkeys(("id", "guild_id", "revision", "depth", "remind_at", "version"), 1)
    async with database.writing() as db:
        await db.execute(schema.campaigns.insert(), row)
    async with database.writing() as db:
        await db.execute(schema.campaigns.delete())


def holders(address):
    files = sqlite_file.parts(address.file)[:2] if address.file else []
    return [file.name for file in files if SECRET.encode() in file.read_bytes()]


async def test_erased_text_is_in_no_file_after_a_scrub(either):
    database = Database(either)
    await open_database(database)
    await keep_and_erase(database)
    assert holders(either) == (["bot.db-wal"] if either.file else [])
    await database.scrub()
    assert holders(either) == []
    await database.close()


async def test_a_scrub_that_a_reader_holds_up_is_finished_by_a_later_write(address):
    database = Database(address)
    with closing(sqlite3.connect(address.file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM campaigns").fetchall()
        await keep_and_erase(database)
        await database.scrub()
        assert holders(address)
        backup.rollback()
        async with database.writing() as db:
            await db.execute(text("DELETE FROM channels"))
        assert holders(address) == []
    await database.close()
