"""Cards, /help and /rules say what a table needs, once, in plain words."""

import re
from pathlib import Path

import pytest

from bot.campaign import Campaign, Settings
from bot.cards.reference import rules
from bot.cards.setup.help import PAGES, help_card
from bot.host.authoring import game_called
from engine import Actor, State
from tests.kit.table import PACTS, SPIES

GAMES = [SPIES, PACTS, *(game_called(str(p)) for p in Path(__file__).parents[3].glob("docs/games/*.toml"))]
WAYS = b"""
[moves.grit]
name = "Grit"
changes = [
  { modifier = 1, when = "cross" }, { modifier = 2, when = "angry" }, { modifier = 3, when = "livid" },
]
"""
PORTRAIT = "https://example.com/ange.png"


def words_of(card):
    return [*card.body, *(line for field in card.fields for line in field.lines)]


def table_of(game):
    return Campaign(1, 1, "Test", game, Settings(("gm",)), State())


async def test_a_portrait_is_on_its_characters_moves_and_nobody_elses(spies):
    await spies.ann.say("character edit")
    await spies.ann.fill(
        **{key: value or "" for key, value in spies.ann.form.items()} | {"portrait": PORTRAIT}
    )
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 4))
    assert card.stored.embeds[0]["thumbnail"]["url"] == PORTRAIT
    await spies.bea.press(card, "Both")
    assert card.stored.embeds[0]["thumbnail"]["url"] == PORTRAIT
    assert "thumbnail" not in (await spies.bea.move("Flirt", "Ange", throw=(1, 1))).stored.embeds[0]


async def test_a_bribe_counts_the_hooks_that_it_left(spies):
    await spies.hooks("Ange", "Beatrice", 3)
    card = await spies.ann.say("bribe", target="Beatrice", request="Lose the file")
    assert "Ange spends a Hook in Beatrice (2 left)" in card
    await spies.hooks("Ange", "Beatrice", 2)
    await spies.bea.press(card, "Refuse")
    assert "(2 left)" in card


async def test_dice_are_named_unless_they_are_2d6(pacts):
    assert "🎲 2d10: 3 + 4 · Leather +2 = 9" in await pacts.ann.move("Charge In", throw=(3, 4))


async def crisis(spies):
    await spies.gm.say("gm pain", character="Ange", by=5)
    return await spies.gm.say("scene end")


async def test_a_crisis_offers_only_helpers_who_add_something(spies):
    await spies.hooks("Ange", "Chise", 2)
    offered = ["Lies +2", "Clues +1", "Weapons +1", "Helped by Chise +2"]
    assert (await crisis(spies)).buttons == (await spies.ann.move("Bleeding Out")).buttons[:4] == offered
    assert "Beatrice" not in str(spies.ann.messages)
    assert "helped by Beatrice" in await spies.ann.move("Bleeding Out", "Beatrice", throw=(6, 6))


async def test_neither_a_crisis_nor_its_roll_is_a_wall_of_buttons(spies):
    await spies.seat("Dot").say("character create", name="Dorothy", stats="2 2 0")
    for other in ("Beatrice", "Chise", "Dorothy"):
        await spies.hooks("Ange", other, 1)
        await spies.hooks(other, "Ange", 1)
    await spies.gm.say("homebrew import", file=("m.toml", WAYS))
    await spies.ann.say("homebrew learn", name="Grit")
    card = await crisis(spies)
    assert card.buttons == ["Lies +2", "Clues +1", "Weapons +1", "With a helper…"]
    spies.dice.load(2, 2)
    roll = await spies.ann.press(card, "Lies +2")
    assert (len(roll.buttons) <= 4, roll.options) == (True, ["Grit +1", "Grit +2", "Grit +3"])
    await spies.ann.pick(roll, "Grit +1")
    assert "Shaky" in roll


async def test_a_crisis_is_listed_once_wherever_it_stands(spies):
    async def listings():
        cards = [await spies.gm.say(command) for command in ("pending", "board", "screen", "recap")]
        cards += [await spies.ann.say(command) for command in ("pending", "sheet")]
        lists = [each for card in cards for each in (card.text.splitlines(), card.options)]
        return max(sum(bool(re.search("Crisis|Bleeding Out", line)) for line in each) for each in lists)

    await spies.hooks("Beatrice", "Ange", 1)
    await spies.gm.say("gm pain", character="Ange", by=5)
    assert await listings() == 1
    card = await spies.gm.say("scene end")
    assert [each for each in spies.gm.messages if "Crisis" in each] == spies.gm.messages[-1:]
    assert await listings() == 1
    spies.dice.load(2, 2)
    await spies.ann.press(card, "Lies +2")
    assert await listings() == 1


@pytest.mark.parametrize(
    ("game", "first"),
    [
        (SPIES, ["/screen", "/draw", "/scene end"]),
        (SPIES.official(), ["/screen", "/scene end"]),
        (PACTS, ["/screen", "/draw", "/fight start", "/gm level"]),
        (PACTS.official(), ["/screen", "/fight start"]),
    ],
)
def test_help_opens_with_a_players_five_things_and_what_this_games_gm_needs(game, first):
    def commands(lines):
        return re.findall("`(.+?)`", " ".join(lines))

    gm = Actor("gm", gm=True)
    card = help_card(table_of(game), gm)
    assert commands(card.body) == ["/sheet", "/move", "/pending", "/rules", "/x-card"]
    assert commands(card.fields[0].lines) == first
    every = [name for page in PAGES for name in commands(words_of(help_card(table_of(game), gm, page)))]
    assert {"/draw", "/gm level", "/fight start"} & set(every) <= set(first)
    assert not help_card(table_of(game), Actor("ann")).fields[0].lines


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_page_of_rules_is_in_sentences(game):
    stiff = re.compile(r"Roller|Owner|Target|\ue000|[Yy]ou('s| has| gains| picks)\b")
    for key in rules.topics(game):
        for line in words_of(rules.topic_card(table_of(game), key)):
            assert not stiff.search(line), line
            assert not line[:1].islower(), line


def test_rules_leave_out_an_unofficial_topic_where_that_is_hidden():
    assert ["#loyalty" in rules.topics(game) for game in (SPIES, SPIES.official())] == [True, False]
