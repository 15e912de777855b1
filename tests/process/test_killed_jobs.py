"""What a kill leaves of an import or a backup is gone after the next start, and a stop leaves nothing."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from bot.store.db import sqlite_file
from tests.kit.attachments import StandInWithFiles, upload
from tests.kit.audit import audit
from tests.kit.exports import lengthened, packed
from tests.kit.process import Process
from tests.kit.remote import GM, RemoteTable, eventually, is_private, text_of

# The real command, which stops to be killed once its draft is written.
STALLED_BACKUP = """
import time
from bot.__main__ import main
from bot.store.maintenance import backups
backups.check_whole = lambda *_: (print("drafted"), time.sleep(60))
main()
"""


@pytest.fixture
async def discord():
    async with StandInWithFiles().running() as stand_in:
        yield stand_in


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_killed_import_leaves_no_worker_and_then_no_rows(discord, bot, table, address):
    def count(rows):
        with closing(sqlite3.connect(address.file)) as db:
            return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    played = count("journal")
    await table.command(GM, "campaign export")
    (export,) = await eventually(lambda: discord.received, 60)
    other = RemoteTable(discord)
    await upload(other, GM, "campaign import", packed(lengthened(export.replace(b"Ange", b"Mole"), 20_000)))
    await eventually(lambda: count("journal") > played, 60)
    (worker,) = psutil.Process(bot.child.pid).children()
    await bot.kill()
    await eventually(lambda: ended(worker))
    assert count("campaigns WHERE guild_id = 0") == 1

    await bot.start()
    assert (count("campaigns"), count("journal")) == (1, played)
    assert not any(b"Mole" in file.read_bytes() for file in sqlite_file.parts(address.file)[:2])
    assert "no campaign" in text_of(await other.say(GM, "sheet"))


async def test_a_stop_ends_a_long_import_and_tells_those_who_wait(discord, bot, table, url):
    await table.command(GM, "campaign export")
    (export,) = await eventually(lambda: discord.received, 60)
    importing = await upload(RemoteTable(discord), GM, "campaign import", packed(lengthened(export, 200_000)))
    await eventually(lambda: importing.original and "actions so far" in text_of(importing.original), 60)
    waiting = await table.command(GM, "campaign export")
    await eventually(lambda: waiting.original and "queued" in text_of(waiting.original))
    assert await bot.stop() == 0
    for exchange in (importing, waiting):
        assert all(map(is_private, exchange.messages))
        assert "restarting, so nothing changed" in text_of(exchange.messages[-1])
    assert len((await audit(url))[0]) == 1


async def test_a_killed_backups_draft_is_removed(discord, url, tmp_path):
    folder = tmp_path / "elsewhere"
    backup = Process(discord, tmp_path, (sys.executable, "-c", STALLED_BACKUP), DATABASE_URL=url)
    await backup.spawn("backup", folder / "copy.db")
    try:
        await backup.says("drafted")
        async with Process(discord, tmp_path, DATABASE_URL=url):
            assert len(await asyncio.to_thread(list, folder.glob("*/backup.db"))) == 1
    finally:
        await backup.kill()
    async with Process(discord, tmp_path, DATABASE_URL=url):
        assert [*folder.iterdir(), *tmp_path.glob("*.note")] == []
