"""Cutting in on a move, as the table sees it."""

import pytest
from discord.app_commands import Cooldown

SPENDS = ["+1"]  # Nothing is worse than a Bust.


def cutting_in(card):
    return [label for label in card.buttons if label not in ("Narrate", "For the GM")]


@pytest.fixture
async def bust(spies):
    """A 6 that Beatrice could lift."""
    await spies.hooks("Beatrice", "Ange", 1)
    return await spies.ann.move("Escape Notice", throw=(2, 2))


async def test_it_applies_at_once_pings_nobody_and_counts_down(spies, bust):
    assert ("Heat 0 → 1" in bust, bust.pinged, cutting_in(bust)) == (True, [], SPENDS)
    assert f"Beatrice may spend a Hook · closes <t:{spies.now + 30}:R>" in bust.source
    assert "Nothing is open" in await spies.gm.say("pending")


async def test_a_spend_reopens_the_same_card_after_a_restart(spies, bust):
    await spies.restart()
    assert (await spies.bea.press(bust, "+1")).pinged == [spies.ann.id]
    assert ("Shaky" in bust, "Heat 0 → 1" in bust) == (True, False)
    assert bust.buttons == ["Slip away (Heat +1)", "Be spotted"]
    assert "Heat ○○○○○ 0/5" in await spies.ann.whole_sheet()
    log = (await spies.ann.say("log")).text
    assert [told for told in ("Heat 0 → 1", "Heat 1 → 0", "spends a Hook in Ange") if told not in log] == []


async def test_another_band_asks_again_and_the_same_band_does_not(spies):
    await spies.hooks("Chise", "Ange", 2)
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.bea.press(card, "Both")
    await spies.cho.press(card, "+1")
    assert ("= 9" in card, card.text.count("Hooks in Beatrice 0 → 1"), "1 → 0" in card) == (True, 1, False)
    assert [message.id for message in spies.cho.messages] == [card.id]
    assert (await spies.cho.press(card, "+1")).pinged == [spies.ann.id, spies.bea.id]
    assert ("picks" in card, "Two Hooks each way" in card.buttons) == (False, True)
    assert [sheet.hooks for sheet in (await spies.stored()).state.characters] == [{}] * 3


async def test_someone_who_is_waited_for_already_is_not_pinged_again_by_a_spend(spies):
    await spies.hooks("Chise", "Ange", 1)
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 4))
    assert (await spies.cho.press(card, "+1")).id == card.id


async def test_the_hook_that_a_bust_gives_has_no_button_and_cannot_be_forged(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(2, 2))
    assert cutting_in(card) == ["Not this"]
    campaign, _, item, _ = card.id_of("Not this").split(":")
    assert (await spies.bea.forge(card, f"{campaign}:spend:{item}:0.0:1")).private
    assert "held: Ange 1" in await spies.bea.sheet()


async def test_undo_brings_the_finished_move_back_with_its_buttons(spies, bust):
    finished = bust.text
    await spies.bea.press(bust, "+1")
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert (bust.text, cutting_in(bust)) == (finished, SPENDS)
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert ("undone" in bust, bust.controls) == (True, [])


async def test_undoing_what_closed_it_opens_it_again(spies, bust):
    await spies.gm.say("gm heat", character="Ange")
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    await spies.bea.press(bust, "+1")
    assert "Shaky" in bust


async def test_it_travels_in_an_export(room):
    await (await room.spies(pace="post")).hooks("Beatrice", "Ange", 1)
    await room.ann.move("Escape Notice", throw=(2, 2))
    before, file = await room.stored(), await room.gm.download("campaign export")
    await room.gm.say("campaign end")
    await room.gm.say("campaign import", file=("c.json", file))
    after = await room.stored()
    ((was,), (now,)) = before.state.recent, after.state.recent
    assert (after.settings.style.spends, now.until, now.trace) == ("interrupt", was.until, was.trace)
    await room.bea.forge(room.public()[-1], f"{after.id}:spend:{now.move.id}:0.0:1")
    assert "Heat ○○○○○ 0/5" in await room.ann.whole_sheet()
    assert any("Be spotted" in card.buttons for card in room.public())


async def test_the_buttons_go_when_the_time_has_passed_even_across_a_restart(spies, bust):
    await spies.wait(20)
    assert cutting_in(bust) == SPENDS
    await spies.restart()
    await spies.wait(10)
    assert (cutting_in(bust), "closes" in bust, "Heat 0 → 1" in bust) == ([], False, True)


