"""Calls for a move, one-off bonuses, advantage, and other dice."""


async def test_a_call_pings_her_once_and_waits_in_sight_until_she_rolls(spies):
    call = await spies.gm.say("gm call", character="Ange", move="Read Her", note="She looks away.")
    assert (call.private, call.buttons, list(call.pinged)) == (False, ["Roll", "Decline"], [spies.ann.id])
    assert "The call for Ange's Read Her waits for Ange" in await spies.bea.say("pending")
    assert "called to Read Her already" in await spies.gm.say("gm call", character="Ange", move="Read Her")
    assert "That is for Ange" in await spies.bea.press(call, "Roll")
    menu, again = await spies.ann.press(call, "Roll"), await spies.ann.press(call, "Roll")
    assert (menu.private, call.buttons) == (True, ["Roll", "Decline"])
    spies.dice.load(1, 1)
    await spies.ann.press(menu, "Beatrice")
    assert "Ange → Beatrice\nRead Her" in spies.public()[-1]
    assert (call.buttons, "· made" in call) == ([], True)
    assert "already over" in await spies.ann.press(again, "Chise")
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert call.buttons == ["Roll", "Decline"]
    await spies.ann.press(call, "Decline")
    assert "declined" in call
    assert (await spies.stored()).state.open == ()


async def test_the_move_typed_answers_its_call(spies):
    call = await spies.gm.say("gm call", character="Ange", move="Escape Notice")
    await spies.ann.move("Escape Notice", throw=(1, 1))
    assert call.buttons == []


async def test_one_offs_are_named_counted_used_once_and_given_back(spies):
    given = await spies.gm.say("gm bonus", character="Ange", bonus="High ground", by=2)
    assert "Ange: High ground +2 on the next roll" in given
    await spies.gm.say("gm bonus", character="Ange", bonus="Rain", by=-1)
    assert "Rain: −1 on the next roll" in await spies.ann.whole_sheet()
    assert "High ground +2, Rain −1" in await spies.ann.say("odds", move="Escape Notice")
    assert "High" not in await spies.ann.say("roll", dice="d8")
    card = await spies.ann.move("Read Her", "Beatrice", throw=(4, 3))
    assert "Clues +1 · High ground +2 · Rain −1 = 9" in card
    assert "High ground" not in await spies.ann.sheet()
    await spies.gm.press(await spies.gm.say("gm cancel"), "Ange: Read Her → Beatrice")
    await spies.gm.say("gm bonus", character="Ange", bonus="rain", remove=True)
    spies.dice.load(3, 3)
    assert "3 + 3 · High ground +2 = 8" in await spies.ann.say("roll")
    assert (await spies.stored()).state.characters[0].held("one-off") == {}


async def test_advantage_is_one_more_die_and_only_real_dice_are_called_so(spies):
    ann = spies.ann
    spies.dice.load(1, 5, 6)
    assert "5 + 6 (advantage drops a 1) = 11" in await ann.say("roll", advantage="advantage")
    # With Clues +1 it is Flawless from 9 up, which 113 of the 216 throws of the best two of three reach.
    assert "113/216" in await ann.say("odds", move="Read Her", advantage="advantage")
    await spies.gm.say("campaign settings", own_dice=True)
    assert "can't show 3 dice" in await ann.move("Escape Notice", dice="1 2 6")
    card = await ann.move("Escape Notice", dice="1 2 6", advantage="disadvantage")
    assert "1 + 2 (disadvantage drops a 6) (real dice)" in card
    card = await spies.bea.move("Escape Notice", dice="1 2", advantage="advantage", throw=[3])
    assert "2 + 3 (advantage drops a 1) (the bot threw the 3)" in card
    assert "real" not in card


async def test_other_dice_land_in_no_band(spies):
    spies.dice.load(6, 1, 5, 3)
    card = await spies.ann.say("roll", dice="4d6kh3+2")
    assert card.text == "Ange\nRoll\n🎲 4d6kh3+2: 6 + 5 + 3 (drops 1) · +2 = 16"
    assert (await spies.bea.say("log")).text.endswith("= 16")
    spies.dice.load(20)
    secret = await spies.gm.say("roll", dice="d20", secret=True)
    await spies.gm.press(secret, "Reveal")
    assert "d20: 20 = 20" in spies.public()[-1]
