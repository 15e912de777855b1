import os

import pytest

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
    assert await process.run("doctor") == 0, process.log
    table.place["permission_overwrites"][0]["deny"] = str(1 << 51)
    assert await process.run("doctor") == 1
    assert "In #table in The Server the bot lacks Pin Messages" in process.log
