import asyncio
import random

import pytest

from tests.kit.audit import audit
from tests.kit.remote import ANGE, GM, RemoteTable, eventually, is_private, text_of
from tests.kit.seen import controls_of


@pytest.fixture
def url(either_url):
    return either_url


async def keep_playing(table, exchanges):
    while True:
        _, exchange = await table.act()
        exchanges.append(exchange)
        await exchange.answered.wait()
        table.follow(exchange)


def told(exchanges):
    """The interactions whose outcome reached the table."""
    return {
        e.id for e in exchanges if e.callback and e.callback["type"] in (4, 7) and not is_private(e.original)
    }


async def test_kill_nine_in_busy_play_loses_and_doubles_nothing(discord, bot, url, long):
    chance, exchanges = random.Random(5), []
    tables = [await RemoteTable(discord, seed).set_up() for seed in range(6)]
    for _ in range(100 if long else 3):
        players = [asyncio.create_task(keep_playing(table, exchanges)) for table in tables]
        await asyncio.sleep(chance.uniform(0.05, 0.4))
        await bot.kill()
        for player in players:
            player.cancel()
        _, saved = await audit(url)
        assert told(exchanges) <= saved

        await bot.start()
        for table in tables:
            await table.finish()
    campaigns, _ = await audit(url)
    assert len(told(exchanges)) > 10
    assert {type(item).__name__ for campaign in campaigns for item in campaign.state.open} <= {"Crisis"}


async def test_an_action_saved_but_never_shown_is_found_and_applies_once(discord, bot, table, url):
    await table.say(GM, "gm hooks", holder="Ange", target="Beatrice", by=2)
    discord.fail("POST /interactions/*", delay=1, status=500)
    lost = await table.command(ANGE, "bribe", target="Beatrice", request="Cover for me")
    await eventually(lambda: any(str(lost.id) in request for request in discord.requests))
    await bot.kill()
    await bot.start()

    del discord.exchanges[lost.payload["token"]]
    assert "done already" in text_of(await table.said(discord.deliver(lost.payload)))
    pending = await table.command(GM, "pending")
    (card,) = await eventually(lambda: pending.followups)
    assert [control["label"] for control in controls_of(card)] == ["Accept", "Refuse", "Withdraw"]
    (campaign,), _ = await audit(url)
    assert list(campaign.state.characters[0].hooks.values()) == [1]


async def test_sigterm_finishes_what_is_in_flight_and_exits_zero(discord, bot, table, url):
    board = await table.say(GM, "board")
    await eventually(lambda: board["pinned"])
    discord.fail("POST /interactions/*", delay=0.7, times=3)
    raises = [await table.command(GM, "gm heat", character="Ange") for _ in range(3)]
    await eventually(lambda: discord.faults[0].times <= 0)
    assert await bot.stop() == 0
    assert told(raises) == {exchange.id for exchange in raises} <= (await audit(url))[1]
    assert "3/5" in text_of(board)
