import pytest


@pytest.fixture
async def waiting(room):
    return await room.spies(spends="wait")


async def test_a_left_out_target_is_asked_for_and_the_menu_outlives_a_restart(spies):
    menu = await spies.ann.move("Flirt", note="Shall we?", modifier=1)
    assert (menu.private, menu.buttons) == (True, ["Beatrice", "Chise", "Someone else"])
    chise = menu.id_of("Chise")
    await spies.restart()
    spies.dice.load(3, 3)
    card = await spies.ann.press(menu, "Chise")
    assert "Shall we?" in card
    assert "Lies +2 · modifier +1 = 9" in card
    assert "done already" in await spies.ann.forge(menu, chise)
    assert len((await spies.stored()).state.open) == 1


async def test_dan_and_daniel(spies):
    for name in ("Dan", "Daniel"):
        await spies.gm.say("gm npc", name=name)
    assert "Ange → Dan\n" in await spies.ann.move("Flirt", "dan", throw=(6, 6))
    asked = await spies.bea.move("Flirt", "da")
    assert (asked.private, asked.buttons) == (True, ["Dan", "Daniel", "Someone else"])


async def test_a_gm_answers_for_someone_with_no_sheet(spies):
    assert await spies.ann.suggestions("move", "target", "the guard") == ["Someone else: the guard"]
    menu = await spies.ann.move("Read Her", "the guard", throw=(4, 4))
    card = await spies.ann.press(menu, "Someone else")
    assert ("Ange → the guard" in card, card.pinged) == (True, [spies.gm.id])
    await spies.gm.press(card, "Evade")
    assert "The GM picks “Evade”" in card
    assert "Someone with no sheet has no Hooks" in card


async def test_the_gm_answers_for_a_player_who_left_or_hands_her_spy_on(spies):
    first = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    second = await spies.cho.move("Read Her", "Beatrice", throw=(4, 4))
    spies.guild.remove_member(spies.bea.member)
    confirm = await spies.gm.press(first, "An offer")
    assert (confirm.private, "Waiting for" in first) == (True, True)
    await spies.gm.press(confirm, "Yes, answer for Beatrice")
    assert "picks “An offer” (by the GM)" in first

    ping = await spies.gm.say("gm assign", character="Beatrice", member=spies.ann)
    assert ping.pinged == [spies.ann.id]
    await spies.ann.press(second, "Evade")
    assert "Chise: Hooks in Beatrice 0 → 1" in second


async def test_a_question_that_passes_to_another_person_pings_them_once(waiting):
    await waiting.hooks("Chise", "Ange", 1)
    card = await waiting.ann.move("Read Her", "Beatrice", throw=(5, 4))
    assert card.pinged == []
    assert (await waiting.cho.press(card, "Let it stand")).pinged == [waiting.bea.id]
    assert "Ange speaks first" in card
    assert (await waiting.bea.press(card, "Honestly")).pinged == [waiting.ann.id]
    assert (await waiting.ann.press(card, "Happy")).id == card.id


async def test_by_post_holders_and_narrating_gms_are_pinged_too(room):
    await (await room.spies(pace="post", spends="wait")).hooks("Beatrice", "Ange", 1)
    card = await room.ann.move("Assess the Situation", throw=(3, 3))
    assert card.pinged == [room.bea.id]
    assert "12 hours left" in await room.ann.press(card, "Settle")
    room.now += 12 * 3600
    assert (await room.ann.press(card, "Settle")).pinged == [room.gm.id]


@pytest.mark.parametrize("spends", ["wait", "interrupt"])
async def test_a_holder_with_hooks_in_both_is_asked_which(room, spends):
    spies = await room.spies(spends=spends)
    await spies.hooks("Chise", "Ange", 1)
    await spies.hooks("Chise", "Beatrice", 2)
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.cho.press(await spies.cho.press(card, "+1"), "Chise's Hook in Beatrice (2)")
    assert "Chise spends a Hook in Beatrice for +1 (1 left)" in card
    assert "= 9" in card


@pytest.mark.parametrize("spends", ["wait", "interrupt"])
async def test_a_second_press_changes_nothing_and_gets_a_private_word(room, spends):
    spies = await room.spies(spends=spends)
    await spies.hooks("Beatrice", "Ange", 3)
    card = await spies.ann.move("Escape Notice", throw=(3, 3))
    spend = card.id_of("+1")
    await spies.bea.forge(card, spend)
    again = await spies.bea.forge(card, spend)
    assert (again.private, "moved on" in again) == (True, True)
    assert "held: Ange 2" in await spies.bea.sheet()


