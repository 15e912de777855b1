"""What a new table reads on its first evening."""


async def test_the_first_card_leads_to_the_sheet_and_the_screen(room):
    card = await room.gm.say("campaign start", game="sealed-pacts")
    assert "/sheet" in card
    assert "/screen" in card


async def test_a_sheet_redrawn_after_a_move_is_still_the_one_that_she_plays(spies):
    sheet = await spies.ann.sheet()
    await spies.ann.pick(sheet, "Escape Notice (Lies +2)")
    assert "Play as Ange" not in sheet.options
    assert "Write a Special Move" in sheet.options


async def test_an_enemy_enters_once_and_the_recap_lists_no_full_bars(pacts):
    await pacts.gm.say("fight start")
    await pacts.gm.say("fight enemy", name="Moth", hp=5)
    log = await pacts.gm.say("log")
    assert "Moth enters the fight" in log
    assert "Moth joins" not in log
    assert b"10/10" not in await pacts.ann.download("recap")


async def test_hidden_classifications_are_not_named_in_the_rules(spies):
    assert "Old Hand" in await spies.ann.say("rules", topic="Our Classifications")
    await spies.gm.say("campaign settings", unofficial=False)
    assert "Old Hand" not in await spies.ann.say("rules", topic="Classifications")


async def test_an_episode_is_over_in_the_recap_once_its_session_ends(pacts):
    await pacts.gm.press(await pacts.gm.press(pacts.public()[0], "Draw an episode"), "Use it")
    await pacts.gm.say("scene end")
    assert "· under way" in await pacts.ann.say("recap")
    await pacts.gm.say("scene end", last=True)
    assert "· over" in await pacts.ann.say("recap")


async def test_a_recovery_asks_for_the_ally(pacts):
    await pacts.gm.say("gm condition", character="Mira", condition="Hopeless")
    assert "Who helps you through it?" in await pacts.ann.say("recover", condition="Hopeless")
