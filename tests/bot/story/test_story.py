"""Words, what is owed, scenes side by side, clocks, the cast and session zero."""

import pytest


async def narrate(seat, card, text):
    await seat.press(card, "Narrate")
    return await seat.fill(text=text)


async def undo(seat):
    return await seat.press(await seat.say("undo"), "Undo")


@pytest.mark.parametrize("hooks", [0, 3])
async def test_narration_joins_the_card_the_log_and_the_recap_and_can_be_corrected(spies, hooks):
    if hooks:
        await spies.hooks("Beatrice", "Ange", hooks)
    card = await spies.ann.move("Assess the Situation", note="Who has the key?", throw=(4, 4))
    count = len(spies.public())
    assert "for a GM to narrate" in await spies.cho.press(card, "Narrate")
    await narrate(spies.gm, card, "The *butler*. @everyone")
    assert ("The *butler*. @everyone" in card, card.pinged) == (True, [])
    await spies.wait(60)
    await spies.gm.press(card, "Narrate")
    assert spies.gm.form == {"text": "The *butler*. @everyone"}
    await spies.gm.fill(text="The maid.")
    recap = (await spies.cho.download("recap")).decode()
    assert ("The maid." in card, "butler" in card, len(spies.public())) == (True, False, count)
    assert ("The maid." in recap, "butler" in recap, "The maid." in await spies.cho.say("log")) == (
        True,
        False,
        True,
    )
    await undo(spies.gm)
    assert ("butler" in card, "The maid." in card) == (True, False)


async def test_words_go_with_their_result(spies):
    await spies.hooks("Beatrice", "Ange", 3)
    card = await spies.ann.move("Assess the Situation", throw=(3, 3))
    await narrate(spies.gm, card, "The maid.")
    await spies.bea.press(card, "+1")
    assert "The maid." in card
    await spies.bea.press(card, "−1")
    await spies.bea.press(card, "−1")
    await spies.ann.press(card, "No answer")
    assert ("The maid." in card, b"The maid." in await spies.ann.download("recap")) == (False, False)


async def test_two_thousand_characters_fit(pacts):
    card = await pacts.ann.move("Charge In", throw=(1, 1))
    await narrate(pacts.gm, card, "_" * 2000)
    assert (await pacts.gm.every_page(card)).count("_") == 2000
    assert (await pacts.ann.every_page(await pacts.ann.say("note", text="*" * 2000))).count("*") == 2000


async def test_a_post_is_added_to_the_story(spies):
    post = await spies.bea.member.send(spies.channel, "I leave the glove on the stair.")
    await spies.ann.member.context_menu(spies.channel, "Add to the story", post)
    assert b"**Bea**: I leave the glove on the stair." in await spies.cho.download("recap")


@pytest.mark.parametrize("ending", ["narrated", "dismissed", "scene"])
async def test_by_post_a_miss_stays_owed_and_blocks_nobody(room, ending):
    await room.pacts(pace="post")
    board = await room.gm.say("board")
    card = await room.ann.move("Charge In", throw=(1, 1))
    assert card.pinged == [room.gm.id]
    assert "Partial" in await room.ann.move("Figure It Out", throw=(6, 6))
    owed = "Mira's Charge In, Miss, is the GM's to narrate"
    assert (owed in await room.bea.say("pending"), owed in board) == (True, True)
    prompts = await room.gm.pick(await room.gm.say("pending"), "Mira: Charge In")
    if ending == "narrated":
        await narrate(room.gm, prompts, "The bridge gives way.")
        assert "The bridge gives way." in card
    elif ending == "dismissed":
        await room.gm.press(prompts, "Dismiss")
    else:
        await room.gm.say("scene end")
    assert (owed in await room.bea.say("pending"), owed in board) == (False, False)


async def test_live_nothing_is_owed_and_the_gm_can_get_prompts_and_inflict_once(pacts):
    card = await pacts.ann.move("Charge In", throw=(1, 1))
    assert "Nothing is open" in await pacts.gm.say("pending")
    assert "GMs can do that" in await pacts.ann.press(card, "For the GM")
    prompts = await pacts.gm.press(card, "For the GM")
    assert (prompts.private, prompts.text.count("•")) == (True, 3)
    assert (await pacts.gm.press(prompts, "Inflict a condition")).pinged == [pacts.ann.id]
    assert "done already" in await pacts.gm.press(prompts, "Inflict a condition")


