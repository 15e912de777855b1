def x_cards(room, channel=None):
    return [message for message in room.public(channel) if "asked the table to pause" in message]


def in_files(room, text):
    return any(text.encode() in file.read_bytes() for file in room.address.file.parent.glob("bot.db*"))


async def test_a_flood_of_x_cards_is_one_notice_and_none_is_refused(spies):
    before = await spies.stored()
    replies = {(await seat.say("x-card")).text for seat in [spies.ann, spies.bea] * 15}
    assert (len(replies), "It is up" in replies.pop(), len(x_cards(spies))) == (1, True, 1)
    assert await spies.stored() == before


async def test_a_flood_can_not_bury_a_later_x_card(spies):
    await spies.ann.say("x-card")
    await spies.gm.say("gm heat", character="Ange")
    await spies.bea.say("x-card")
    assert [message.id for message in x_cards(spies)] == [spies.public()[-1].id]


async def test_x_cards_in_other_places_or_much_later_each_have_their_notice(spies):
    thread = spies.thread("aside")
    await spies.ann.say("x-card")
    await spies.ann.at(thread).say("x-card")
    spies.now += 600
    await spies.ann.say("x-card")
    assert (len(x_cards(spies)), len(x_cards(spies, thread))) == (2, 1)


async def test_an_x_card_that_failed_is_not_taken_for_one_that_is_up(spies):
    spies.deny_bot("send_messages")
    assert "has NOT seen it" in await spies.ann.say("x-card")
    spies.deny_bot()
    assert "It is up" in await spies.ann.say("x-card")
    assert len(x_cards(spies)) == 1


async def test_the_x_card_is_posted_even_while_the_bot_is_stopping(spies):
    spies.env.bot.services.closing = True
    assert "restarting" in await spies.ann.say("lines list")
    await spies.ann.say("x-card")
    assert len(x_cards(spies)) == 1


async def test_striking_a_line_asks_first_and_leaves_it_in_no_file(spies):
    await spies.ann.say("lines add", text="Harm to animals")
    question = await spies.gm.say("lines remove", text="H")
    assert (question.private, "Harm to animals" in question) == (True, True)
    button, theirs = question.id_of("Strike it"), await spies.ann.say("lines list")
    assert "GMs can do that" in await spies.ann.forge(theirs, button)
    assert in_files(spies, "Harm to animals")

    notice = await spies.gm.press(question, "Strike it")
    assert (notice.private, "struck the line “Harm to animals”" in notice) == (False, True)
    assert "Harm" not in await spies.ann.say("lines list")
    assert not in_files(spies, "Harm to animals")
    assert "struck or changed" in await spies.gm.forge(await spies.gm.say("help"), button)


async def test_a_veil_that_has_become_a_line_is_not_struck_by_the_old_question(spies):
    await spies.ann.say("lines add", text="torture", kind="veil")
    question = await spies.gm.say("lines remove", text="torture")
    await spies.bea.say("lines add", text="torture")
    assert "struck or changed" in await spies.gm.press(question, "Strike it")
    assert "torture" in await spies.ann.say("lines list")


async def test_a_deleted_campaigns_secret_is_in_no_file(spies):
    await spies.ann.say("character secret")
    await spies.ann.fill(secret="loyal to the Kingdom")
    assert in_files(spies, "loyal to the Kingdom")
    await spies.gm.press(await spies.gm.say("campaign delete", name="Cold Hearts"), "Delete for good")
    assert not in_files(spies, "loyal to the Kingdom")
