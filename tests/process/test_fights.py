"""A fight in the real process: killed in its middle, and pressed all at once."""

import asyncio
import copy
import re

from tests.kit.audit import audit
from tests.kit.remote import ANGE, BEATRICE, GM, RemoteTable, eventually, text_of


async def test_ten_presses_at_once_and_a_kill_lose_no_harm(discord, bot, url):
    table = RemoteTable(discord)
    await table.say(GM, "campaign start", game="sealed-pacts")
    for person, name in ((ANGE, "Mira"), (BEATRICE, "Noor")):
        await table.say(person, "character create", name=name, stats="2 1 0 -1")
    await table.say(GM, "fight bars", size=100)
    card = await table.say(GM, "fight start")
    await table.command(GM, "fight enemy", name="Whale", hp=100)
    await eventually(lambda: "Whale" in text_of(discord.messages[card["id"]]))
    card = copy.deepcopy(discord.messages[card["id"]])

    async def left():
        (campaign,), _ = await audit(url)
        return [sheet.tracks.get("hp-bar", 100) for sheet in campaign.state.characters]

    presses = await asyncio.gather(*(table.click(person, card, "Strike") for person in (ANGE, BEATRICE) * 5))
    await asyncio.gather(*(press.answered.wait() for press in presses))
    told = "\n".join(text_of(press.original) for press in presses).replace("*", "")
    dealt = sum(map(int, re.findall(r"Whale: HP −(\d+)", told)))
    taken = [
        sum(int(a) - int(b) for a, b in re.findall(rf"{name}: HP (\d+) → (\d+)", told))
        for name in ("Mira", "Noor")
    ]
    assert told.count("Strike ·") == 10
    assert await left() == [100 - taken[0], 100 - taken[1], 100 - dealt]

    await bot.kill()
    await bot.start()
    await table.say(ANGE, "fight harm", target="Whale", amount="-100")
    assert await left() == [100 - taken[0], 100 - taken[1], 100]