async def time_passes(room):
    room.now += 30


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (time_passes, "the time to cut in on that move has passed"),
        (lambda room: room.gm.say("scene end"), "that move's scene has ended"),
        (
            lambda room: room.gm.say("gm heat", character="Ange"),
            "something that the move changed has changed",
        ),
    ],
)
async def test_a_late_press_is_explained_in_private_and_costs_nothing(spies, bust, meanwhile, why):
    spend = bust.id_of("+1")
    await meanwhile(spies)
    assert cutting_in(bust) == (SPENDS if meanwhile is time_passes else [])
    before, reply = await spies.stored(), await spies.bea.forge(bust, spend)
    assert (reply.private, f"Too late: {why}" in reply, cutting_in(bust)) == (True, True, [])
    assert (await spies.stored()).state.characters == before.state.characters


async def test_the_roller_cannot_shut_a_holder_out_by_moving_on(spies, bust):
    await spies.ann.move("Resort to Violence", throw=(1, 1))
    await spies.bea.press(bust, "+1")
    assert ("Shaky" in bust, (await spies.stored()).state.characters[0].tracks) == (True, {"pain": 1})


async def test_a_hook_that_is_lost_elsewhere_takes_its_buttons_with_it(spies, bust):
    await spies.hooks("Beatrice", "Ange", -1)
    assert cutting_in(bust) == []


def keep_busy(room):
    """Other tables have used up the edits that the bot allows itself."""
    room.env.bot.services.tidying = Cooldown(1, 3600)
    room.env.bot.services.tidying.update_rate_limit(room.now)


async def test_a_busy_bot_leaves_old_buttons_up_and_a_late_press_takes_them_away(spies, bust):
    keep_busy(spies)
    await spies.gm.say("gm heat", character="Ange")
    assert cutting_in(bust) == SPENDS
    before = await spies.stored()
    assert "the move changed has changed" in await spies.bea.press(bust, "+1")
    assert (cutting_in(bust), await spies.stored()) == ([], before)


async def test_a_busy_bot_still_brings_buttons_back(spies, bust):
    await spies.hooks("Beatrice", "Ange", -1)
    keep_busy(spies)
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert cutting_in(bust) == SPENDS


async def test_a_busy_bot_still_shows_a_spend_and_an_undo(spies, bust):
    keep_busy(spies)
    await spies.bea.press(bust, "+1")
    assert "Shaky" in bust
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert ("Heat 0 → 1" in bust, cutting_in(bust)) == (True, SPENDS)


async def test_a_crisis_that_it_triggered_is_taken_back(spies):
    await spies.gm.say("gm heat", character="Ange", by=4)
    await spies.hooks("Beatrice", "Ange", 1)
    card = await spies.ann.move("Escape Notice", throw=(2, 2))
    assert "Heat Crisis" in card
    await spies.bea.press(card, "+1")
    await spies.ann.press(card, "Be spotted")
    await spies.gm.say("scene end")
    assert ("Crisis" in card, "Nothing is open" in await spies.gm.say("pending")) == (False, True)


async def test_a_bonus_is_a_button_that_only_its_owner_can_press(spies):
    await spies.gm.say("gm bonus", character="Ange", bonus="cover")
    card = await spies.ann.move("Resort to Violence", throw=(4, 4))
    assert (card.private, card.buttons) == (False, ["Fall back", "Win it (Pain +1)", "Cover +1"])
    await spies.ann.press(card, "Win it (Pain +1)")
    assert "for Ange to claim" in await spies.bea.press(card, "Cover +1")
    claim = card.id_of("Cover +1")
    await spies.ann.forge(card, claim)
    assert (await spies.ann.forge(card, claim)).private
    assert ("Weapons +1 · Cover +1 = 10" in card, "Pain" in card) == (True, False)
    ange = (await spies.stored()).state.characters[0]
    assert (ange.bonuses, ange.tracks) == ((), {})


async def test_not_this_on_a_finished_move_leaves_nothing_of_it_and_no_undo_brings_it_back(spies):
    await spies.gm.say("gm bonus", character="Ange", bonus="cover")
    before = (await spies.stored()).state.characters
    card = await spies.ann.move("Flirt", "Beatrice", throw=(1, 1), note="Too far", bonus="cover")
    await spies.gm.say("gm xp", character="Chise", by=1)
    assert (await spies.cho.press(card, "Not this")).private
    await spies.bea.press(card, "Not this")
    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert ("waved off" in card, "Too far" in card, "Bust" in card, card.controls) == (True, False, False, [])
    assert (await spies.stored()).state.characters == before
