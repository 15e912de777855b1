from io import BytesIO

from PIL import Image


async def test_the_board_is_pinned_and_follows_play(spies):
    board = await spies.ann.say("board")
    assert board.stored.pinned
    await spies.gm.say("gm heat", character="Ange", by=5)
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.gm.say("scene end", next="The docks")
    assert all(text in board for text in ("Heat 5/5", "The docks", "waits for Beatrice", "Ange to roll"))


async def test_the_board_shows_conditions_and_villains(pacts):
    board = await pacts.gm.say("board")
    await pacts.gm.say("gm condition", character="Noor", condition="Spiteful")
    assert "Noor\nSpiteful" in board
    await pacts.gm.say("gm combat", character="Noor", deathbells=True, shadowed=True, taken_out=True)
    await pacts.gm.say("gm condition", character="Noor")
    assert "A villain" in board


async def test_play_goes_on_when_the_board_is_deleted(spies):
    spies.delete(await spies.ann.say("board"))
    assert "Heat 0 → 1" in await spies.gm.say("gm heat", character="Ange")
    assert (await spies.stored()).settings.board is None
    board = await spies.ann.say("board")
    await spies.gm.say("gm heat", character="Ange")
    assert "Heat 2/5" in board


async def test_there_is_only_one_board(spies):
    await spies.ann.say("board")
    second = await spies.bea.say("board")
    assert [message.id for message in spies.channel.pinned_messages()] == [second.id]


async def test_the_map_is_a_picture_with_alt_text_and_a_legend(spies):
    await spies.hooks("Ange", "Beatrice", 2)
    await spies.gm.say("gm npc", name="ちせ")
    picture = await spies.ann.download("map")
    (card,) = spies.ann.messages
    assert Image.open(BytesIO(picture)).format == "PNG"
    assert ("A Ange: 2 in Beatrice" in card, "D ちせ" in card, card.private) == (True, True, False)
    assert "Beatrice" in card.stored.attachments[0]["description"]


def reminders(room):
    return [message.pinged for message in room.public() if "still waits" in message]


async def test_a_reminder_is_opt_in_comes_once_for_each_question_and_survives_restarts(spies):
    card = await spies.ann.move("Read Her", "Beatrice", throw=(6, 6))
    await spies.wait(86400)
    assert reminders(spies) == []
    await spies.gm.say("campaign settings", remind_after="2d")
    await spies.restart()
    await spies.wait(3600)
    assert reminders(spies) == []
    await spies.wait(86400)
    await spies.restart()
    await spies.wait(10 * 86400)
    assert reminders(spies) == [[spies.bea.id]]
    await spies.bea.press(card, "Evade")
    await spies.wait(2 * 86400)
    assert reminders(spies) == [[spies.bea.id], [spies.ann.id]]


async def test_a_shelved_campaign_sends_no_reminder(spies):
    await spies.gm.say("campaign settings", remind_after="1h")
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.gm.say("campaign end")
    await spies.wait(7200)
    assert reminders(spies) == []
    await spies.gm.say("campaign resume", name="Cold Hearts")
    await spies.wait(1)
    assert reminders(spies) == [[spies.bea.id]]