async def test_a_scene_ends_only_what_came_from_it_and_calls_its_crises_there(spies):
    ballroom, vault = spies.thread("ballroom"), spies.thread("vault")
    await spies.gm.say("mission start", name="The Opera")
    for place, name in ((ballroom, "The ballroom"), (vault, "The vault")):
        await spies.gm.at(place).say("scene start", name=name)
    await spies.ann.at(ballroom).move("Escape Notice", throw=(6, 6))
    await spies.bea.at(vault).move("Escape Notice", throw=(6, 6))
    await spies.cho.move("Escape Notice", throw=(6, 6))
    await spies.gm.at(vault).say("gm pain", character="Beatrice", by=5)

    async def covered():
        return [sheet.name for sheet in (await spies.stored()).state.characters if sheet.bonuses]

    await spies.gm.at(ballroom).say("scene end")
    assert await covered() == ["Beatrice", "Chise"]
    await spies.gm.say("scene end")
    assert await covered() == ["Beatrice"]
    assert not any(crisis.called for crisis in (await spies.stored()).state.open)
    await spies.gm.press(await spies.gm.say("mission end", experience=1), "Award")
    assert await covered() == []
    crises = [
        [card.pinged for card in spies.public(place) if "Bleeding Out" in card]
        for place in (vault, ballroom, spies.channel)
    ]
    assert crises == [[[spies.bea.id]], [], []]


async def test_an_old_mission_end_menu_is_stale_for_a_later_mission_of_that_name(spies):
    await spies.gm.say("mission start", name="The Opera")
    old = await spies.gm.say("mission end", experience=3)
    await spies.gm.press(await spies.gm.press(await spies.gm.say("mission end"), "1 Experience"), "Award")
    await spies.gm.say("mission start", name="The Opera")
    assert "which is over" in await spies.gm.press(old, "Award")


async def test_clocks_are_on_the_board_in_the_log_undoable_and_announced_when_full(pacts):
    board = await pacts.gm.say("board")
    await pacts.gm.say("clock add", name="The ferry leaves", size=6)
    await pacts.gm.say("clock tick", name="the ferry", by=2)
    assert "The ferry leaves ●●○○○○ 2/6" in board
    full = await pacts.gm.say("clock tick", name="The ferry leaves", by=9)
    assert ("Time's up" in full, "6/6: full" in await pacts.ann.say("log")) == (True, True)
    await undo(pacts.gm)
    assert ("2/6" in board, "Undone" in full) == (True, True)
    await pacts.gm.say("clock remove", name="The ferry leaves")
    assert "ferry" not in board


async def test_someone_with_no_sheet_is_remembered_renamed_and_forgotten(pacts):
    card = await pacts.ann.move("Have A Chat", "the baker", throw=(10, 10))
    await pacts.ann.pick(card, *card.options[:2])
    assert "the baker · Mira: Invested in the baker" in await pacts.bea.say("cast")
    assert "Someone else: the baker" in await pacts.bea.suggestions("move", "target")
    await pacts.gm.say("gm cast", name="the baker", rename="Odile")
    assert "Odile · Mira: Invested in Odile" in await pacts.bea.say("cast")
    assert "Noor → Odile" in await pacts.bea.move("Charge In", "odile", throw=(1, 1))
    await pacts.gm.say("gm cast", name="Odile", forget=True)
    assert "Met along the way" not in await pacts.bea.say("cast")


async def test_the_gms_characters_share_a_line_until_one_is_marked(spies):
    board = await spies.gm.say("board")
    for name in ("Wren", "Zed"):
        await spies.gm.say("gm npc", name=name)
    assert "The GMs' characters\nWren, Zed" in board
    await spies.gm.say("gm pain", character="Zed")
    assert ("Wren, Zed" in board, "Pain 1/5" in board) == (False, True)


async def say_ties(seat, card, *words, **numbers):
    await seat.press(card, "Add mine")
    boxes = dict(zip([key for key in seat.form if key != "hooks"], words, strict=True))
    return await seat._do(seat.member.submit_modal(seat.result, boxes | numbers))


