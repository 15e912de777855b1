"""The GM's screen: what it shows, and that it comes back after each task."""

import pytest
from msgspec.structs import replace

from engine import Action, Actor, Refused, apply
from engine.model.actions import AdjustOwn
from engine.queries import nudges


async def test_a_sheet_is_changed_in_two_taps_and_the_table_is_told(spies):
    gm = spies.gm
    screen = await gm.say("screen")
    assert screen.private
    await gm.pick(screen, "Ange")
    await gm.pick(screen, "Heat 0 → 1")
    assert "Ange: Heat 0 → 1" in spies.public()[-1]
    assert "Heat 1 → 2" in screen.options
    assert "Heat 1 → 0" in screen.options
    await gm.pick(screen, "Change a number by more than 1")
    heat = gm.result.modal["components"][0]["component"]["options"][0]["value"]
    await gm.fill(slot=[heat], by="3")
    await gm.press(screen, "Back")
    assert "In danger\nAnge: Heat 4/5" in screen


async def test_menus_and_forms_come_back_to_the_screen(spies):
    gm = spies.gm
    screen = await gm.say("screen")
    await gm.pick(screen, "Start a mission")
    await gm.fill(name="Nightjar")
    assert "The GM's screen\nNightjar" in screen
    await gm.pick(screen, "End the mission")
    assert "What does “Nightjar” earn?" in screen
    await gm.press(screen, "Back")
    await gm.press(screen, "Undo")
    await gm.press(screen, "Undo")
    assert "The GM's screen\nScene 1" in screen
    assert "Undone" in spies.public()[-1]


async def test_only_a_gm_has_a_screen(spies):
    assert "Only this campaign's GMs" in await spies.ann.say("screen")
    sheet, campaign = await spies.ann.sheet(), await spies.stored()
    key = campaign.state.characters[0].id
    for forged in ("page:screen::0", f"page:dossier:{key}:0", "all:sheets", f"adjust:{key}::1", "add-clock:"):
        assert "Only this campaign's GMs" in await spies.ann.forge(sheet, f"{campaign.id}:{forged}")


async def test_a_player_marks_her_own_tags_in_the_open_but_not_her_perils(spies):
    await spies.gm.say("gm heat", character="Ange")
    sheet = await spies.ann.sheet()
    assert not any("Heat" in option for option in sheet.options)
    await spies.ann.pick(sheet, "Add a tag")
    await spies.ann.fill(tag="Limping")
    assert "Tags: Limping" in sheet
    assert "Ange gains the tag “Limping”" in spies.public()[-1]
    await spies.ann.pick(sheet, "Remove tag: “Limping”")
    assert "Limping" not in sheet
    assert "Ange loses the tag" in await spies.bea.say("log")


async def test_a_shared_track_is_ticked_and_moved_back(pacts):
    unused = await pacts.gm.say("screen")
    assert "Harmony" not in f"{unused!r} {await pacts.gm.say('board')!r}"
    await pacts.gm.say("homebrew learn", name="All Together Now", character="Mira")
    screen = await pacts.gm.say("screen")
    await pacts.gm.pick(screen, "Harmony 0 → 1 of 4")
    await pacts.gm.pick(screen, "Move a clock by more, or back")
    await pacts.gm.fill(clock=["harmony"], by="−1")
    assert "Harmony 1 → 0" in pacts.public()[-1]


async def test_a_crowded_table_still_fits_one_card_and_everyone_is_in_reach(spies):
    gm = spies.gm
    for number in range(26):
        await gm.say("gm npc", name=f"{number}".ljust(40, "*"), secret="_" * 600, hidden=True)
    for number in range(6):
        await gm.say("clock add", name=f"{number}".ljust(60, "*"), size=100)
    await gm.say("note", text="*" * 2000)
    screen = await gm.say("screen")
    assert ("Next page" in screen.buttons, screen.text.count("\n") < 24) == (False, True)
    await gm.pick(screen, "All of them…")
    await gm.pick(screen, "0".ljust(40, "*") + " (hidden)")
    await gm.pick(screen, "Raise something else…")
    await gm.pick(screen, f"Hooks in {'25'.ljust(40, '*')} 0 → 1")
    assert ("Hooks held: 25" in screen, "Call for a move" in screen.buttons) == (True, True)


async def test_a_games_file_says_which_tracks_a_player_marks(spies):
    campaign = await spies.stored()
    game, state = campaign.game, campaign.state
    game = replace(game, tracks=game.tracks | {"pain": replace(game.tracks["pain"], player_marks=True)})
    ways = {nudge.label: nudge.key for nudge in nudges(game, state, state.characters[0], 1, gm=True)}

    def mark(seat, label):
        deed = AdjustOwn(1, ways[label], character="Ange")
        return apply(game, state, Action("1", Actor(str(seat.id)), deed), spies.dice)[0].characters[0].tracks

    assert mark(spies.ann, "Pain 0 → 1") == {"pain": 1}
    for seat, label in (
        (spies.ann, "Heat 0 → 1"),
        (spies.ann, "Experience 0 → 1"),
        (spies.bea, "Pain 0 → 1"),
    ):
        with pytest.raises(Refused):
            mark(seat, label)
