"""Names in other scripts, from command to card."""

import re

from bot.store.address import Address
from bot.store.maintenance.migrate import migrate
from tests.kit.room import Room


async def test_a_right_to_left_name_is_isolated_wherever_it_is_written(spies):
    dee, bea, gm = spies.seat("Dee"), spies.bea, spies.gm
    await dee.say("character create", name="נועה", stats="2 1 1")
    await spies.hooks("נועה", "Beatrice", 2)
    offer = await dee.say("bribe", target="Beatrice", request="Look away")
    written = [offer.source, *offer.buttons]
    await bea.press(offer, offer.buttons[0])
    cards = [
        await dee.move("Flirt", "Beatrice", throw=(3, 3)),
        await bea.move("Flirt"),
        await bea.say("sheet", character="Nobody"),
        await bea.say("character create", name="נועה", stats="2 1 1"),
        *[await gm.say(command) for command in ("log", "recap", "board", "pending", "undo")],
        *spies.public(),
    ]
    written += [text for card in cards for text in (card.source, *card.buttons, *card.options)]
    written += (await gm.download("recap")).decode().split("\n")
    lines = [line for text in written for line in text.split("\n") if "נועה" in line]
    assert len(lines) > 20
    assert [line for line in lines if re.search("(?<!\u2068)נועה|נועה(?!\u2069)", line)] == []


async def test_marks_tell_apart_clocks_tags_and_campaigns(either_url, tmp_path, logged_errors):
    address = Address.parse(either_url, tmp_path)
    await migrate(address)
    async with Room(address).open() as room:
        await room.spies()
        gm = room.gm
        for name in ("Thúy", "Thủy"):
            await gm.say("clock add", name=name, size=4)
            await gm.say("gm tag", character="Ange", text=name)
        assert (await gm.say("clock tick", name="thuy")).buttons == ["Thúy", "Thủy"]
        state = (await room.stored()).state
        assert [tag.text for tag in state.characters[0].tags] == ["Thúy", "Thủy"]
        await gm.say("mission start", name="Тихая гавань")
        assert "Тихая гавань · under way" in await gm.say("recap", mission="тихая")
        for name in ("Thúy", "Thủy", "Thuy"):
            await gm.say("campaign end")
            await gm.say("campaign start", game="in-love-and-war", name=name)
            assert (await room.stored()).name == name
