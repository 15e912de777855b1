import asyncio

from tests.kit.audit import audit
from tests.kit.process import Process
from tests.kit.remote import ANGE, GM, RemoteTable, text_of


async def test_a_backup_taken_during_play_is_whole_and_restores(discord, either_url, tmp_path):
    host = Process(discord, tmp_path, DATABASE_URL=either_url)
    async with Process(discord, tmp_path, DATABASE_URL=either_url):
        table = await RemoteTable(discord).set_up()
        backing_up = asyncio.create_task(host.run("backup", "safe/copy.db"))
        while not backing_up.done():
            await table.play()
            await asyncio.sleep(0.01)
    assert await backing_up == 0, host.log
    assert (await host.run("backup", "safe/copy.db"), "--force" in host.log) == (2, True)
    saved = await audit(f"sqlite:///{tmp_path}/safe/copy.db")
    assert saved[0][0].revision > 4

    (tmp_path / "broken.db").write_bytes(b"junk" * 999)
    mender = Process(discord, tmp_path, DATABASE_URL="sqlite:///broken.db")
    assert await mender.run("restore", "safe/copy.db") == 0, mender.log
    assert await audit(f"sqlite:///{tmp_path}/broken.db") == saved
    assert [file.read_bytes() for file in tmp_path.glob("broken.before-restore-*.db")] == [b"junk" * 999]


async def test_a_restore_under_a_running_bot_keeps_what_it_replaced(discord, tmp_path):
    host = Process(discord, tmp_path)
    async with Process(discord, tmp_path):
        table = await RemoteTable(discord).set_up()
        assert await host.run("backup", "copy.db") == 0
        await table.say(GM, "gm heat", character="Ange")
        (tmp_path / "cut.db").write_bytes((tmp_path / "copy.db").read_bytes()[:9000])
        assert (await host.run("restore", "cut.db"), "Nothing was restored" in host.log) == (1, True)
        assert "1/5" in text_of(await table.say(ANGE, "sheet"))
        assert await host.run("restore", "copy.db") == 0
        assert "Heat 0 → 1" in text_of(await table.say(GM, "gm heat", character="Ange"))
    (kept,) = tmp_path.rglob("*.before-restore-*.db")
    assert (await audit(f"sqlite:///{kept}"))[0][0].state.characters[0].tracks == {"heat": 1}


async def test_copy_moves_everything_to_postgres_and_refuses_a_target_with_data(
    discord, postgres_url, tmp_path
):
    async with Process(discord, tmp_path, DATABASE_URL="sqlite:///bot.db"):
        table = await RemoteTable(discord).set_up()
        for _ in range(100):
            await table.play()
    host = Process(discord, tmp_path, DATABASE_URL="sqlite:///bot.db")
    assert await host.run("copy", postgres_url) == 0, host.log
    assert ("100%" in host.log, "verified" in host.log) == (True, True)
    assert await audit(postgres_url) == await audit(f"sqlite:///{tmp_path}/bot.db")
    assert (await host.run("copy", postgres_url), "already holds data" in host.log) == (1, True)
    async with Process(discord, tmp_path, DATABASE_URL=postgres_url):
        await table.finish()
        assert "latest change" in text_of(await table.say(GM, "undo"))
