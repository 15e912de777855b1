"""`forget` and `prune`, beside a running bot."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.__main__ import parser
from tests.kit.process import Process
from tests.kit.remote import ANGE, BEATRICE, RemoteTable, eventually, text_of
from tests.kit.standin import payloads


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "bot.db", timeout=20)) as db, db:
        return db.execute(statement).fetchall()


def departed(folder):
    return {server for (server,) in sql(folder, "SELECT guild_id FROM departures")}


async def answer(host, word, *arguments):
    await host.spawn(*arguments, stdin=asyncio.subprocess.PIPE)
    await host.child.communicate(f"{word}\n".encode())
    return host.child.returncode


@pytest.fixture
def process(discord, tmp_path):
    return lambda **settings: Process(discord, tmp_path, **{"DATABASE_URL": "sqlite:///bot.db"} | settings)


async def test_forget_lists_asks_and_erases(discord, process, either_url):
    host = process(DATABASE_URL=either_url)
    async with process(DATABASE_URL=either_url, PRIVACY_URL="https://example.com/privacy"):
        first, second = [await RemoteTable(discord).set_up() for _ in range(2)]
        assert await answer(host, "", "forget", "--person", ANGE) == 1
        assert [f"Server {table.guild}\n" in host.log for table in (first, second)] == [True, True]
        assert (await host.run("forget", "--server", first.guild), "add --yes" in host.log) == (1, True)
        told = text_of(await first.say(ANGE, "privacy"))
        assert ("1 character" in told, "https://example.com/privacy" in told) == (True, True)

        assert await answer(host, "y", "forget", "--person", ANGE) == 0
        for table in (first, second):
            assert "Nothing." in text_of(await table.say(ANGE, "privacy"))
        assert await host.run("forget", "--server", first.guild, "--yes") == 0
        assert "no campaign" in text_of(await first.say(BEATRICE, "sheet"))
        assert "Beatrice" in text_of(await second.say(BEATRICE, "sheet"))
    assert await host.run("forget", "--person", ANGE) == 0
    assert host.log.endswith(f"Nothing is stored about person {ANGE}.\n")


async def test_prune_erases_only_servers_that_removed_the_bot_long_ago(discord, process, tmp_path):
    async with process():
        old, recent, back = tables = [await RemoteTable(discord).set_up() for _ in range(3)]
    # It starts in none of them: they removed it while it was down.
    async with process():
        await eventually(lambda: departed(tmp_path) == {table.guild for table in tables})
        sql(tmp_path, "UPDATE departures SET at = at - 40 * 86400")
        sql(tmp_path, "UPDATE journal SET entry = json_set(entry, '$.value.at', 0)")
        for table in (recent, back):
            await discord.gateway.dispatch(table.guild, "GUILD_CREATE", payloads.guild(table.guild, 0))
        await eventually(lambda: departed(tmp_path) == {old.guild})
        outage = {"id": str(back.guild), "unavailable": True}
        await discord.gateway.dispatch(back.guild, "GUILD_DELETE", outage)
        await discord.gateway.dispatch(recent.guild, "GUILD_DELETE", {"id": str(recent.guild)})
        await eventually(lambda: departed(tmp_path) == {old.guild, recent.guild})
    host = process()
    assert await answer(host, "no", "prune", 30) == 1
    assert (
        f"Server {old.guild}\n  It removed the bot 40 days ago." in host.log,
        host.log.count("Server"),
    ) == (True, 1)
    assert await answer(host, "yes", "prune", 30) == 0
    assert sql(tmp_path, "SELECT guild_id FROM campaigns ORDER BY 1") == [(recent.guild,), (back.guild,)]
    assert (departed(tmp_path), sql(tmp_path, "SELECT count(*) FROM journal")) == ({recent.guild}, [(8,)])


@pytest.mark.parametrize("words", ["forget", "forget --person @ann", "forget --server 0", "prune -3"])
def test_bad_input_is_refused(words):
    with pytest.raises(SystemExit, match="2"):
        parser().parse_args(words.split())


async def test_with_no_database_none_is_made(process, tmp_path):
    host = process()
    assert (await host.run("prune", 9), "Traceback" in host.log) == (2, False)
    assert not (tmp_path / "bot.db").exists()
