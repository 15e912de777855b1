"""A database in trouble: both the player and the host are told why, and nothing is half done."""

import pytest
from sqlalchemy import text

from bot.store import connections, database
from bot.store.migrate import plainly
from bot.store.trouble import StoreTrouble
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
        assert "Heat ○○○○○" in await room.ann.sheet()
        await other.rollback()
        assert "Heat 0 → 1" in await room.gm.say("gm heat", character="Ange")


async def test_a_read_only_database(spies, logged_errors):
    await set_writer(spies, "query_only=ON")
    assert "is read-only" in await spies.gm.say("gm heat", character="Ange")
    assert "write access" in logged_errors.pop()
    assert "Posting the X-card" in await spies.ann.say("x-card")


async def test_a_full_disk_saves_whole_actions_or_none(spies, logged_errors):
    await set_writer(spies, "max_page_count=1")
    saved = 0
    while "full disk" not in await spies.gm.say("gm xp", character="Ange", by=1, reason="x" * 300):
        saved += 1
    assert "Free some space" in logged_errors.pop()
    campaign = await spies.stored()
    assert (campaign.state.characters[0].experience, campaign.revision) == (saved, 3 + saved)
    await set_writer(spies, "max_page_count=100000")
    assert f"Experience {saved} → {saved + 1}" in await spies.gm.say("gm xp", character="Ange", by=1)


async def test_a_database_damaged_during_play(spies, logged_errors):
    await spies.env.bot.services.database.close()
    data = spies.address.file.read_bytes()
    spies.address.file.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))
    assert "is damaged" in await spies.gm.say("gm heat", character="Ange")
    assert "hooks-and-pacts restore" in logged_errors.pop()


async def test_a_database_that_goes_missing_is_not_replaced_by_an_empty_one(spies, logged_errors):
    await spies.env.bot.services.database.close()
    spies.address.file.unlink()
    assert "can't be opened" in await spies.gm.say("gm heat", character="Ange")
    assert (spies.address.file.exists(), len(logged_errors.pop()) > 0) == (False, True)


async def test_a_damaged_file_is_refused_at_start_and_left_as_it_is(address):
    address.file.write_bytes(b"not a database" * 500)
    with pytest.raises(StoreTrouble, match="is damaged"):
        await database.Database(address).open()
    assert address.file.read_bytes() == b"not a database" * 500
