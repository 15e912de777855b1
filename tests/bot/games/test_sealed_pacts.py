from tests.kit.seen import rendered
from tests.kit.table import PACTS

VILLAIN_MOVES = [move.name for move in PACTS.moves.values() if move.villain]
PACT_MOVES = (
    "pact.toml",
    b"""
    [moves.starlight-ward]
    name = "Starlight Ward"
    roll = "terror"
    full = "It holds."

    [moves.twist-the-knife]
    name = "Twist the Knife"
    roll = "empathy"
    target = "character"
    villain = true
    full = [{ condition = "uncertain", who = "target" }]
    """,
)


async def test_an_arc_from_the_first_condition_to_villain_and_back(pacts):
    gm, mira, noor = pacts.gm, pacts.ann, pacts.bea
    await gm.say("homebrew import", file=PACT_MOVES)

    charge = await mira.move("Charge In", throw=(5, 4))
    await mira.pick(charge, "Take a condition", "The enemies get away")
    await pacts.restart()
    await mira.press(charge, "Hopeless")
    assert ("Mira is now Hopeless" in charge, "Waiting for" in charge) == (True, False)
    miss = await mira.move("Charge In", throw=(5, 4))
    assert ("Leather +2 · Hopeless −2 = 9" in miss, "The GM makes a move" in miss) == (True, True)

    scene = await mira.say("recover", condition="hopeless", ally="Noor")
    assert "for Mira" in await noor.press(scene, "It worked")
    await mira.press(scene, "Not yet")

    tolls = await gm.say("gm combat", character="Mira")
    await gm.pick(tolls, "Deathbells", "Taken Out")
    debt = await gm.press(tolls, "Done")
    assert debt.pinged == [mira.id]
    assert "owes a condition" in await mira.say("roll", stat="terror")
    await mira.press(debt, "Spiteful")
    await mira.press(debt, "Inadequate")
    assert "Mira is now Spiteful\nMira is now Inadequate" in debt
    assert "One more makes a villain" in await gm.say("gm condition", character="Mira")

    miracle = await mira.move("Make Miracles Happen", throw=(10, 10))
    await mira.pick(miracle, "Take a condition (turns villain!)", "You endanger someone")
    assert ("Mira becomes a villain" in miracle, "audience with Corruption's masters" in miracle) == (
        True,
        True,
    )
    assert "doomed attack" in await mira.sheet()
    assert await mira.suggestions("move", "name") == [*VILLAIN_MOVES, "Twist the Knife (Empathy −3)"]
    assert "Noor is now Uncertain" in await mira.move("Twist", "Noor", throw=(10, 10))

    await gm.say("gm redeem", character="Mira")
    scene = await noor.say("recover", condition="Uncertain", ally="Mira")
    await noor.press(scene, "It worked")
    assert [(c.conditions, c.villain) for c in (await pacts.stored()).state.characters] == [((), False)] * 2


async def test_a_condition_takes_two_once_from_a_basic_move_a_pact_move_and_a_plain_roll(pacts):
    await pacts.gm.say("homebrew import", file=PACT_MOVES)
    await pacts.ann.say("homebrew learn", name="star")
    await pacts.gm.say("gm condition", character="Mira", condition="uncertain")
    for move in ("Make Miracles Happen", "Starlight Ward"):
        assert "5 + 5 · Terror +0 · Uncertain −2 = 8" in await pacts.ann.move(move, throw=(5, 5))
    pacts.dice.load(5, 5)
    assert "5 + 5 · Terror +0 · Uncertain −2 = 8" in await pacts.ann.say("roll", stat="terror")
    assert "Terror +0 (rolls −2)" in await pacts.ann.sheet()


async def test_what_lasts_a_scene_goes_with_it(pacts):
    card = await pacts.ann.move("Charge In", throw=(9, 9))
    assert "Full, a critical" in card
    await pacts.ann.press(card, "Something that matters breaks")
    await pacts.ann.press(card, "Always a Partial this scene")
    await pacts.gm.say("gm tag", character="Mira", text="Owes the moon a favour")
    assert "No dice" in await pacts.ann.move("Charge In")
    assert "Still open" in await pacts.gm.say("scene end")
    sheet = await pacts.ann.sheet()
    assert ("always a Partial" in sheet, "Owes the moon" in sheet) == (False, True)


async def test_the_other_party_of_a_chat_is_named_in_free_text(pacts):
    await pacts.bea.press(await pacts.bea.move("Have A Chat", throw=(9, 9)), "Someone else")
    card = await pacts.bea.fill(name="the mayor")
    await pacts.bea.pick(card, "What do they need?", "Why do they care?")
    assert ("The mayor answers" in card, "Invested in the mayor" in await pacts.bea.sheet()) == (True, True)


async def test_the_other_games_commands_say_whose_they_are(pacts):
    for name, options in {
        "gm heat": {"character": "Mira"},
        "map": {},
        "mission start": {"name": "x"},
    }.items():
        assert "It is for In Love And War" in await pacts.gm.say(name, **options)
    topics = await pacts.ann.suggestions("rules", "topic")
    assert {"Charge In", "Rolling"} <= set(topics)
    for topic in topics:
        # A refusal quotes the topic too, so only a page's title will do.
        (page,) = (await pacts.ann.say("rules", topic=topic)).stored.embeds
        assert topic.removesuffix(" (unofficial)") in rendered(page["title"])
    card = await pacts.ann.say("help")
    await pacts.ann.press(card, card.buttons[0])
    assert ("/recover" in card, "Hook" in card, "Hook" in await pacts.gm.say("help")) == (True, False, False)


async def test_a_real_d10s_zero_is_ten(pacts):
    await pacts.gm.say("campaign settings", own_dice=True)
    assert "10 + 5 (real dice)" in await pacts.ann.move("Charge In", dice="0 5")
