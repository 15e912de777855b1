import pytest


async def test_a_newcomer_gets_from_start_to_a_finished_move_on_what_the_bot_says(room):
    gm, ann = room.gm, room.ann
    assert "/campaign start" in await ann.say("help")
    assert await gm.suggestions("campaign start", "game") == ["In Love And War", "Sealed Pacts"]
    started = await gm.say("campaign start", game="In Love And War")

    await ann.press(started, "Make a spy")
    spreads = await ann.press(await ann.press(await ann.fill(name="Ange"), "Another…"), "Mole")
    sheet = await ann.pick(spreads, "Lies +2, Clues +1, Weapons +1")
    assert "Mole · she/her" in sheet
    assert "Lies +2 · Clues +1 · Weapons +1" in sheet
    room.dice.load(3, 3)
    card = await ann.pick(sheet, "Escape Notice (Lies +2)")
    assert card.buttons == ["Slip away (Heat +1)", "Be spotted"]
    await ann.press(card, "Slip away (Heat +1)")

    assert (card.private, "Be spotted" in card.buttons) == (False, False)
    assert "3 + 3 · Lies +2 = 8" in card
    assert "Heat 0 → 1" in card
    assert "Heat ●○○○○ 1/5" in await ann.sheet()


@pytest.mark.parametrize("spends", ["wait", "interrupt"])
async def test_a_whole_mission_with_a_restart_in_mid_move(room, spends):
    spies = await room.spies(spends=spends)
    gm, ann, bea, cho = spies.gm, spies.ann, spies.bea, spies.cho
    await gm.say("mission start", name="The Embassy Ball")

    flirt = await ann.move("flirt", "bea", throw=(3, 3), note="Care to dance?")
    assert flirt.pinged == [bea.id]
    await spies.restart()
    assert "for Beatrice to answer" in await cho.press(flirt, "Both")
    await bea.press(flirt, "Both")
    assert "Ange: Hooks in Beatrice 0 → 1" in flirt
    assert "Beatrice: Hooks in Ange 0 → 1" in flirt

    sneak = await ann.move("Escape Notice", throw=(2, 3))
    assert ("Shaky so far" in sneak) == (spends == "wait")
    assert (
        sneak.buttons
        == {
            "wait": ["−1", "Let it stand", "Skip me this scene", "Settle"],
            "interrupt": ["Slip away (Heat +1)", "Be spotted", "−1"],
        }[spends]
    )
    await spies.restart()
    await bea.press(sneak, "−1")
    assert "Bust" in sneak
    assert "Heat 0 → 1" in sneak

    bribe = await ann.say("bribe", target="Beatrice", request="Distract the Duke")
    ping = await bea.press(bribe, "Accept")
    assert (ping.pinged, str(bribe.id) in ping.source) == ([ann.id], True)
    await ann.press(bribe, "Done")

    assess = await bea.move("Assess the Situation", throw=(5, 5))
    await bea.press(assess, "Both")
    fight = await bea.move("Resort to Violence", throw=(3, 2))
    assert (fight.private, "No bonus" in fight.buttons) == (spends == "wait",) * 2
    fight = await bea.press(fight, "Answer +1")
    await bea.press(fight, "Win it (Pain +1)")

    await gm.say("gm pain", character="Chise", by=4, reason="the fall")
    assert "Pain Crisis" in await cho.move("Resort to Violence", throw=(1, 1))
    assert "Pain ●●●●● 5/5 · Crisis due" in await cho.sheet()
    crisis = await gm.say("scene end", next="The cellar")
    assert crisis.pinged == [cho.id]
    spies.dice.load(1, 2)
    death = await cho.press(crisis, "Lies +0")
    assert "Chise is retired" in death
    assert crisis.controls == []
    await cho.say("character create", name="Dorothy", stats="lies 1, clues 1, weapons 2")

    award = await gm.say("mission end", experience=3)
    await gm.pick(award, "Ange", "Beatrice")
    await gm.press(award, "Award")
    advances = await ann.say("advance")
    await ann.pick(advances, "Lies +1")

    ange, beatrice, chise, dorothy = (await spies.stored()).state.characters
    assert (ange.stats["lies"], ange.experience, ange.tracks, ange.hooks) == (3, 0, {"heat": 1}, {})
    assert (beatrice.experience, beatrice.tracks, beatrice.hooks) == (5, {"pain": 1}, {})
    assert (chise.retired, chise.experience, dorothy.experience) == (True, 1, 0)
    assert "Nothing is open" in await gm.say("pending")
    _, *cards = spies.public()  # After the one that welcomes the table.
    lasting = {"Narrate", "For the GM", "Make a spy", "More", "Open the sheet"}
    assert {label for card in cards for label in card.buttons} <= lasting
