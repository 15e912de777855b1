"""What a GM and three players run into over a campaign of drawn missions."""

from tests.bot.cast.test_people import look_up


async def begin(room):
    return await room.gm.press(await room.gm.say("mission start"), "Use it")


async def test_a_mission_drawn_before_anyone_joined_still_has_its_side_order(room):
    await room.gm.say("campaign start", game="in-love-and-war")
    card = await room.gm.say("mission start")
    assert "Side order: drawn when you use this" in card
    await room.ann.say("character create", name="Ange", stats="2 1 1")
    assert "Ange" in await room.ann.press(await room.gm.press(card, "Use it"), "Is it me?")


async def test_a_line_added_after_a_draw_stops_that_part_being_used_or_shown(spies):
    card = await spies.gm.say("mission start")
    (place,) = [line.removeprefix("Place: ") for line in card.text.splitlines() if line.startswith("Place")]
    await spies.ann.say("lines add", text=place.split(",")[0])
    for label in ("Show the table", "Use it"):
        assert "touches one of the table's lines" in await spies.gm.press(card, label)
    assert not (await spies.stored()).state.mission
    await spies.gm.press(await spies.gm.press(card, "Again"), "Use it")
    assert (await spies.stored()).state.mission


async def test_a_drawn_deadline_ends_with_its_mission_and_the_gms_own_clock_stays(spies):
    gm = spies.gm
    await gm.say("clock add", name="The war", size=8)
    await begin(spies)
    before = (await spies.stored()).state
    await gm.press(await gm.say("mission end", experience=1), "Award")
    assert [clock.name for clock in (await spies.stored()).state.clocks.values()] == ["The war"]
    await gm.press(await gm.say("undo"), "Undo")
    assert (await spies.stored()).state.clocks == before.clocks


async def test_the_screen_keeps_the_twist_in_sight_and_has_every_secret_in_full(spies):
    gm, card = spies.gm, await spies.gm.say("mission start")
    kept = [line.partition(": ")[2] for line in card.text.partition("Kept from")[2].splitlines()[1:4]]
    await gm.press(card, "Use it")
    for text in ("One", "Two", "Three"):
        await spies.ann.say("note", text=text)
    screen = await gm.say("screen")
    assert "Twist" in screen
    await gm.pick(screen, "Read the secrets in full")
    assert [words in screen for words in kept] == [True] * 3
    await gm.press(await gm.say("mission end", experience=1), "Award")
    await gm.say("mission start", name="Another")
    assert "Twist" not in await gm.say("screen")


async def test_what_a_drawn_person_wants_is_kept_from_the_table(spies):
    card = await spies.gm.say("draw", table="Person")
    (wants,) = [line for line in card.text.splitlines() if line.startswith("Wants")]
    await spies.gm.press(card, "Use it")
    assert (wants in await spies.gm.say("cast"), wants in await spies.ann.say("cast")) == (True, False)


async def test_a_call_from_the_screen_takes_a_note(spies):
    await spies.gm.press(await spies.gm.pick(await spies.gm.say("screen"), "Ange"), "Call for a move")
    await spies.gm.fill(move=["escape-notice"], note="The dog has heard you")
    assert ("The dog has heard you" in spies.public()[-1], "Roll" in spies.public()[-1].buttons) == (
        True,
        True,
    )


async def test_where_rolls_wait_someone_cuts_in_afterwards_and_can_be_answered(room):
    await room.spies(spends="wait")
    await room.gm.say("gm npc", name="Xyzzy", hidden=True)
    await room.hooks("Xyzzy", "Ange", 1)
    await room.hooks("Beatrice", "Ange", 1)
    card = await room.ann.move("Escape Notice", throw=(4, 4))
    await room.bea.press(card, "Let it stand")
    assert ("Flawless" in card, card.buttons, "closes" in card) == (True, [], False)
    assert "cut in" not in await room.bea.say("pending")
    await room.gm.pick(await look_up(room.gm, "Xyzzy"), "−1 on Ange's Escape Notice")
    assert ("Shaky" in card, "Someone spends" in card) == (True, True)
    await room.bea.press(card, "+1")
    assert "Flawless" in card
    assert not any(sheet.hooks for sheet in (await room.stored()).state.characters)
    assert not any("Xyzzy" in seen for seen in room.public())


async def test_pending_has_her_relationships_and_her_loyalty_and_an_advance_warns(spies):
    gm, dot = spies.gm, spies.seat("Dot")
    await dot.press(
        await dot.say("character create", name="Dorothy", playbook="Knife"), "Lies +0, Clues +1, Weapons +3"
    )
    await dot.press(dot.messages[-1], "Velvet Glove")
    await spies.gm.say("gm xp", character="Dorothy", by=3)
    await gm.say("mission start", name="Opera")
    await gm.press(await gm.say("mission end", experience=1), "Award")
    pending = await dot.say("pending")
    assert ("2 relationships to settle" in pending, "about a loyalty" in pending) == (True, True)
    assert "Dorothy" not in await spies.ann.say("pending")
    await dot.press(await dot.press(await dot.press(pending, "My loyalty"), "First"), "Yes")
    assert "loyalty" not in await dot.say("pending")
    assert "shows the others" in await dot.say("advance")


async def test_a_question_in_a_deleted_private_thread_is_answered_from_pending(spies):
    thread = spies.private_thread("alley", spies.ann, spies.bea)
    await spies.ann.at(thread).move("Flirt", "Beatrice", throw=(3, 3), note="xyzzy")
    spies.env.backend.delete_channel(thread.id)
    await spies.env.settle()
    assert "Flirt" not in await spies.cho.say("pending")
    pending = await spies.bea.say("pending")
    assert "over now" in await spies.cho.forge(spies.public()[-1], pending.id_of("Answer here"))
    await spies.bea.press(await spies.bea.press(pending, "Answer here"), "Both")
    state = (await spies.stored()).state
    assert (state.open, list(state.characters[1].hooks.values())) == ((), [1])
    assert not any("Flirt" in seen.text.partition("Make")[0] for seen in spies.public()[4:])
    assert "Flirt" not in await spies.cho.say("log")


async def test_drawn_missions_are_recapped_and_renamed_like_any_other(spies):
    gm, names = spies.gm, []
    for _ in range(3):
        if names:
            await gm.press(await gm.say("mission end", experience=1), "Award")
        await begin(spies)
        names.append((await spies.stored()).state.mission)
    recap = await spies.ann.say("recap", mission=names[1])
    assert ([name in recap for name in names], "Objective" in recap) == ([False, True, False], True)
    await gm.say("mission rename", name="Nightjar")
    assert (await spies.stored()).state.mission == "Nightjar"
    assert (await spies.ann.suggestions("recap", "mission"))[:3] == ["Nightjar", names[1], names[0]]
