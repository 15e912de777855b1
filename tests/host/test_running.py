import asyncio
import os
from contextlib import nullcontext, suppress

import pytest

from bot.host import shards
from bot.settings import HostSettings
from bot.store.db.errors import StoreError
from tests.kit.process import Process
from tests.kit.remote import ANGE, RemoteTable, text_of
from tests.kit.standin import TOKEN, payloads


@pytest.mark.parametrize(
    ("token", "reason"), [("", "DISCORD_TOKEN is not set"), ("wrong", "Discord refused the DISCORD_TOKEN")]
)
async def test_a_missing_or_wrong_token_is_explained(discord, tmp_path, token, reason):
    process = Process(discord, tmp_path, DISCORD_TOKEN=token)
    assert await process.run() == 2
    assert (reason in process.log, "Traceback" in process.log) == (True, False)


async def test_the_same_data_opens_from_another_folder(discord, tmp_path):
    (tmp_path / "redeployed").mkdir()
    async with Process(discord, tmp_path) as first:
        table = await RemoteTable(discord).set_up()
        assert await first.stop() == 0
    async with Process(discord, tmp_path, cwd=tmp_path / "redeployed") as second:
        assert "Lies +2" in text_of(await table.say(ANGE, "sheet"))
    (file,) = tmp_path.rglob("*.db")
    assert f"Data is kept in {file}" in second.log
    assert "permissions=2252074691709952" in second.log


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
async def test_the_guided_first_run(discord, tmp_path):
    import termios

    keyboard, terminal = os.openpty()
    process = await Process(discord, tmp_path, DISCORD_TOKEN="").spawn(stdin=terminal)
    try:
        await process.says("Token:")
        assert "New Application" in process.log
        assert 'turn off "Public Bot"' in process.log
        assert not termios.tcgetattr(terminal)[3] & termios.ECHO
        os.write(keyboard, b"the-client-secret\n")
        await process.says("Try again.\nToken:")
        os.write(keyboard, f"Bot {TOKEN} \n".encode())
        await process.says("oauth2/authorize?client_id=4242")
        assert await process.stop() == 0
    finally:
        await process.kill()
        os.close(keyboard)
        os.close(terminal)
    (saved,) = tmp_path.rglob(".env")
    assert (saved.stat().st_mode & 0o777, TOKEN in process.log) == (0o600, False)
    async with Process(discord, tmp_path, DISCORD_TOKEN="") as again:
        await again.says("Signed in")


async def test_the_doctor_names_each_problem_and_its_remedy(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nDATABSE_URL=x\nDATABASE_URL=sqlite:///bad.db")
    (tmp_path / ".env").chmod(0o644)
    (tmp_path / "bad.db").write_bytes(b"junk" * 999)
    discord.pages["/oauth2/applications/@me"]["interactions_endpoint_url"] = "https://example.com"
    process = Process(discord, tmp_path)
    assert await process.run("doctor") == 1
    remedies = [
        "Did you mean DATABASE_URL",
        "chmod 600",
        "restore FILE",
        "Endpoint URL",
        "registers them",
        "in no server",
    ]
    assert ([text for text in remedies if text not in process.log], TOKEN in process.log) == ([], False)


async def test_the_doctor_checks_permissions_where_campaigns_play(discord, tmp_path):
    async with Process(discord, tmp_path):
        table = await RemoteTable(discord).set_up()
    server = payloads.guild(table.guild, payloads.EVERYTHING)
    discord.pages |= {
        "/users/@me/guilds": [server],
        f"/guilds/{table.guild}": server,
        f"/guilds/{table.guild}/members/{payloads.APPLICATION}": payloads.member(payloads.APPLICATION),
        f"/guilds/{table.guild}/channels": [table.place],
    }
    process = Process(discord, tmp_path)
    table.place["permission_overwrites"][0]["deny"] = str(1 << 51)
    assert await process.run("doctor") == 1
    assert "In #table in The Server the bot lacks Pin Messages" in process.log


async def test_the_doctor_looks_in_places_that_discord_doesnt_list(discord, tmp_path):
    table = RemoteTable(discord)
    parent = payloads.channel(payloads.snowflake(), table.guild, deny=1 << 11)  # No Send Messages.
    table.place = payloads.channel(payloads.snowflake(), table.guild, parent=parent["id"])
    async with Process(discord, tmp_path):
        await table.set_up()
    server, place = payloads.guild(table.guild, payloads.EVERYTHING), f"/channels/{table.place['id']}"
    discord.pages |= {
        "/users/@me/guilds": [server],
        f"/guilds/{table.guild}": server,
        f"/guilds/{table.guild}/members/{payloads.APPLICATION}": payloads.member(payloads.APPLICATION),
        f"/guilds/{table.guild}/channels": [parent],
        place: table.place,
    }
    process = Process(discord, tmp_path)
    assert await process.run("doctor") == 0, process.log
    assert ('turn off "Public Bot"' in process.log, "PRIVACY_URL is not set" in process.log) == (True, True)

    async def names(words):
        assert (await process.run("doctor"), words in process.log) == (1, True), process.log

    discord.fail(f"GET {place}", status=403, code=50001)
    await names("a channel or thread that the bot can't see")
    parent["permission_overwrites"][0]["deny"] = str(1 << 38)
    await names("In the thread “table” in The Server the bot lacks Send Messages in Threads.")
    table.place["thread_metadata"]["locked"] = True
    await names("which is locked")


@pytest.mark.parametrize(("code", "words"), [(4004, "it has been reset"), (4011, "Raise SHARD_COUNT")])
async def test_a_setting_that_discord_stops_taking_is_named(discord, tmp_path, code, words):
    async with Process(discord, tmp_path) as process:
        # A close that crosses a heartbeat can reach the bot with no code. It resumes, and is refused again.
        for _ in range(60):
            await discord.gateway.sessions[0].socket.close(code=code)
            with suppress(TimeoutError):
                await asyncio.wait_for(process.child.wait(), 1)
                break
        assert process.child.returncode == 2
    assert (words in process.log, "connection" in process.log, "Traceback" in process.log) == (
        True,
        False,
        False,
    )


async def test_a_second_bot_on_one_file_refuses_until_the_first_is_dead(discord, tmp_path):
    second = Process(discord, tmp_path)
    async with Process(discord, tmp_path):
        assert (await second.run(), "already running" in second.log) == (1, True)
        table = await RemoteTable(discord).set_up()
    async with second:
        assert "Ange" in text_of(await table.say(ANGE, "sheet"))


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [
        ((4, [0, 1]), (4, [2, 3]), False),
        ((4, [0, 1]), (4, [1, 2]), True),
        ((4, [3]), (None, None), True),
        ((4, None), (4, [2]), True),
        ((2, [0]), (4, [1, 3]), False),
        ((2, [0]), (4, [2]), True),
        ((2, [0]), (3, [1]), True),
    ],
)
def test_only_shards_that_share_a_server_are_refused(address, first, second, overlap):
    one, other = (
        HostSettings("", address, shard_count=count, shard_ids=ids) for count, ids in (first, second)
    )
    refused = pytest.raises(StoreError, match="already running") if overlap else nullcontext()
    with shards.claimed(one), refused, shards.claimed(other):
        pass
    with shards.claimed(other):
        pass
