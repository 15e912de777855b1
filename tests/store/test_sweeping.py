"""Whole campaigns go in and out in parts, while play and other processes carry on."""

import asyncio
import json

import pytest
from sqlalchemy import func, select

from bot.campaign import Campaign, Settings
from bot.store.db.connections import freeze
from bot.store.db.database import Database
from bot.store.exports import erasing
from bot.store.exports.gathering import gather
from bot.store.exports.staging import staged
from bot.store.exports.unpacking import StoredEntry
from bot.store.maintenance import drafts
from bot.store.maintenance.opening import open_database
from bot.store.tables import schema
from engine import Refused, built_in_games

CAMPAIGN = Campaign(7, 1, "Half", built_in_games()["sealed-pacts"], Settings(("1",)))
ROWS = [StoredEntry("{}", False, None, ["a", "b"])] * 600


@pytest.fixture
async def pair(either, monkeypatch):
    """The database, as two processes have it."""
    monkeypatch.setattr(erasing, "WATCH_SECONDS", 1)
    databases = Database(either), Database(either)
    await open_database(databases[0])
    yield databases
    for database in databases:
        await database.close()


async def counts(database):
    async with database.reading() as db:
        tables = schema.campaigns, schema.journal, schema.appearances
        return [await db.scalar(select(func.count()).select_from(table)) for table in tables]


async def test_a_start_spares_an_import_that_is_moving(pair):
    async with staged(pair[0], CAMPAIGN) as stage:
        starting = asyncio.create_task(open_database(pair[1]))
        while not starting.done():
            await stage.add(ROWS[:1])
            await asyncio.sleep(0.02)
        await starting
    assert await counts(pair[1]) == [1, stage.written, 2 * stage.written]


async def test_a_start_erases_one_that_stands_still_and_it_cannot_go_on(pair):
    async with staged(pair[0], CAMPAIGN) as stage:
        await stage.add(ROWS)
        await open_database(pair[1])
        with pytest.raises(Refused, match="Nothing was imported"):
            await stage.add(ROWS)
    assert await counts(pair[1]) == [0, 0, 0]


async def test_an_import_that_fails_leaves_nothing(pair):
    async def fail():
        async with staged(pair[0], CAMPAIGN) as stage:
            await stage.add(ROWS)
            raise Refused("No.")

    with pytest.raises(Refused):
        await fail()
    assert await counts(pair[0]) == [0, 0, 0]


async def test_a_start_spares_a_backup_that_is_running(pair, tmp_path):
    with drafts.draft_folder(pair[0].address, tmp_path) as folder:
        await open_database(pair[1])
        assert folder.exists()
    assert list(tmp_path.glob(".hooks*")) == []


async def test_an_export_is_of_one_moment_though_play_goes_on(spies):
    database = spies.env.bot.services.database
    await spies.gm.say("gm heat", character="Ange")
    campaign = await spies.stored()
    async with database.reading() as db:
        await freeze(db)
        moment = await gather(db, campaign)
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    history = [row async for page in moment.history(database.reading) for row in page]
    assert [undone for _, undone in history] == [False] * 4
    later = json.loads(await spies.gm.download("campaign export"))["history"]
    assert [past.get("undone", False) for past in later] == [False, False, False, True, False]
