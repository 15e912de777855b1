"""Where a campaign plays: private links, places out of the bot's reach, deleted channels, the board."""

import pytest


async def private_places(room, channel=None):
    return (await room.stored(channel)).settings.private


async def test_an_ordinary_link_says_that_everyone_sees_its_play(spies):
    side = spies.guild.create_text_channel("side")
    reply = await spies.gm.say("campaign link", name="Cold", channel=side)
    assert (reply.private, "shows in everyone's log" in reply) == (False, True)
    assert await private_places(spies) == ()


async def test_a_private_channel_is_named_only_to_the_gms_and_to_those_in_it(spies):
    den = spies.guild.create_text_channel("den")
    reply = await spies.gm.say("campaign link", name="Cold", channel=den, private=True)
    assert (reply.private, "is private" in reply, await private_places(spies)) == (True, True, (den.id,))
    seats = (spies.gm, spies.ann, spies.ann.at(den), spies.ann.at(spies.thread("corner", den)))
    assert [str(den.id) in await seat.say("campaign info") for seat in seats] == [True, False, True, True]
    await spies.gm.say("campaign unlink", channel=den)
    assert await private_places(spies) == ()
    assert [message for message in spies.public() if str(den.id) in message] == []


async def test_linking_again_changes_the_flag_only_when_it_is_given(spies):
    gm = spies.gm.at(den := spies.guild.create_text_channel("den"))
    for options, private in (
        ({}, ()),
        ({"private": True}, (den.id,)),
        ({}, (den.id,)),
        ({"private": False}, ()),
    ):
        reply = await gm.say("campaign link", name="Cold", **options)
        assert (await private_places(spies), "is private" in reply) == (private, bool(private))


async def test_another_campaigns_channel_can_not_be_linked(spies):
    other = spies.guild.create_text_channel("other")
    await spies.bea.at(other).say("campaign start", game="sealed-pacts")
    assert "plays there already" in await spies.gm.say(
        "campaign link", name="Cold", channel=other, private=True
    )
    assert await private_places(spies) == ()


async def test_a_private_thread_is_always_linked_as_private(spies):
    gm = spies.gm.at(thread := spies.private_thread("handler", spies.ann))
    assert "always private" in await gm.say("campaign link", name="Cold", private=False)
    await gm.say("campaign link", name="Cold")
    assert await private_places(spies) == (thread.id,)
    await gm.say("campaign end")
    await spies.gm.say("campaign resume", name="Cold")
    assert await private_places(spies) == ()
    await spies.gm.say("campaign end")
    await gm.say("campaign resume", name="Cold")
    assert await private_places(spies, thread) == ()  # Its only place is its table.


async def test_a_deleted_private_channel_is_forgotten(spies):
    den = spies.guild.create_text_channel("den")
    await spies.gm.say("campaign link", name="Cold", channel=den, private=True)
    spies.env.backend.delete_channel(den.id)
    await spies.env.settle()
    assert await private_places(spies) == ()


async def test_a_category_is_refused(spies):
    category = spies.guild.create_category("Games")
    assert "category" in await spies.gm.say("campaign link", name="Cold", channel=category)
    assert str(category.id) not in await spies.gm.say("campaign info")


@pytest.mark.parametrize(
    ("denied", "name"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("embed_links", "Embed Links")],
)
async def test_start_link_and_info_name_what_keeps_the_bot_from_posting(room, denied, name):
    side, cure = room.guild.create_text_channel("side"), f"missing the {name}"
    room.deny_bot(denied)
    room.deny_bot(denied, channel=side)
    warning = await room.gm.say("campaign start", game="sealed-pacts", name="Starfall")
    assert (warning.private, cure in warning, room.gm.messages[0].private) == (True, True, False)
    assert cure in await room.ann.say("campaign info")
    room.deny_bot()
    assert "missing" not in await room.ann.say("campaign info")
    warning = await room.gm.say("campaign link", name="Starfall", channel=side)
    assert (cure in warning, str(side.id) in warning) == (True, True)


