"""The GM's screen: what it shows, and that it comes back after each task."""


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
    for forged in ("page:screen::0", f"page:dossier:{key}:0", "everyone", f"adjust:{key}::1", "add-clock:"):
        assert "Only this campaign's GMs" in await spies.ann.forge(sheet, f"{campaign.id}:{forged}")


async def test_a_player_marks_her_own_tags_in_the_open_but_not_her_perils(spies):
    await spies.gm.say("gm heat", character="Ange")
    sheet = await spies.ann.sheet()
    assert not any("Heat" in option for option in sheet.options)
    await spies.ann.pick(sheet, "Add a tag")
    await spies.ann.fill(tag="Limping")
    assert "Tags\nLimping" in sheet
    assert "Ange gains the tag “Limping”" in spies.public()[-1]
    await spies.ann.pick(sheet, "Remove tag: “Limping”")
    assert "Limping" not in sheet
    assert "Ange loses the tag" in await spies.bea.say("log")
