"""Counters, bonuses and standing moves on the card, the sheet and the log, and through undo and export."""

import pytest

MOVES = b"""
[tracks.favours]
name = "Favours"
top = 3
start = 1

[bonuses.edge]
name = "Edge"
lasts = "mission"
automatic = true

[moves.call-it-in]
name = "Call It In"
cost = [{ track = "favours", by = -1 }]
then = [{ bonus = "edge" }]

[moves.cold-eye]
name = "Cold Eye"
reacts = [{ on = "hook-given", then = ["{roller} makes a note of it.", { track = "favours", by = 1 }] }]
changes = [
  { move = "flirt", roll = "clues" },
  { move = "flirt", modifier = 1, when = "you have met her before" },
  { move = "flirt", whose = "against", modifier = -1 },
]

[playbooks.fixer]
name = "Fixer"
moves = ["call-it-in", "cold-eye"]
"""


@pytest.fixture
async def dot(spies):
    await spies.gm.say("homebrew import", file=("moves.toml", MOVES))
    await spies.gm.say("campaign settings", grace="1h")
    dot = spies.seat("Dot")
    await dot.say("character create", name="Dorothy", stats="1 2 1", playbook="fixer")
    return dot


def missing(card, *phrases):
    return [phrase for phrase in phrases if phrase not in card]


async def test_the_card_names_each_modifier_and_all_of_it_comes_back(spies, dot):
    assert "Favours" not in await spies.ann.sheet()
    assert missing(await dot.sheet(), "Favours ●○○ 1/3", "Call It In", "Cold Eye") == []
    assert missing(await dot.move("Call It In"), "Favours 1 → 0", "holds the Edge bonus") == []
    assert missing(await dot.whole_sheet(), "Favours ○○○ 0/3", "Edge: +1 forward (this mission)") == []
    before = (await spies.stored()).state.characters

    card = await dot.move("Flirt", "Ange", throw=(1, 2))
    assert missing(card, "Clues (Cold Eye) +2 · Edge +1 = 6", "makes a note of it", "Favours 0 → 1") == []
    assert "Cold Eye, if you have met her before" in card
    await dot.press(card, "Cold Eye +1")
    assert ("Edge +1 · Cold Eye +1 = 7" in card, "Favours" in card) == (True, False)
    assert missing(await dot.say("log"), "uses Cold Eye", "Favours 0 → 1", "Favours 1 → 0") == []
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert missing(card, "= 6", "makes a note of it", "Favours 0 → 1") == []
    await spies.ann.press(card, "Not this")
    assert (await spies.stored()).state.characters == before


async def test_a_gm_corrects_them_and_an_export_carries_them(spies, dot):
    gm = spies.gm
    assert "Favours 1 → 3" in await gm.say("gm track", character="Dorothy", track="favours", by=5)
    assert "can't go above 3" in await gm.say("gm track", character="Dorothy", track="favours")
    assert "holds the Edge bonus" in await gm.say("gm bonus", character="Dorothy", bonus="edge")
    assert "doesn't hold any bonus" in await gm.say("gm bonus", character="Ange", bonus="edge", remove=True)
    assert "GMs" in await dot.say("gm bonus", character="Dorothy", bonus="edge", remove=True)
    assert missing(await spies.ann.say("odds", move="Flirt", target="Dorothy"), "Cold Eye −1", "10/36") == []
    await dot.move("Flirt", "Ange", throw=(3, 3))
    before, file = await spies.stored(), await gm.download("campaign export")
    await gm.say("campaign end")
    await gm.say("campaign import", file=("c.json", file))
    after = await spies.stored()
    assert (after.state.characters, after.game) == (before.state.characters, before.game)
    await gm.press(await gm.say("gm cancel"), "Dorothy: Flirt → Ange")
    assert missing(await dot.sheet(), "Favours ●●● 3/3", "Edge") == []


async def test_undo_reaches_past_an_edit_to_what_its_snapshot_uses(spies, dot):
    await spies.gm.say("gm track", character="Dorothy", track="favours", by=2)
    card = await dot.move("Flirt", "Ange", throw=(2, 2))
    await dot.press(card, "Cold Eye +1")
    edit = b'[tracks.favours]\nname = "Debts"\ntop = 1\n[moves.cold-eye]\nname = "Warm Eye"\nthen = "A look."'
    await spies.gm.say("homebrew import", file=("moves.toml", edit))
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert missing(await dot.sheet(), "Debts ● 1/1", "Warm Eye") == []
    await dot.press(card, "Cold Eye +1")  # It is played as it was rolled.
    await spies.ann.press(card, "An offer")
    assert "Nothing is open" in await spies.gm.say("pending")
