from bot.commands.story import recap


async def undo(seat):
    return await seat.press(await seat.say("undo"), "Undo")


async def test_undo_shows_the_change_first_then_brings_the_card_back_in_line(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.bea.press(card, "Both")
    preview = await spies.bea.say("undo")
    assert (preview.private, "Hooks in Ange 0 → 1" in preview, "Bea ·" in preview) == (True, True, True)
    notice = await spies.bea.press(preview, "Undo")
    assert (notice.private, "Hooks in Ange 1 → 0" in notice) == (False, True)
    assert "Waiting for" in card
    await spies.bea.press(card, "An offer")
    log = await spies.ann.say("log")
    assert ("Undone:" in log, "later undone" in log) == (True, True)


async def test_an_undone_roll_says_so_and_its_buttons_are_dead(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    both = card.id_of("Both")
    await undo(spies.gm)
    assert ("undone" in card, card.controls) == (True, [])
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    assert "already over" in await spies.bea.forge(card, both)
    assert "undone" in card


async def test_without_a_gm_nobody_gets_a_second_throw(spies):
    await spies.ann.move("Escape Notice", throw=(1, 1))
    button = (await spies.gm.say("undo")).id_of("Undo")
    own = await spies.ann.say("undo")
    assert ("Only a GM can undo a roll" in own, own.buttons) == (True, [])
    assert "Only a GM" in await spies.ann.forge(own, button)
    assert "isn't yours" in await spies.bea.say("undo")


async def test_undo_refuses_once_play_has_moved_on(spies):
    await spies.gm.say("gm heat", character="Ange")
    preview = await spies.gm.say("undo")
    await spies.bea.move("Escape Notice", throw=(1, 1))
    before = await spies.stored()
    assert "moved on" in await spies.gm.press(preview, "Undo")
    assert await spies.stored() == before


async def test_undo_takes_back_a_crisis_bust_and_then_the_scenes_end(spies):
    flirt = await spies.bea.move("Flirt", "Ange", throw=(3, 3))
    await spies.gm.say("gm pain", character="Ange", by=5)
    crisis = await spies.gm.say("scene end")
    before = (await spies.stored()).state
    spies.dice.load(1, 1)
    death = await spies.ann.press(crisis, "Lies +2")
    assert flirt.controls == []
    await undo(spies.gm)
    assert (await spies.stored()).state == before
    assert ("undone" in death, "Both" in flirt.buttons, "Lies +2" in crisis.buttons) == (True, True, True)
    await undo(spies.gm)
    assert ("Due when the scene ends" in crisis, crisis.controls) == (True, [])


async def test_undo_goes_back_fifty_changes_and_leaves_settings_alone(spies):
    for _ in range(55):
        await spies.gm.say("gm xp", character="Ange", by=1)
    await spies.gm.say("campaign settings", pace="post")
    for _ in range(50):
        await undo(spies.gm)
    assert "nothing left to undo" in await spies.gm.say("undo")
    campaign = await spies.stored()
    assert (campaign.state.characters[0].experience, campaign.settings.style.pace) == (5, "post")


async def test_the_log_pages_and_traces_each_number(spies):
    for n in range(1, 21):
        await spies.gm.say("gm xp", character="Ange", by=1, reason=f"reason {n}.")
        await spies.gm.say("gm xp", character="Chise", by=1)
    page = await spies.bea.say("log", character="Ange")
    newest = text = page.text
    while "Older" in page.buttons:
        await spies.bea.press(page, "Older")
        text += page.text
    assert [text.count(f"reason {n}.\nAnge: Experience {n - 1} → {n}") for n in range(1, 21)] == [1] * 20
    assert ("Ange joins: Lies +2" in text, "Chise" in text) == (True, False)
    while "Newer" in page.buttons:
        await spies.bea.press(page, "Newer")
    assert page.text == newest


async def test_the_recap_tells_the_mission(spies):
    await spies.ann.move("Resort to Violence", throw=(6, 6), note="before it all")
    await spies.gm.say("mission start", name="The Opera")
    await spies.gm.say("scene end", next="The foyer")
    await spies.bea.press(await spies.ann.move("Flirt", "Beatrice", throw=(3, 3), note="A dance?"), "Both")
    await spies.gm.say("gm heat", character="Chise", reason="a slip")
    await undo(spies.gm)
    await spies.gm.press(await spies.gm.say("mission end", experience=2), "Award")
    recap = (await spies.cho.download("recap")).decode()
    story = [
        "# Cold Hearts: The Opera",
        "## Scene 2: The foyer",
        "> A dance?",
        "picks “A Hook each way”",
        "Shaky (8)",
    ]
    places = [
        recap.index(text) for text in [*story, "is over", "## How everyone ended up", "Hooks in: Beatrice 1"]
    ]
    assert places == sorted(places)
    assert ("before it all" in recap, "a slip" in recap) == (False, False)


async def test_without_missions_the_recap_tells_the_last_sitting(pacts):
    await pacts.ann.move("Charge In", throw=(1, 1), note="last week")
    pacts.now += 7 * 86400
    await pacts.ann.move("Charge In", throw=(1, 1), note="tonight")
    recap = (await pacts.ann.download("recap")).decode()
    assert ("last week" in recap, "tonight" in recap) == (False, True)


async def test_odds_count_hooks_and_bonuses(spies):
    await spies.hooks("Ange", "Beatrice", 1)
    await spies.ann.move("Escape Notice", throw=(6, 6))
    card = await spies.ann.say("odds", move="Open Up", target="Beatrice")
    assert "Hooks +1\nBust 10/36 (27.8%)\nShaky 16/36 (44.4%)" in card
    assert "Hooks +1, Cover +1\nBust 6/36" in card
    assert "Flirt\nLies +2\nBust 6/36 · Shaky 15/36 · Flawless 15/36" in await spies.ann.say("odds")


async def test_an_undo_tells_each_number_once(spies):
    await spies.ann.move("Escape Notice", throw=(2, 2))
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    notice = spies.public()[-1]
    assert ("Escape Notice" in notice, "Heat 1 → 0" in notice, "Heat 0 → 1" in notice) == (True, True, False)


async def test_a_long_recap_is_told_in_order_and_says_if_there_has_been_no_mission(spies, monkeypatch):
    for n in range(7):
        await spies.gm.say("note", text=f"Note {n}.")
    whole = await spies.gm.download("recap")
    monkeypatch.setattr(recap, "_TOLD_AT_ONCE", 3)
    assert await spies.gm.download("recap") == whole
    assert whole.index(b"Note 0.") < whole.index(b"Note 6.")
    assert "There is no mission to tell of yet" in await spies.gm.say("recap", span="mission")


async def test_an_undone_tick_says_where_the_clock_stands_to_those_who_may_see_it(spies):
    for name, hidden in (("Alarm", False), ("Coup", True)):
        await spies.gm.say("clock add", name=name, size=4, hidden=hidden)
        await spies.gm.say("clock tick", name=name)
        assert f"{name} ○○○○ 0/4" in await undo(spies.gm)
    assert "Coup" not in await spies.ann.say("log")
    assert [card for card in spies.public() if "Coup" in card] == []


async def test_a_targets_log_has_the_spend_that_changed_a_move_at_her(spies):
    await spies.hooks("Chise", "Ange", 1)
    await spies.cho.press(await spies.ann.move("Flirt", "Beatrice", throw=(3, 4)), "+1")
    assert "settles at 10: Flawless" in await spies.bea.say("log", character="Beatrice")
