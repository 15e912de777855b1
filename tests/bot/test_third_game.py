from pathlib import Path

import pytest

from engine import load_game


@pytest.fixture
def games():
    game = load_game((Path(__file__).parents[1] / "fixtures/lighthouse.toml").read_bytes())
    return {game.id: game}


async def test_a_game_that_is_only_data_plays_through_the_bot(room):
    gm, ann = room.gm, room.ann
    assert (await gm.say("campaign start", game="the last")).buttons == ["Make a keeper"]
    await ann.press(await ann.say("character create", name="Ida"), "Nerve +3, Craft +1")

    card = await ann.move("Trim", throw=(1, 2, 3))
    await ann.press(card, "Go outside (condition: Soaked)")
    card = await ann.move("Trim", throw=(4, 4, 5))
    assert "4 + 4 + 5 · Craft +1 · Soaked −1 = 13" in card
    await ann.press(card, "Wait in the dark (Dread +2)")
    assert "Dread ●● 2/2 · Crisis due" in await ann.sheet()

    crisis = await gm.say("scene end")
    room.dice.load(8, 8, 8)
    assert "Dread 2 → 0" in await ann.press(crisis, "Roll it")
    assert "Dread 0 → 1" in await gm.say("gm track", character="Ida", track="dread")
    assert "/512" in await ann.say("odds")