async def test_first_play_in_a_private_thread_without_the_bot_says_how_to_add_it(spies):
    ann = spies.ann.at(thread := spies.private_thread("handler", spies.ann, bot=False))
    warning = await ann.say("roll")
    assert (warning.private, "Mention me" in warning) == (True, True)
    assert "Mention me" not in await ann.say("roll")
    assert all(["Mention me" in await ann.say("campaign info"), "Mention me" in await ann.say("x-card")])
    spies.env.backend.add_thread_member(thread.id, spies.env.backend.bot_user.id)
    assert "Mention me" not in await ann.say("campaign info")


async def test_first_play_in_a_thread_warns_only_if_the_bot_can_not_post(spies):
    await (ann := spies.ann.at(spies.private_thread("handler", spies.ann))).say("roll")
    assert len(ann.messages) == 1
    spies.deny_bot("send_messages_in_threads")
    assert "Send Messages in Threads" in await spies.ann.at(spies.thread("aside")).say("roll")


async def test_a_channel_deleted_while_the_bot_is_down_shelves_its_campaign(spies):
    new, backend = spies.guild.create_text_channel("new"), spies.env.backend
    backend.guilds[spies.guild.id].channel_ids.remove(spies.channel.id)  # With no event.
    del backend.channels[spies.channel.id]
    await spies.restart()
    assert await spies.gm.at(new).suggestions("campaign resume", "name") == ["Cold Hearts"]
    asked = await spies.gm.at(new).say("campaign resume", name="Cold Hearts")  # It may have been private.
    assert "is back" in await spies.gm.at(new).press(asked, "Resume it")


async def test_a_hidden_channel_missing_from_the_list_is_not_taken_for_deleted(spies):
    new = spies.guild.create_text_channel("new")
    spies.deny_bot("view_channel")
    spies.env.backend.guilds[spies.guild.id].channel_ids.remove(spies.channel.id)
    await spies.restart()
    assert spies.env.bot.get_channel(spies.channel.id) is None
    assert "isn't shelved" in await spies.gm.at(new).say("campaign resume", name="Cold Hearts")


@pytest.mark.parametrize("how", ["end", "delete", "unlink", "unlink its parent"])
async def test_a_board_left_behind_is_unpinned_and_says_that_it_has_ended(spies, how):
    side = spies.guild.create_text_channel("side")
    await spies.gm.say("campaign link", name="Cold", channel=side)
    board = await spies.ann.at(spies.thread("aside", side) if "parent" in how else side).say("board")
    assert board.stored.pinned
    if how == "delete":
        await spies.gm.press(await spies.gm.say("campaign delete", name="Cold"), "Delete for good")
    elif how == "end":
        await spies.gm.say("campaign end")
        await spies.gm.say("campaign resume", name="Cold")
    else:
        await spies.gm.say("campaign unlink", channel=side)
    await spies.gm.say("gm heat", character="Ange")
    assert ("has ended" in board, "Ange" in board, board.stored.pinned) == (True, False, False)


async def test_unlinking_another_channel_leaves_the_board(spies):
    side, board = spies.guild.create_text_channel("side"), await spies.ann.say("board")
    await spies.gm.say("campaign link", name="Cold", channel=side)
    await spies.gm.say("campaign unlink", channel=side)
    assert ("Ange" in board, board.stored.pinned) == (True, True)


async def test_a_gm_is_told_once_of_a_board_that_the_bot_can_not_see_and_it_recovers(spies):
    async def warned(seat):
        await seat.say("lines list")
        return sum("stopped following play" in message and message.private for message in seat.messages)

    board = await spies.ann.say("board")
    spies.deny_bot("view_channel")
    await spies.ann.say("character create", name="Dot", stats="2 1 1")
    assert [await warned(seat) for seat in (spies.ann, spies.gm, spies.gm)] == [0, 1, 0]
    await spies.ann.say("character create", name="Eve", stats="2 1 1")
    assert (await warned(spies.gm), "Dot" in board) == (0, False)
    spies.deny_bot()
    await spies.gm.say("gm heat", character="Ange")
    assert "Eve" in board
