"""/rules, /help and /odds: what they say, and that a phone can show it."""

import pytest

from tests.kit.browser import CHROMIUM, PHONE, visit

BARS = 190  # Above and below a channel's messages.
LIBRARY = b"""
[tracks.favours]
name = "Favours"
top = 3
start = 1
resets = "mission"

[bonuses.edge]
name = "Edge"
lasts = "mission"
automatic = true

[playbooks.fixer]
name = "Fixer"
about = "knows someone"
moves = ["call-it-in"]

[moves.call-it-in]
name = "Call It In"
unofficial = true
needs = [{ track = "heat", least = 1 }]
cost = [{ track = "favours", by = -1 }]
once = "scene"
then = [
  { if = { track = "heat", least = 4 }, then = [{ track = "heat", by = -2 }], else = [{ experience = 1 }] },
  { bonus = "edge" },
]

[moves.cold-eye]
name = "Cold Eye"
changes = [
  { move = "resort-to-violence", roll = "clues" },
  { move = "flirt", modifier = 1, when = "you have met her before" },
  { move = "read-her", band = "flawless", then = [{ hooks = 1 }] },
  { whose = "others", stat = "lies", advantage = 1, cost = [{ track = "favours", by = -1 }] },
]
reacts = [{ on = "hook-given", once = "mission", then = [{ experience = 1 }] }]
"""


@pytest.fixture
async def brewed(spies):
    assert "Imported" in await spies.gm.say("homebrew import", file=("m.toml", LIBRARY))
    return spies


async def rule(seat, topic):
    return await seat.every_page(await seat.say("rules", topic=topic))


async def test_a_move_is_explained_with_its_terms_changes_and_reactions(brewed):
    text = await rule(brewed.ann, "Call It In")
    assert "Call It In (unofficial)" in text
    assert (
        "once a scene, and only if your Heat is 1 or more. As its cost, you spend 1 of your Favours." in text
    )
    assert "If your Heat is 4 or more: you lose 2 Heat. Otherwise: you gain 1 Experience." in text
    text = await rule(brewed.ann, "Cold Eye")
    for sentence in (
        "When you roll Resort to Violence, you use Clues instead, if that is better.",
        "When you roll Flirt and you have met her before, you may take +1.",
        "When you roll Read Her and the result is a Flawless, you gain 1 Hook in the target.",
        "When someone else rolls with Lies, you may give the roll advantage. As its cost, you spend 1 of",
        "Once a mission, when a spy gains a Hook in you, you gain 1 Experience.",
    ):
        assert sentence in text


async def test_every_word_on_a_spys_sheet_or_card_can_be_looked_up(brewed):
    answers = {
        "heat": "At 5 it brings a Crisis: Exposed And Pursued.",
        "Lies": "Added to Escape Notice, Flirt and Light Fingers (unofficial).",
        "Cover": "It ends after 1 use, or with the scene.",
        "crisis": "A Peril at 5 brings its Crisis",
        "Mole": "A Classification: a double agent.",
        "mission": "earns 1, 2 or 3 Experience",
        "assets": "Lies, Clues and Weapons",
        "shaky": "A roll of 7–9.",
        "hook": "leverage over another spy",
        "Not this": "calls the whole move off",
        "advance": "Five buy an Advance",
        "favours": "It goes back to 1 with each mission.",
        "edge": "It applies by itself, for +1 on any roll.",
        "fixer": "It comes with Call It In (unofficial).",
    }
    for word, answer in answers.items():
        assert answer in await rule(brewed.ann, word), word


async def test_the_list_opens_any_move_or_rule(brewed):
    index = await brewed.ann.say("rules")
    assert "(unofficial)\nCall It In" in await brewed.ann.every_page(index)
    assert "Roll with Lies." in await brewed.ann.pick(index, "Flirt")
    assert "wounds" in await brewed.ann.pick(index, "Pain")


async def whole_help(seat):
    card = await seat.say("help")
    text = card.text
    for label in card.buttons:
        if not label.startswith("Make a"):
            text += "\n" + await seat.every_page(await seat.press(await seat.say("help"), label))
    return text


async def test_sealed_pacts_is_offered_what_works_and_no_word_of_the_spies(pacts):
    text = await whole_help(pacts.gm)
    assert all(command in text for command in ("/gm stat", "/gm combat", "/recover", "/privacy", "/clock"))
    assert not any(command in text for command in ("/gm xp", "/gm heat", "/map"))
    assert "/gm" not in await whole_help(pacts.ann)
    for word in ("Deathbells", "Leather", "critical", "villain", "Hopeless", "tag", "pact move"):
        found = await rule(pacts.ann, word)
        assert "can't tell" not in found
        text += found
    text += (await pacts.gm.say("campaign info")).text
    assert not any(word in text for word in ("Hook", "Experience", "Crisis", " mission", "bribe", "spy"))


async def test_help_tells_how_this_table_spends_hooks(spies):
    assert "cut in with +1 or −1" in await whole_help(spies.ann)
    assert "Hook spends: interrupt" in await spies.gm.say("campaign info")
    await spies.gm.say("campaign settings", spends="wait")
    assert "Let it stand" in await whole_help(spies.ann)
    assert "Set spends to interrupt" in await whole_help(spies.gm)


async def test_making_a_spy_offers_the_tables_playbooks_and_says_what_stats_are_for(brewed):
    gm = brewed.gm
    await gm.press(await gm.say("help"), "Make a spy")
    card = await gm.fill(name="Dorothy")
    assert card.buttons[-3:] == ["Architect (unofficial)", "Fixer", "Another…"]
    card = await gm.press(await gm.press(card, "Another…"), "Decide later")
    assert "Lies is masks and cover stories" in card
    await gm.pick(card, "Lies +2, Clues +1, Weapons +1")
    assert (await brewed.stored()).state.characters[-1].playbook == ""


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
@pytest.mark.parametrize("game", ["spies", pytest.param("pacts", marks=pytest.mark.long)])
async def test_each_look_up_fits_a_phone_with_its_controls(room, game):
    await getattr(room, game)()
    seat, moves = room.ann, (await room.stored()).game.moves.values()
    cards = [await seat.say(command) for command in ("help", "rules", "odds")]
    cards += [await seat.say("rules", topic=move.name) for move in moves]
    async with (
        room.env.preview(seat.channel, viewers=[seat.member], layout="channel") as preview,
        visit(preview.url, PHONE) as visitor,
    ):
        for card in cards:
            box = await visitor.page.locator(f'.channel-message[data-message-id="{card.id}"]').bounding_box()
            assert box["height"] <= PHONE["height"] - BARS, card