async def test_a_stale_press_redraws_a_card_whose_edit_was_lost(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    before = dict(vars(card.stored))
    await spies.bea.press(card, "Both")
    vars(card.stored).update(before)
    assert "already over" in await spies.bea.press(card, "An offer")
    assert ("Hooks in Beatrice 0 → 1" in card, "An offer" in card.buttons) == (True, False)


async def test_pending_lists_who_owes_what_and_reposts_a_lost_card(spies):
    kept = await spies.cho.move("Read Her", "Ange", throw=(4, 4))
    spies.delete(await spies.ann.move("Flirt", "Beatrice", throw=(3, 3)))
    reposted = await spies.bea.say("pending")
    listing = spies.bea.messages[0]
    assert "Ange's Flirt → Beatrice waits for Beatrice" in listing
    assert all(str(card.id) in listing.source for card in (kept, reposted))
    await spies.bea.press(reposted, "Both")
    moved = await spies.bea.pick(listing, "Chise: Read Her → Ange")
    assert (kept.controls, moved.buttons) == ([], ["Honestly", "Evade", "+1", "Not this"])


async def test_gm_cancel_returns_the_hooks(spies):
    await spies.hooks("Ange", "Beatrice", 1)
    card = await spies.ann.move("Open Up", "Beatrice", throw=(4, 4))
    await spies.gm.press(await spies.gm.say("gm cancel"), "Ange: Open Up → Beatrice")
    assert ("called off by the GM" in card, "Hooks in Beatrice 0 → 1" in card, card.controls) == (
        True,
        True,
        [],
    )


async def test_crises_get_their_buttons_in_order_and_a_helper_lends_hooks(spies):
    await spies.hooks("Ange", "Beatrice", 1)
    await spies.gm.say("gm heat", character="Ange", by=5)
    await spies.gm.say("gm suspicion", character="Ange", by=9)
    assert "Exposed And Pursued" not in await spies.ann.suggestions("move", "name")
    await spies.gm.say("scene end")
    _, heat, suspicion = spies.gm.messages
    assert (suspicion.buttons, "Bust: Ange is captured or killed" in heat) == ([], True)
    spies.dice.load(5, 5)
    assert "Heat 5 → 0" in await spies.ann.press(heat, "Helped by Beatrice +1")
    assert (heat.buttons, "Lies +2" in suspicion.buttons) == ([], True)


async def test_real_dice_are_labelled_where_allowed(spies):
    assert "Real dice are off" in await spies.ann.move("Escape Notice", dice="4 5")
    await spies.gm.say("campaign settings", own_dice=True)
    assert "4 + 5 (real dice) · Lies +2 = 11" in await spies.ann.move("Escape Notice", dice="4 5")


async def test_a_plain_roll_has_a_band_and_no_effects(spies):
    await spies.hooks("Beatrice", "Ange", 3)
    spies.dice.load(1, 2)
    card = await spies.ann.say("roll", stat="lies", modifier=-1)
    assert ("Bust" in card, "= 4" in card, "+1" in card.buttons) == (True, True, False)
    assert "🎲" in await spies.gm.say("roll")


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("gm heat", {"character": "Nobody"}, "no spy called “Nobody”"),
        ("gm stat", {"character": "Ange", "stat": "lies", "value": 4}, "from −1 to +3"),
        ("gm hooks", {"holder": "Ange", "target": "Ange", "by": 1}, "in someone else"),
        ("gm xp", {"character": "Ange", "by": 2**52}, "“by” is from"),
        ("move", {"name": "Escape Notice", "character": "Ange", "dice": "9 9"}, "rolls 2d6"),
        ("character create", {"name": "Dot", "stats": "9 9 9"}, "from −1 to +3"),
        ("mission end", {"experience": 2}, "No mission"),
        ("gm condition", {"character": "Ange"}, "It is for Sealed Pacts"),
        ("campaign settings", {"pace": "post", "grace": "soon"}, "Try 90s"),
        ("sheet", {"character": "Beatirce"}, "Did you mean Beatrice"),
    ],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(spies, command, options, reason):
    before = await spies.stored()
    reply = await spies.gm.say(command, **options)
    assert (reply.private, reason in reply) == (True, True), reply
    assert await spies.stored() == before


async def test_an_unexpected_error_is_logged_with_its_cause_and_answered(spies, logged_errors):
    before = await spies.stored()
    reply = await spies.ann.move("Escape Notice", throw=("a broken die",))
    assert (reply.private, "Nothing was changed" in reply) == (True, True)
    assert "TypeError" in logged_errors.pop()
    assert await spies.stored() == before


async def test_the_card_says_when_the_gm_let_it_stand_for_a_player(waiting):
    await waiting.hooks("Beatrice", "Ange", 1)
    card = await waiting.ann.move("Resort to Violence", throw=(5, 4))
    await waiting.gm.press(await waiting.gm.press(card, "Let it stand"), "Yes, answer for Beatrice")
    assert "Beatrice picks “Let it stand” (by the GM)" in card


async def test_crises_not_yet_due_do_not_crowd_a_question_off_pendings_first_page(spies):
    await spies.gm.say("gm npc", name="Duke")
    for name in ("Ange", "Beatrice", "Chise", "Duke"):
        for peril in ("heat", "suspicion", "pain"):
            await spies.gm.say(f"gm {peril}", character=name, by=5)
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    assert "waits for Beatrice" in await spies.bea.say("pending")