async def test_session_zero_is_one_card_and_one_undo(spies):
    card = await spies.gm.say("gm session-zero")
    count = len(spies.public())
    await say_ties(spies.ann, card, "An old flame", "Agent 9", hooks="2, 0")
    assert "as 2 numbers" in await say_ties(spies.bea, card, "A rival", "", hooks="1")
    await say_ties(spies.bea, card, "A rival", "", hooks="1 3")
    assert (
        "Beatrice: An old flame · 2 Hooks" in card,
        "Waiting for\nChise" in card,
        len(spies.public()),
    ) == (True, True, count)
    assert "for a GM" in await spies.ann.press(card, "Confirm")
    await spies.cho.press(card, "Add a line or veil")
    await spies.cho.fill(text="Spiders", kind=["veil"])
    assert "Spiders" in await spies.ann.say("lines list")

    async def hooks():
        return [sorted(sheet.hooks.values()) for sheet in (await spies.stored()).state.characters]

    assert await hooks() == [[], [], []]
    await spies.gm.press(card, "Confirm")
    assert (await hooks(), card.buttons, "Chise: Agent 9" in await spies.cho.say("cast")) == (
        [[2], [1, 3], []],
        [],
        True,
    )
    await undo(spies.gm)
    assert (await hooks(), "Confirm" in card.buttons) == ([[], [], []], True)


async def test_without_hooks_session_zero_asks_only_for_the_words(pacts):
    card = await pacts.gm.say("gm session-zero")
    await say_ties(pacts.ann, card, "My best friend")
    await pacts.gm.press(card, "Confirm")
    assert ("Hook" in card, "Noor: My best friend" in await pacts.bea.say("cast")) == (False, True)


async def test_a_gm_removes_a_character_and_can_undo_it(spies):
    await spies.hooks("Ange", "Chise", 2)
    move = await spies.ann.move("Flirt", "Chise", throw=(3, 3))
    await spies.gm.press(await spies.gm.say("gm remove", character="Chise"), "Yes, remove Chise")
    state = (await spies.stored()).state
    assert (list(state.names.values()), state.characters[0].hooks, move.buttons) == (
        ["Ange", "Beatrice"],
        {},
        [],
    )
    await undo(spies.gm)
    assert "held: Chise 2" in await spies.ann.sheet()


async def test_a_week_by_post_in_two_threads_and_a_private_one(room):
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies(pace="post")
    ballroom, vault, handler = (
        room.thread("ballroom"),
        room.thread("vault"),
        room.private_thread("handler", cho),
    )
    zero = await gm.say("gm session-zero")
    await say_ties(ann, zero, "An old flame", "A new hire", hooks="1 0")
    await say_ties(bea, zero, "The one who left", "", hooks="2 0")
    await gm.press(zero, "Confirm")
    await gm.say("mission start", name="The Embassy Ball", briefing="Steal the cipher before midnight.")
    await gm.say("clock add", name="Midnight", size=4)
    await gm.at(ballroom).say("scene start", name="The ballroom")
    await gm.at(vault).say("scene start", name="The vault")
    await room.wait(86400)
    asked = await ann.at(ballroom).move("Assess the Situation", note="Who carries the key?", throw=(4, 4))
    await cho.at(vault).move(
        "Resort to Violence", '"the night guard"', note="I go for his gun.", throw=(1, 1)
    )
    await room.wait(86400)
    assert "the GM's to narrate" in await gm.say("pending")
    await narrate(gm.at(ballroom), asked, "The ambassador's wife, on a ribbon.")
    await gm.at(vault).say("gm pain", character="Chise", by=3, reason="He fires twice")
    await cho.at(handler).move("Escape Notice", note="I copy the cipher for the other side.", throw=(1, 1))
    await room.restart()
    await room.wait(2 * 86400)
    flirt = await ann.at(ballroom).move(
        "Flirt", "Beatrice", note="One dance, for old times.", throw=(3, 4), bonus="none"
    )
    await bea.at(ballroom).press(flirt, "+1")
    await bea.at(ballroom).press(flirt, "Both")
    await narrate(bea.at(ballroom), flirt, "Come to Lisbon with me, after.")
    await cho.at(vault).say("note", text="The safe is open, and the guard is tied up.")
    await gm.say("clock tick", name="Midnight", by=3)
    await room.wait(2 * 86400)
    await bea.at(ballroom).move("Read Her", "Ange", throw=(3, 3))

    card = await bea.say("recap")
    story = (await bea.result.response.attachments[0].read()).decode()
    answers = (
        "The Embassy Ball",
        "Steal the cipher",
        "on a ribbon",
        "Come to Lisbon",
        "guard is tied up",
        "Midnight ●●●○ 3/4",
        "Pain 4/5",
        "waits for",
    )
    assert [words for words in answers if words not in card or words not in story] == []
    assert "Ange: Hooks in Beatrice +2, now 3" in card
    order = (
        "## The ballroom",
        "Who carries the key?",
        "on a ribbon",
        "Come to Lisbon",
        "## The vault",
        "I go for his gun",
        "He fires twice",
    )
    assert sorted(order, key=story.index) == list(order)
    assert ("other side" in card.text + story, story.count("One dance")) == (False, 1)
    assert not (await bea.press(card, "Post the card")).private


