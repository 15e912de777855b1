"""Whatever waits for a person, or changes her result, reaches her."""

from datetime import timedelta

import pytest
from discord.utils import time_snowflake, utcnow
from simcord.results import ResponseMessage

from bot.campaign import Posted
from bot.delivery import boards, reminders
from tests.kit.seen import Seen


async def narrate(seat, card, text):
    await seat.press(card, "Narrate")
    return await seat.fill(text=text)


def dms(room, seat):
    backend = room.env.backend
    return [Seen(m) for m in backend.messages.get(backend.dm_channels.get(seat.id), {}).values()]


def close_dms(room, seat):
    channel = room.env.backend.get_dm_channel(seat.id)
    room.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50007, times=None)


async def test_words_stay_where_both_results_ask_for_them(spies):
    await spies.hooks("Beatrice", "Ange", 3)
    card = await spies.ann.move("Assess the Situation", throw=(4, 4))
    await narrate(spies.gm, card, "The maid.")
    line = await spies.bea.press(card, "+1")
    assert ("was Shaky, and is now Flawless" in line, line.pinged) == (True, [spies.ann.id])
    assert "The maid." in card  # Even while Ange has a choice to make.
    await spies.ann.press(card, card.buttons[0])
    assert ("The maid." in card, (await spies.cho.download("recap")).count(b"The maid.")) == (True, 1)
    await narrate(spies.gm, card, "The cook.")
    await spies.bea.press(card, "−1")
    recap = await spies.cho.download("recap")
    assert ("Shaky" in card, "The cook." in card, "maid" in card) == (True, True, False)
    assert (b"The cook." in recap, b"maid" in recap) == (True, False)


async def test_words_for_another_result_go_back_to_their_author(spies):
    await spies.hooks("Beatrice", "Ange", 3)
    card = await spies.ann.move("Assess the Situation", throw=(3, 3))
    await narrate(spies.gm, card, "The maid.")
    await spies.bea.press(card, "−1")
    line = await spies.ann.press(card, "No answer")
    assert (line.pinged, "Narrate has the words" in line, "maid" in card) == ([spies.gm.id], True, False)
    await spies.wait(3600)
    assert "is the GM's to narrate" in await spies.gm.say("pending")
    await spies.gm.press(card, "Narrate")
    assert spies.gm.form == {"text": "The maid."}
    line = await spies.gm.fill(text="The maid, you think.")
    assert (line.pinged, card.buttons) == ([spies.ann.id], ["Narrate", "For the GM"])
    assert "Nothing is open" in await spies.gm.say("pending")


async def test_only_a_changed_result_gets_a_line_and_only_for_those_it_changes(spies):
    await spies.hooks("Chise", "Ange", 4)
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.bea.press(card, "Both")
    count = len(spies.public())
    await spies.cho.press(card, "−1")
    assert len(spies.public()) == count
    await spies.cho.press(card, "−1")
    (line,) = spies.public()[count:]
    assert (sorted(line.pinged), "is now Bust" in line) == ([spies.ann.id, spies.bea.id], True)
    line = await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert (sorted(line.pinged), "is now Shaky" in line) == ([spies.ann.id, spies.bea.id], True)


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_secret_move_reaches_the_gms_and_their_answer_reaches_her(room, pace):
    await room.spies(pace=pace)
    public = len(room.public())
    await room.ann.move("Assess the Situation", secret=True, throw=(3, 3))
    await room.cho.move("Escape Notice", secret=True, throw=(4, 4))  # It leaves the GM nothing.
    await room.ann.move("Escape Notice", secret=True, throw=(1, 1))
    asked, bust = dms(room, room.gm)
    assert ("Assess the Situation" in asked, "Escape Notice, Bust" in bust) == (True, True)
    assert "Nothing is open" in await room.bea.say("pending")
    prompts = await room.gm.pick(await room.gm.say("pending"), "Ange: Assess the Situation")
    await narrate(room.gm, prompts, "The maid.")
    (answer,) = dms(room, room.ann)
    assert ("The maid." in answer, len(room.public()), dms(room, room.bea)) == (True, public, [])


async def test_a_secret_question_for_the_gm_and_a_thread_without_them_reach_them_too(spies):
    await spies.gm.say("gm npc", name="Guard")
    await spies.ann.move("Flirt", "Guard", secret=True, throw=(3, 3))
    (asked,) = dms(spies, spies.gm)
    assert "waits for the GM" in asked
    await spies.gm.say("campaign settings", remind_after="1h")
    await spies.wait(3600)
    assert (len(dms(spies, spies.gm)), dms(spies, spies.ann)) == (2, [])
    listing = await spies.gm.say("pending")
    await spies.gm.press(await spies.gm.pick(listing, *listing.options), "An offer")
    assert ["offers it" in answer for answer in dms(spies, spies.ann)] == [True]

    thread = spies.private_thread("ours", spies.bea)
    await spies.bea.at(thread).move("Assess the Situation", throw=(3, 3))
    assert len(dms(spies, spies.gm)) == 2  # They are in it.
    spies.env.backend.remove_thread_member(thread.id, spies.gm.id)
    assert "Bust" in await spies.bea.at(thread).move("Escape Notice", bonus="none", throw=(1, 1))
    assert len(dms(spies, spies.gm)) == 3


async def test_direct_messages_can_be_turned_off_and_on(spies):
    async def asks():
        await spies.ann.move("Assess the Situation", secret=True, throw=(3, 3))
        return len(dms(spies, spies.gm))

    await spies.gm.say("campaign settings", direct_messages=False)
    assert await asks() == 0
    listing = await spies.gm.say("pending")
    assert "is the GM's to narrate" in listing
    await spies.gm.press(listing, "Turn on direct messages")
    assert await asks() == 1
    letter = ResponseMessage(spies.env, dms(spies, spies.gm)[0].stored)
    await spies.gm.member.user.click(letter, label="Turn off direct messages")
    assert (await spies.stored()).settings.no_dms == (str(spies.gm.id),)


