"""Someone who is away holds nobody up, and hears nothing until she is back."""

from datetime import UTC, datetime

import pytest

from bot.commands.options.times import read_moment
from tests.bot.play.test_being_told import dms

DAY = 86400


def pings(room, seat):
    return sum(message.pinged.count(seat.id) for message in room.public())


async def test_a_gm_answers_for_her_until_her_time_is_up(room):
    await room.spies(pace="post")
    board = await room.gm.say("board")
    assert f"Bea is away until <t:{room.now + 5 + 3 * DAY}:f>" in await room.bea.say("away", until="3d")
    first = await room.ann.move("Flirt", "Beatrice", throw=(3, 3))
    assert ("The GM, for Beatrice (away)" in first, first.pinged) == (True, [room.gm.id])
    await room.gm.press(first, "Both")  # With no question first.
    assert "Waiting for" not in first
    second = await room.cho.move("Flirt", "Beatrice", throw=(4, 4))
    await room.wait(DAY)
    assert ("Bea is away" in board, pings(room, room.bea)) == (True, 0)
    await room.restart()
    await room.wait(2 * DAY)
    await room.wait(60)
    assert ("away" in board, "away" in second, pings(room, room.bea)) == (False, False, 1)


async def test_what_waited_for_her_moves_on_and_no_undo_brings_her_back(room):
    await room.spies(pace="post", spends="wait")
    await room.hooks("Beatrice", "Ange", 2)
    asked = await room.cho.move("Flirt", "Beatrice", throw=(4, 4))
    roll = await room.ann.move("Escape Notice", throw=(2, 2))
    assert "Let it stand" in roll.buttons
    await room.bea.press(await room.bea.say("pending"), "I'll be away")
    await room.bea.fill(until="")
    assert "Waiting for you\nChise's Flirt" in await room.gm.say("screen")
    assert ("Let it stand" in roll.buttons, "for Beatrice (away)" in asked) == (False, True)
    assert any(m.pinged == [room.gm.id] and "over to you: Chise's Flirt" in m for m in room.public())
    await room.gm.press(await room.gm.say("undo"), "Undo")
    assert "Let it stand" not in (await room.ann.move("Escape Notice", throw=(2, 2))).buttons
    await room.bea.press(await room.bea.say("away"), "I'm back")
    assert ("away" in asked, "Bea is back" in await room.ann.say("log")) == (False, True)


async def test_a_crisis_does_not_wait_for_her_and_a_changed_result_does_not_ping_her(spies):
    await spies.hooks("Chise", "Ange", 3)
    card = await spies.ann.move("Escape Notice", throw=(2, 2))
    await spies.ann.say("away")
    line = await spies.cho.press(card, "+1")
    assert (line.pinged, "Over to the GM, for Ange (away)" in line) == ([spies.gm.id], True)
    await spies.cho.say("away")
    await spies.gm.say("gm heat", character="Ange", by=5)
    await spies.gm.say("scene end")
    crisis = spies.public()[-1]
    spies.dice.load(3, 3)
    await spies.gm.press(crisis, crisis.buttons[0])
    assert not any("Let it stand" in message.buttons for message in spies.public())
    assert (pings(spies, spies.ann), pings(spies, spies.cho)) == (0, 0)


async def test_a_gm_who_is_away_gets_no_direct_message_and_finds_it_in_pending(spies):
    notice = await spies.gm.say("away")
    await spies.ann.move("Assess the Situation", secret=True, throw=(3, 3))
    assert "aren't away" in await spies.ann.press(notice, "I'm back")
    listing = await spies.gm.say("pending")
    assert (dms(spies, spies.gm), "Assess the Situation" in listing) == ([], True)
    assert "GM is back" in await spies.gm.press(listing, "I'm back")


async def test_only_a_gm_says_it_of_another_and_it_is_forgotten_with_her(spies):
    assert "Only a GM" in await spies.ann.say("away", member=spies.bea)
    for typed, cause in (("5/3", "can't read"), ("2001-01-01", "has come already"), ("99w", "365 days")):
        assert cause in await spies.bea.say("away", until=typed)
    thread = spies.private_thread("ours", spies.ann)
    await spies.gm.at(thread).say("away", member=spies.bea, until="friday")
    assert "Bea is away" in spies.public()[-1]
    asked = await spies.bea.press(await spies.bea.say("privacy"), "Forget me")
    await spies.bea.press(asked, asked.buttons[0])
    assert str(spies.bea.id).encode() not in await spies.gm.download("campaign export")


async def test_coming_back_does_not_begin_a_sitting(spies):
    await spies.ann.say("note", text="The maid did it.")
    await spies.bea.say("away")
    await spies.wait(9 * DAY)
    await spies.bea.say("away", until="back")
    recap = await spies.bea.download("recap")
    assert (b"The maid did it." in recap, b"away" in recap) == (True, False)


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2 days 1h", "2026-12-31 10:00"),
        ("Tomorrow", "2026-12-30 12:00"),
        ("fri", "2027-01-01 12:00"),
        ("Tuesday", "2027-01-05 12:00"),
        ("31st December", "2026-12-31 12:00"),
        ("Jan 5", "2027-01-05 12:00"),
        ("March 5, 2027", "2027-03-05 12:00"),
        ("2027-02-01", "2027-02-01 12:00"),
        ("<t:1800000000:F>", "2027-01-15 08:00"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, moment):
    tuesday = int(datetime(2026, 12, 29, 9, tzinfo=UTC).timestamp())
    assert f"{datetime.fromtimestamp(read_moment(typed, tuesday), UTC):%Y-%m-%d %H:%M}" == moment


async def test_an_absence_that_runs_out_in_a_fight_gives_her_a_turn_again(pacts):
    card = await pacts.gm.say("fight start")
    await pacts.gm.say("fight enemy", name="The Whale", hp=9)
    waiting = card.text
    await pacts.ann.say("away", until="1d")
    assert card.text != waiting
    await pacts.wait(DAY + 60)
    assert card.text == waiting
