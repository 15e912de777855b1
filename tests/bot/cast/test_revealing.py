"""A hidden person is met by one spy, revealed to one player, and later to all."""


async def test_a_hidden_person_is_revealed_by_steps(spies):
    gm, thread = spies.gm, spies.private_thread("handler", spies.ann)
    await gm.say("gm npc", name="Wren", hidden=True)
    await gm.say("gm heat", character="Wren", reason="xyzzy")
    before = len(spies.public())

    asked = await gm.at(thread).say("gm reveal", character="Wren")
    assert (asked.private, asked.buttons[0], asked.buttons[-1]) == (True, "Only this place", "Everyone")
    await gm.at(thread).press(asked, "Only this place")
    assert "Wren is revealed" in spies.public(thread)[-1]
    card = await spies.ann.at(thread).move("Flirt", "Wren", throw=(1, 1))
    assert (card.private, "Wren: Hooks in Ange 0 → 1" in card) == (False, True)
    assert "known to that place already" in await gm.at(thread).say(
        "gm reveal", character="Wren", to="Only this place"
    )

    assert (await gm.say("gm reveal", character="Wren", to=f"<@{spies.bea.id}>")).private
    assert "played by the GM" in await spies.bea.sheet("Wren")
    log = await spies.bea.say("log")
    assert ("Wren is revealed" in log, "xyzzy" in log, "Flirt" in log) == (True, False, False)
    assert (await spies.bea.move("Flirt", "Wren", throw=(1, 1))).private
    assert "can't tell which" in await spies.cho.sheet("Wren")
    assert "Wren" not in await spies.cho.say("log")
    assert "isn't private" in await gm.say("gm reveal", character="Wren", to="Only this place")

    asked = await gm.say("gm reveal", character="Wren", to="everyone")
    assert (asked.private, len(spies.public())) == (True, before)
    await gm.press(asked, "Yes, show everyone")
    assert "played by the GM" in await spies.cho.sheet("Wren")
    assert "xyzzy" not in await spies.cho.say("log")


async def test_a_private_place_can_be_named_from_outside_it(spies):
    thread = spies.private_thread("handler", spies.ann)
    await spies.gm.say("gm npc", name="Wren", hidden=True)
    assert "#handler" in await spies.gm.suggestions("gm reveal", "to")
    assert await spies.bea.suggestions("gm reveal", "to") == []
    assert "private places" in await spies.gm.say("gm reveal", character="Wren", to="#table")
    assert (await spies.gm.say("gm reveal", character="Wren", to="#handler")).private
    assert "Wren is revealed" in spies.public(thread)[-1]
    assert "Wren" not in await spies.bea.say("cast")


async def test_a_clock_is_not_revealed_from_a_private_thread_unasked(spies):
    gm = spies.gm.at(spies.private_thread("handler", spies.ann))
    await gm.say("clock add", name="Midnight", size=4)
    asked = await gm.say("clock reveal", name="Midnight")
    assert "Midnight" not in await spies.bea.say("log")
    await gm.press(asked, "Yes, show everyone")
    assert "Midnight" in await spies.bea.say("log")


async def test_the_gm_is_asked_which_of_a_hidden_mara_and_a_players(spies):
    await spies.gm.say("gm npc", name="Mara", hidden=True)
    assert not (await spies.cho.say("character create", name="Mara", stats="2 1 1")).private
    assert ("Mara 2" in await spies.gm.say("log"), "Mara 2" in await spies.cho.say("log")) == (True, False)
    before = len(spies.public())
    asked = await spies.gm.say("gm tag", character="Mara", text="is the mole")
    assert (asked.private, asked.buttons) == (True, ["Mara", "Mara 2 (hidden)"])
    await spies.gm.press(asked, "Mara 2 (hidden)")
    assert (len(spies.public()), "mole" in await spies.cho.sheet()) == (before, False)
    assert not (await spies.ann.move("Flirt", "Mara", throw=(1, 1))).private
    for command in ("character secret", "character edit"):
        await spies.gm.press(await spies.gm.say(command, character="Mara"), "Mara 2 (hidden)")
        assert "Mara 2" in spies.gm.result.modal["title"]
        await spies.cho.say(command, character="Mara")
        assert spies.cho.result.modal["title"].endswith("Mara")


async def test_whoever_learns_in_private_a_move_that_works_by_itself_is_warned(spies):
    toml = b'[moves.poise]\nname = "Poise"\nchanges = [{ move = "flirt", modifier = 1 }]\n'
    await spies.gm.say("homebrew import", file=("moves.toml", toml))
    ann = spies.ann.at(spies.private_thread("handler", spies.ann))
    assert "in open play too" in await ann.say("homebrew learn", name="Poise")