async def test_with_closed_direct_messages_each_is_told_when_they_next_play(spies):
    close_dms(spies, spies.gm)
    close_dms(spies, spies.ann)
    assert "couldn't send a GM" in await spies.ann.move("Assess the Situation", secret=True, throw=(3, 3))
    await spies.restart()
    missed = await spies.gm.say("gm xp", character="Chise", by=1)
    assert (missed.private, "Assess the Situation" in missed) == (True, True)
    assert "couldn't send the player" in await narrate(spies.gm, missed, "The maid.")
    answer = await spies.ann.say("pending")
    assert (answer.private, "The maid." in answer) == (True, True)
    assert "maid" not in await spies.ann.say("pending")


async def test_live_a_crisis_pings_its_holder_once(spies):
    await spies.hooks("Beatrice", "Ange", 2)
    await spies.gm.say("gm heat", character="Ange", by=5)
    await spies.gm.say("scene end")
    crisis = spies.public()[-1]
    spies.dice.load(3, 3)
    await spies.ann.press(crisis, crisis.buttons[0])
    assert sum(message.pinged.count(spies.bea.id) for message in spies.public()) == 1


async def test_pending_has_what_waits_for_her_anywhere_that_she_can_see(spies):
    thread = spies.private_thread("ours", spies.ann, spies.bea)
    await spies.ann.at(thread).move("Flirt", "Beatrice", throw=(3, 3))
    other, lobby = (spies.guild.create_text_channel(name) for name in ("other", "lobby"))
    await spies.gm.at(other).say("campaign start", game="in-love-and-war", name="Warm Hands")
    await spies.bea.at(other).say("character create", name="Bo", stats="2 1 1")
    await spies.cho.at(other).say("character create", name="Cy", stats="2 1 1")
    await spies.cho.at(other).move("Flirt", "Bo", throw=(3, 3))
    for place in (spies.channel, lobby):
        listing = await spies.bea.at(place).say("pending")
        assert "Ange's Flirt → Beatrice waits for Beatrice" in listing
        assert "Warm Hands: Cy's Flirt → Bo waits for Bo" in listing
    assert "Nothing is open" in await spies.cho.say("pending")
    assert "no campaign in this channel" in await spies.cho.at(lobby).say("pending")
    spies.env.backend.remove_thread_member(thread.id, spies.bea.id)
    assert "Ange" not in await spies.bea.say("pending")


async def test_pending_has_what_she_could_cut_in_on_until_it_closes(spies):
    await spies.hooks("Beatrice", "Ange", 1)
    await spies.ann.move("Escape Notice", throw=(4, 4))
    assert "Ange's Escape Notice, Flawless: spend a Hook" in await spies.bea.say("pending")
    assert "cut in" not in await spies.cho.say("pending")
    spies.now += 60
    assert "cut in" not in await spies.bea.say("pending")


async def test_each_opened_form_has_its_own_id_and_one_from_before_still_submits(spies):
    ids = []
    for _ in range(2):
        await spies.ann.say("character secret")
        ids.append(spies.ann.result.modal["custom_id"])
    assert ids[0] != ids[1]
    spies.ann.result.modal["custom_id"] = ids[1].partition("~")[2]
    await spies.ann.fill(**dict.fromkeys(spies.ann.form, "A twin."))
    await spies.ann.say("character secret")
    assert list(spies.ann.form.values()) == ["A twin."]


async def test_a_channel_that_is_full_of_pins_is_named_as_the_cause(spies):
    spies.env.inject_error("PUT", "/channels/*/pins/*", status=400, code=30003)
    assert "250 pins" in await spies.gm.say("board")


async def test_a_role_is_not_given_the_secrets_unasked(spies):
    await spies.ann.say("note", text="A twin.", private=True)
    asked = await spies.gm.say("campaign settings", gm_role=spies.guild.default_role)
    assert (asked.private, "twin" in await spies.bea.say("log")) == (True, False)
    assert "GMs can do that" in await spies.bea.forge(spies.public()[-1], asked.id_of("Make them GMs"))
    await spies.gm.press(asked, "Make them GMs")
    assert "twin" in await spies.bea.say("log")


async def test_a_reminder_waits_for_a_process_that_is_ready_and_has_its_server(spies):
    await spies.gm.say("campaign settings", remind_after="1h")
    den = spies.guild.create_text_channel("den")
    await spies.gm.at(den).say("campaign link", name="Cold Hearts", private=True)
    await spies.ann.at(den).move("Flirt", "Beatrice", throw=(3, 3))
    services = spies.env.bot.services
    starting, other = spies.new_bot(), spies.new_bot()
    other.shard_count, other.shard_ids = 2, [1 - (spies.guild.id >> 22) % 2]
    other.is_ready = lambda: True
    for bot in (starting, other):
        await reminders.send_due(
            bot, services.database, services.campaigns, services.boards, spies.now + 7200
        )
    await spies.wait(7200)
    assert [card.pinged for card in spies.public(den) if "still waits" in card] == [[spies.bea.id]]


@pytest.mark.parametrize(("minutes", "edits"), [(59, 3), (61, 1)])
def test_a_board_on_an_old_message_takes_one_of_the_three_edits_in_six_seconds(minutes, edits):
    posted = time_snowflake(utcnow() - timedelta(minutes=minutes))
    assert 6 / boards.gap_for(Posted(1, posted)) == edits
