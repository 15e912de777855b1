"""People whom the table meets: described, given a sheet, hidden and revealed."""


async def look_up(seat, name):
    return await seat.pick(await seat.say("cast"), name)


async def test_a_stranger_is_described_corrected_and_promoted(room):
    await room.spies()
    gm, ann = room.gm, room.ann
    await ann.move("Escape Notice", '"the baker"', throw=(6, 6))
    await gm.say("gm tag", character="Ange", text="Owes the baker")
    shown = await gm.say("gm npc", name="the baker", about="Wants out", pronouns="he/him", secret="xyzzy")
    assert "Wants out" in shown.text
    assert "xyzzy" not in shown.text
    assert "no spy called" in (await gm.say("gm hooks", holder="the baker", target="Ange", by=1)).text

    await gm.press(await look_up(gm, "the baker"), "Correct")
    assert gm.form["secret"] == "xyzzy"
    await gm.fill(name="Otto", pronouns="he/him", about="Wants a visa", secret="xyzzy")
    assert "Give them a sheet" not in (await look_up(ann, "Otto")).buttons
    sheet = await gm.press(await look_up(gm, "Otto"), "Give them a sheet")
    assert not sheet.private
    assert "Wants a visa" in sheet.text
    assert not any(word in sheet.text for word in ("xyzzy", "Heat", "Assets", "Experience"))

    await room.hooks("Otto", "Ange", 1)
    await room.hooks("Beatrice", "Otto", 2)
    await gm.say("gm heat", character="Otto")
    text = (await ann.sheet("Otto")).text
    assert "Ange 1" in text
    assert "Beatrice 2" in text
    assert "Heat" in text
    assert "Pain" not in text
    cast = (await ann.say("cast")).text
    assert cast.count("Otto ·") == 1
    assert "Owes Otto" in cast
    assert "xyzzy" not in cast
    assert "xyzzy" in (await gm.say("cast")).text

    await gm.say("mission start", name="Bread")
    await gm.press(await gm.say("mission end", experience=1), "Award")
    assert [c.experience for c in (await room.stored()).state.characters] == [1, 1, 1, 0]


async def test_someone_met_in_private_stays_there_once_promoted(room):
    await room.spies()
    thread = room.private_thread("alley", room.ann)
    await room.ann.at(thread).move("Escape Notice", '"Xyzzy"', throw=(6, 6))
    await room.gm.press(await look_up(room.gm, "Xyzzy"), "Give them a sheet")
    assert "Xyzzy" in (await room.ann.say("cast")).text
    assert "Escape Notice" in await room.gm.say("log", character="Xyzzy")
    for command in ("cast", "log"):
        assert "Xyzzy" not in (await room.bea.say(command)).text
    assert not any("Xyzzy" in seen.text for seen in room.public())


async def test_a_double_agent_spends_as_someone_until_unmasked(room):
    await room.spies()
    gm = room.gm
    await gm.say("gm npc", name="Xyzzy", about="A mole", hidden=True)
    await room.hooks("Xyzzy", "Ange", 2)
    card = await room.ann.move("Escape Notice", throw=(3, 2))
    before = card.text
    assert "−1" not in card.buttons
    assert "closes" not in before

    await gm.pick(await look_up(gm, "Xyzzy"), "−1 on Ange's Escape Notice")
    assert "Someone spends a Hook in Ange for −1" in card.text
    assert "Bust" in card.text
    state = (await room.stored()).state
    assert state.characters[0].tracks == {"heat": 1}
    assert list(state.characters[3].hooks.values()) == [1]
    log = await room.bea.every_page(await room.bea.say("log"))
    assert "Someone spends" in log
    assert "Xyzzy" not in log
    assert not any("Xyzzy" in seen.text for seen in room.public())

    await gm.press(await gm.press(await look_up(gm, "Xyzzy"), "Reveal"), "Only Ange's player")
    assert "A mole" in (await room.ann.say("cast")).text
    assert "Xyzzy" not in (await room.bea.say("cast")).text
    await gm.press(await gm.say("gm reveal", character="Xyzzy", to="Everyone"), "Yes, show everyone")
    assert "A mole" in (await room.bea.say("cast")).text


async def test_where_rolls_wait_none_waits_for_a_hidden_holder(room):
    await room.spies(spends="wait")
    await room.gm.say("gm npc", name="Xyzzy", hidden=True)
    await room.hooks("Xyzzy", "Ange", 1)
    assert "Let it stand" not in (await room.ann.move("Escape Notice", throw=(1, 1))).buttons
    await room.hooks("Chise", "Ange", 1)
    card = await room.ann.move("Escape Notice", throw=(3, 2))
    await room.gm.pick(await room.gm.say("screen"), "As “someone”: −1 on Ange's Escape Notice")
    assert "Someone spends" in card
    data = await room.gm.download("campaign export")
    copy = room.gm.at(room.guild.create_text_channel("copy"))
    await copy.say("campaign import", file=("c.json", data))
    assert "Xyzzy" not in await room.bea.at(copy.channel).say("log")
    assert not any("Xyzzy" in seen for seen in room.public())
