"""A database in trouble: both the player and the host are told why, and nothing is half done."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import make_url, text

from bot.store.address import Address
from bot.store.db import connections, database
from bot.store.db.errors import StoreError
from bot.store.maintenance.backups import back_up
from bot.store.maintenance.opening import open_database
from bot.store.maintenance.revisions import plainly
from tests.kit.room import Room


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "LOCK_SECONDS", 0.2)


async def set_writer(room, pragma):
    async with room.env.bot.services.database.writing() as db:
        await db.execute(text(f"PRAGMA {pragma}"))


async def test_a_locked_database(either, logged_errors):
    async with Room(either).open() as room, plainly(either) as other:
        await room.spies()
        await other.execute(text("BEGIN IMMEDIATE" if either.file else "SELECT * FROM campaigns FOR UPDATE"))
        reply = await room.gm.say("gm heat", character="Ange")
        assert (reply.private, "is locked by another program, so nothing was changed" in reply) == (
            True,
            True,
        )
        assert "Close whatever" in logged_errors.pop()
        assert "Heat ○○○○○" in await room.ann.whole_sheet()
        await other.rollback()
        assert "Heat 0 → 1" in await room.gm.say("gm heat", character="Ange")


async def test_a_read_only_database(spies, logged_errors):
    await set_writer(spies, "query_only=ON")
    assert "is read-only" in await spies.gm.say("gm heat", character="Ange")
    assert "write access" in logged_errors.pop()
    assert "Heat 0 → 1" in await spies.gm.say("gm heat", character="Ange")  # On a new connection.
    assert "Posting the X-card" in await spies.ann.say("x-card")


async def test_a_full_disk_saves_whole_actions_or_none(spies, logged_errors):
    await set_writer(spies, "max_page_count=1")
    saved = 0
    while "full disk" not in await spies.gm.say("gm xp", character="Ange", by=1, reason="x" * 300):
        saved += 1
    assert "Free some space" in logged_errors.pop()
    campaign = await spies.stored()
    assert (campaign.state.characters[0].experience, campaign.revision) == (saved, 3 + saved)
    assert f"Experience {saved} → {saved + 1}" in await spies.gm.say("gm xp", character="Ange", by=1)


async def test_a_database_damaged_during_play(spies, logged_errors):
    await spies.env.bot.services.database.close()
    data = spies.address.file.read_bytes()
    spies.address.file.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))
    assert "is damaged" in await spies.gm.say("gm heat", character="Ange")
    assert "hooks-and-pacts restore" in logged_errors.pop()


async def test_a_database_that_goes_missing_is_not_replaced_by_an_empty_one(spies, logged_errors):
    spies.address.file.unlink()
    assert "can't be opened" in await spies.gm.say("gm heat", character="Ange")
    assert "Check that the file is there" in logged_errors.pop()
    assert not spies.address.file.exists()


async def test_a_damaged_file_is_refused_at_start_and_left_as_it_is(address):
    address.file.write_bytes(b"not a database" * 500)
    with pytest.raises(StoreError, match="is damaged"):
        await open_database(database.Database(address))
    assert address.file.read_bytes() == b"not a database" * 500


async def test_an_emptied_file_is_refused_and_its_log_is_kept(address):
    wal = address.file.with_name("bot.db-wal")
    address.file.write_bytes(b"")
    wal.write_bytes(b"the last of a year of play")
    for attempt in (
        lambda: open_database(database.Database(address)),
        lambda: back_up(address, wal.with_name("copy.db")),
    ):
        with pytest.raises(StoreError, match="is damaged"):
            await attempt()
    assert (wal.read_bytes(), wal.with_name("copy.db").exists()) == (b"the last of a year of play", False)


async def test_one_damaged_campaign_does_not_stop_its_server(spies, logged_errors):
    async with spies.env.bot.services.database.writing() as db:
        await db.execute(text("UPDATE campaigns SET settings = substr(settings, 1, 30)"))
    assert "is damaged" in await spies.ann.sheet()
    assert "restore" in logged_errors.pop()
    elsewhere = spies.gm.at(spies.guild.create_text_channel("new"))
    assert "Run by GM" in await elsewhere.say("campaign start", game="sealed-pacts")


async def test_a_silent_postgres_connection_does_not_hang_an_action(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 1)
    server, flowing, pipes = make_url(postgres_url), asyncio.Event(), []

    async def pipe(source, sink):
        with closing(sink):
            while data := await source.read(65536):
                await flowing.wait()
                sink.write(data)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(server.host, server.port)
        pipes.extend(map(asyncio.create_task, (pipe(reader, far_writer), pipe(far_reader, writer))))

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    url = server.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1]).render_as_string(
        hide_password=False
    )
    store = database.Database(Address.parse(url, tmp_path))

    async def ask(*, fall_silent=False):
        async with store.writing() as db:
            if fall_silent:
                flowing.clear()
            return await db.scalar(text("SELECT 1"))

    for already_silent in (False, True):
        flowing.set()
        assert await ask() == 1
        if already_silent:
            flowing.clear()
        with pytest.raises(StoreError, match="can't be reached"):
            await asyncio.wait_for(ask(fall_silent=True), 30)
    flowing.set()
    await store.close()
    proxy.close()
    await asyncio.gather(*pipes, return_exceptions=True)
