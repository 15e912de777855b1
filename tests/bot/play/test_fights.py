"""A fight, as the table sees it."""

import pytest

WHALE, THREAT = "The Far Whale", "Its next call will deafen them."


@pytest.fixture
async def card(pacts):
    card = await pacts.gm.say("fight start", name="The pool")
    await pacts.gm.say("fight enemy", name=WHALE, hp=37, threat=THREAT)
    return card


def live(room, channel=None):
    (card,) = [message for message in room.public(channel) if "Withdraw" in message.buttons]
    return card


async def strike(room, seat, *dice):
    room.dice.load(*dice)
    return await seat.press(live(room), "Strike")


async def test_a_whole_fight_is_run_from_its_buttons(pacts):
    gm, mira, noor = pacts.gm, pacts.ann, pacts.bea
    card = await gm.say("fight start")
    await gm.press(card, "Add an enemy")
    await gm.fill(name=WHALE, hp="9", threat=THREAT)
    assert [text for text in (f"{WHALE} · unhurt", THREAT, "10/10 HP", "Round 1") if text not in card] == []

    miss = await strike(pacts, mira, 1, 1, 6, 6)
    assert ("Deathbells" in miss, "Deathbells: owes 1 condition" in card) == (True, True)
    assert f"Active Threat, {WHALE}: {THREAT}" in await gm.press(miss, "For the GM")
    await noor.press(card, "Harm…")
    await noor.fill(target=[(await pacts.stored()).state.characters[-1].id], amount="4", bar=["hp-bar"])
    assert ("has moved" in card, "Round 2" in live(pacts), "· hurt" in live(pacts)) == (True, True, True)

    won = await strike(pacts, mira, 9, 8, 8)
    assert ("Every enemy is down" in live(pacts), (await mira.press(won, "End the fight")).private) == (
        True,
        True,
    )
    await gm.press(won, "End the fight")
    over, debt = pacts.public()[-2:]
    assert ("Mira owes 1 condition" in over, debt.pinged) == (True, [mira.id])
    await mira.press(debt, "Hopeless")
    assert ("Hopeless" in await mira.sheet(), WHALE in await mira.say("cast")) == (True, True)
    assert "ends in round 2" in (await mira.download("recap")).decode()
    assert "That fight is over" in await mira.press(miss, "The fight")


async def test_only_gms_read_an_enemys_number(pacts, card):
    await pacts.ann.say("fight harm", target=WHALE, amount="4")
    await strike(pacts, pacts.bea, 10, 10, 2, 2)
    await pacts.gm.press(await pacts.gm.say("undo"), "Undo")
    await pacts.gm.say("board")
    card = await pacts.ann.press(await strike(pacts, pacts.ann, 1, 1, 1, 1), "The fight")
    asked = [await pacts.ann.say(command) for command in ("log", "cast", "pending", "recap")]
    for seen in (*pacts.public(), *asked, await pacts.ann.sheet(WHALE)):
        assert not any(number in seen.text.split() for number in ("37", "33", "33/37")), seen
    assert (await pacts.ann.press(card, "For the GM")).text.startswith("Only this campaign's GMs")
    assert "33/37 HP" in await pacts.gm.press(live(pacts), "For the GM")


async def test_the_gm_changes_an_enemy_from_her_side_of_the_card(pacts, card):
    own = await pacts.gm.press(card, "For the GM")
    await pacts.gm.pick(own, WHALE)
    await pacts.gm.fill(hp="20", threat="")
    assert ("20/20 HP" in own, "Active Threat" in card) == (True, False)


async def test_it_survives_a_restart_an_undo_and_an_export_in_its_middle(pacts, card):
    await pacts.gm.say("fight harm", target="Mira", amount="12")
    before = card.text
    await pacts.restart()
    await pacts.gm.say("fight harm", target="Mira", amount="10")
    assert "Taken Out" in card
    await pacts.gm.press(await pacts.gm.say("undo"), "Undo")
    assert card.text == before
    await pacts.gm.say("fight end")
    await pacts.gm.press(await pacts.gm.say("undo"), "Undo")
    assert card.text == before

    file, copy = await pacts.gm.download("campaign export"), pacts.guild.create_text_channel("copy")
    await pacts.gm.at(copy).say("campaign import", file=("c.json", file))
    assert live(pacts, copy).text == before
    await pacts.gm.at(copy).say("fight end")
    assert [debt.count for debt in (await pacts.stored(copy)).state.open] == [1]


