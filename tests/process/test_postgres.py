import asyncio

from tests.kit.audit import audit
from tests.kit.databases import cut_connections
from tests.kit.process import Process
from tests.kit.remote import ANGE, GM, RemoteTable, eventually, text_of


async def test_two_processes_start_at_once_and_share_one_database(discord, postgres_url, tmp_path):
    pair = [
        Process(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(n))
        for n in (0, 1)
    ]
    try:
        await asyncio.gather(*(process.start() for process in pair))
        tables = [await RemoteTable(discord, guild=(100 + n) << 22).set_up() for n in (0, 1)]
        boards = [await table.say(GM, "board") for table in tables]
        await eventually(lambda: all(board["pinned"] for board in boards))
        for table in tables:
            await table.say(GM, "campaign settings", own_dice=True, remind_after="1s")
            await table.say(ANGE, "move", name="Flirt", target="Beatrice", dice="3 3")
        await eventually(lambda: all("waits for Beatrice" in text_of(board) for board in boards))
        assert sum(request.startswith("PATCH /channels") for request in discord.requests) == 2

        # Both look for due reminders as soon as they are ready.
        assert [await process.stop() for process in pair] == [0, 0]
        await asyncio.gather(*(process.start() for process in pair))
        await eventually(lambda: sum("still waits" in text_of(m) for m in discord.messages.values()) >= 2)

        # As in a redeploy, when the old process and the new both serve one campaign.
        discord.gateway.dispatch = lambda _, name, data: discord.gateway.sessions[
            int(data["id"]) % 2
        ].dispatch(name, data)
        raises = [await tables[0].command(GM, "gm xp", character="Ange", by=1) for _ in range(40)]
        await eventually(lambda: all(any("→" in text_of(m) for m in e.messages) for e in raises))
        assert [await process.stop() for process in pair] == [0, 0]
    finally:
        await asyncio.gather(*(process.kill() for process in pair))

    campaigns, _ = await audit(postgres_url)
    assert [campaign.state.characters[0].experience for campaign in campaigns] == [40, 0]
    reminded = [m["channel_id"] for m in discord.messages.values() if "still waits" in text_of(m)]
    assert sorted(reminded) == [table.place["id"] for table in tables]
    assert sum(request.startswith("PUT /applications") for request in discord.requests) == 1


async def test_lost_connections_cost_no_action_and_double_none(discord, postgres_url, tmp_path):
    async with Process(discord, tmp_path, DATABASE_URL=postgres_url) as bot:
        table = await RemoteTable(discord).set_up()
        await asyncio.to_thread(cut_connections, postgres_url)
        assert "Experience 0 → 1" in text_of(await table.say(GM, "gm xp", character="Ange", by=1))

        raises = [await table.command(GM, "gm xp", character="Ange", by=1) for _ in range(60)]
        await raises[3].answered.wait()
        await asyncio.to_thread(cut_connections, postgres_url)
        outcomes = ("→", "may not have been saved")
        await eventually(
            lambda: all(any(o in text_of(m) for m in e.messages for o in outcomes) for e in raises)
        )
        (campaign,), saved = await audit(postgres_url)
        assert {e.id for e in raises if "→" in text_of(e.messages[-1])} <= saved
        assert campaign.state.characters[0].experience == 1 + len(saved & {e.id for e in raises})
        assert "Heat 0 → 1" in text_of(await table.say(GM, "gm heat", character="Ange"))
        assert "Unexpected" not in bot.log


async def test_one_process_takes_as_many_shards_as_discord_asks_for(discord, url, tmp_path):
    discord.shards = 2
    async with Process(discord, tmp_path, DATABASE_URL=url):
        await discord.gateway.connected(1)
        for guild in (100 << 22, 101 << 22):
            assert "/campaign start" in text_of(await RemoteTable(discord, guild=guild).say(GM, "help"))
