import re
from pathlib import Path

import pytest

from engine import load_game
from tests.kit.games.third_games import KITCHEN_FILE, UNDERSTUDIES_FILE

OTHER_GAMES = (
    r"(?i)\b(hooks?(?! & Pacts)|experience|cris[ie]s|missions?|bribes?|villains?|perils?|sp(?:y|ies))\b"
)


@pytest.fixture
def games():
    game = load_game((Path(__file__).parents[2] / "fixtures/lighthouse.toml").read_bytes())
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


def button(card, start):
    return next(label for label in card.buttons if start in label)


def foreign_words(*shown):
    """Commands keep their names in every game."""
    text = re.sub(r"/(gm )?\w+", "", "\n".join(seen.text for seen in shown))
    return [line for line in text.splitlines() if re.search(OTHER_GAMES, line)]


async def test_an_evening_of_night_kitchen(room):
    gm, ann, bea = room.gm, room.ann, room.bea
    await gm.say("campaign start", rules=("kitchen.toml", KITCHEN_FILE))
    await ann.say("character create", name="Ida", stats="2 1 -1")
    await bea.press(await bea.say("character create", name="Kit", playbook="Host"), "Mise en Place")

    burnt = await ann.move("Cook a Memory", throw=(1, 1))
    assert ("Seasoning 0 → 1" in burnt, "Warmth 4 → 3" in burnt) == (True, True)
    helped = await ann.move("Get Out of the Weeds", throw=(5, 5))
    await bea.press(helped, button(helped, "+1"))
    assert ("Sublime" in helped, "Stars 1 → 2" in helped) == (True, True)

    ended = await gm.say("scene end", last=True)
    asked = [seen for seen in room.public() if "What was true tonight?" in seen]
    assert len(asked) == 2
    sheet = await bea.sheet()
    assert ("Debts" in sheet, "Mise en Place" in sheet, "Prep" in sheet) == (True, True, True)
    pages = [await ann.say(command) for command in ("help", "rules", "board", "log")]
    assert foreign_words(burnt, helped, ended, sheet, *asked, *pages) == []


async def test_a_performance_of_the_understudies(room):
    gm, ann, bea = room.gm, room.ann, room.bea
    await gm.say("campaign start", rules=("understudies.toml", UNDERSTUDIES_FILE))
    await ann.say("character create", name="Ida", playbook="Old Hand")
    await bea.say("character create", name="Kit", stats="Hard Luck 2, Hero 1, Lover 0, Fool 0, Ghost -1")
    begun = await gm.say("mission start", name="Matinee")

    card = await bea.move("Hold the Stage", throw=(8,))
    await ann.press(card, button(card, "Prompt"))
    assert ("Ovation" in card, (await room.stored()).state.shared == {"ensemble": 1}) == (True, True)
    crush = await ann.move("Catch Their Eye", "Kit", throw=(19,))
    sheet = await ann.sheet()
    assert ("Haunted" in sheet, "Seen Worse" in sheet, "Crush" in sheet) == (True, True, True)
    pages = [await ann.say(command) for command in ("help", "rules", "board", "log")]
    assert foreign_words(begun, card, crush, sheet, await gm.say("mission end"), *pages) == []