async def test_a_fight_in_a_private_thread_stays_there(pacts, card):
    den = pacts.private_thread("den", pacts.gm, pacts.ann)
    await pacts.gm.at(den).say("fight start", name="xyzzy")
    await pacts.gm.at(den).say("fight enemy", name="xyzzy the Great", hp=5, threat="xyzzy")
    await pacts.ann.at(den).press(live(pacts, den), "Join")
    await pacts.ann.at(den).say("fight harm", target="xyzzy", amount="2")
    for _ in range(2):
        asked = [await pacts.bea.say(command) for command in ("log", "cast", "pending", "recap", "board")]
        assert [seen for seen in (*pacts.public(), *asked) if "xyzzy" in seen] == []
        assert "xyzzy" not in str(await pacts.bea.suggestions("fight harm", "target"))
        await pacts.gm.at(den).say("fight end")


async def test_a_drawn_monster_enters_at_one_press_sized_for_the_cast(pacts):
    await pacts.gm.press(await pacts.gm.say("draw", table="Episode"), "Use it")
    (monster,) = (await pacts.stored()).state.plan.enemies
    card = await pacts.gm.press(pacts.public()[-1], "Start the fight")
    assert (monster.name in card, monster.threat in card) == (True, True)
    assert f"/{monster.health * 2} HP" in await pacts.gm.press(card, "For the GM")


async def test_a_killing_blow_says_so_and_its_undo_keeps_the_number_hidden(pacts, card):
    blow = await pacts.ann.say("fight harm", target=WHALE, amount="100")
    assert (blow.text, blow.buttons[0]) == (f"Mira\n{WHALE}: down · HP −100", "End the fight")
    undone = await pacts.ann.press(await pacts.ann.say("undo"), "Undo")
    assert ("HP −100" in undone, "37" in undone, "unhurt" in card) == (True, False, True)


async def test_the_table_hears_of_a_new_enemy_and_only_the_gm_of_a_changed_one(pacts, card):
    new = await pacts.gm.say("fight enemy", name="Moth", hp=23, threat="It eats the lamps.")
    assert (new.private, "It eats the lamps." in new, "23" in new) == (False, True, False)
    changed = await pacts.gm.say("fight enemy", name="Moth", hp=29)
    assert (changed.private, "29/29" in changed) == (True, True)


async def test_a_monster_drawn_in_a_fight_enters_it_at_one_press(pacts, card):
    drawn = await pacts.gm.press(await pacts.gm.say("draw", table="Monster"), "Make it so")
    await pacts.gm.press(drawn, "Bring it into the fight")
    assert card.text.count("Active Threat") == 2


async def test_a_miss_among_twelve_threats_offers_three_and_her_targets_first(pacts, card):
    for number in range(11):
        await pacts.gm.say("fight enemy", name=f"Moth {number}", hp=3, threat="*x " * 100)
    ideas = await pacts.gm.press(await pacts.ann.move("Strike", "Moth 9", throw=(1, 1)), "For the GM")
    assert (ideas.text.count("Active Threat"), "Moth 9:" in ideas.text.split("•")[1]) == (3, True)


async def test_harm_that_lands_while_the_gm_rewords_a_threat_is_kept(pacts, card):
    await pacts.gm.pick(own := await pacts.gm.press(card, "For the GM"), WHALE)
    await pacts.ann.say("fight harm", target=WHALE, amount="5")
    await pacts.gm.fill(hp="", threat="It dives.")
    assert ("32/37" in own, "It dives." in card) == (True, True)


async def test_a_private_fights_toll_is_not_on_the_sheet_that_others_read(pacts):
    gm = pacts.gm.at(pacts.private_thread("aside", pacts.bea))
    await gm.say("fight start")
    await gm.say("fight harm", target="Noor", amount="10")
    assert "Deathbells" not in await pacts.ann.sheet("Noor")
    assert "Deathbells" in await pacts.bea.at(gm.channel).sheet()