async def test_a_crisis_card_is_posted_again_where_it_is_asked_for(spies):
    await spies.gm.say("gm pain", character="Ange", by=5)
    await spies.gm.say("scene end")
    ann = spies.ann.at(thread := spies.thread("clinic"))
    await ann.pick(await ann.say("pending"), "Ange: Crisis")
    assert "Bleeding Out" in spies.public(thread)[-1]


async def test_removing_a_character_keeps_the_others_session_zero_and_old_cards_true(spies):
    zero = await spies.gm.say("gm session-zero")
    await say_ties(spies.ann, zero, "An old flame", "A mistake")
    flirt = await spies.ann.move("Flirt", "Chise", throw=(1, 1))
    await spies.gm.press(await spies.gm.say("gm remove", character="Chise"), "Yes, remove Chise")
    assert ("An old flame" in zero, "A mistake" in zero, "Confirm" in zero.buttons) == (True, False, True)
    assert ("Ange → Chise" in flirt, "Not this" in flirt.buttons) == (True, False)


async def test_renaming_a_stranger_spares_one_with_a_longer_name(pacts):
    for name in ("the night guard", "Someone new: guard"):
        card = await pacts.ann.move("Have A Chat", name, throw=(10, 10))
        await pacts.ann.pick(card, *card.options[:2])
    await pacts.gm.say("gm cast", name="guard", rename="Odile")
    assert "Invested in the night guard · Invested in Odile" in await pacts.ann.sheet()


async def test_the_recap_card_has_a_late_answer_to_an_early_question(spies):
    card = await spies.ann.move("Assess the Situation", throw=(4, 4))
    for number in range(6):
        await spies.bea.say("note", text=f"Line {number}")
    await narrate(spies.gm, card, "The maid.")
    assert "The maid." in await spies.cho.say("recap")


async def test_the_recap_gives_a_crisis_its_own_scene_after_its_cause(spies):
    await spies.ann.say("note", text="We go in.")
    gm = spies.gm.at(roof := spies.thread("roof"))
    await gm.say("scene start", name="On the roof")
    await gm.say("gm pain", character="Chise", by=5, reason="The fall")
    await gm.say("scene end")
    spies.dice.load(1, 1)
    await spies.cho.at(roof).press(spies.public(roof)[-1], "Lies +0")
    story = (await spies.ann.download("recap")).decode()
    assert story.index("The fall") < story.index("## Chise: Bleeding Out")
    assert "Chise's Bleeding Out: Bust\nChise is retired" in spies.ann.messages[0]


async def test_moves_are_learned_from_a_list_that_says_what_each_is(spies):
    card = await spies.ann.say("homebrew list")
    for name in ("Velvet Glove", "Glass Face"):
        menu = await spies.ann.press(card, "Learn a move")
        assert all(option["description"] for option in menu.controls[0]["options"])
        assert f"Ange learns {name}" in await spies.ann.pick(menu, f"{name} (unofficial)")
    assert "has learned 2 starting moves" in await spies.ann.press(card, "Learn a move")
