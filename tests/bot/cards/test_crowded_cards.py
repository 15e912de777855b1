"""Cards that hold as much as their limits allow are still shown."""

from bot.cards.kit.home import carrying
from engine import limits

LONG = "_word_ " * (limits.NOTE // 7)  # Escaping makes it longer still.


async def test_a_fight_with_every_threat_is_shown_to_a_player_and_prompts_its_gm(pacts):
    fight = await pacts.gm.say("fight start")
    for number in range(limits.ENEMIES):
        await pacts.gm.say("fight enemy", name=f"{'Whale ' * 6}{number}", hp=9, threat=LONG)
    pacts.dice.load(1, 1, 1, 1)
    miss = await pacts.ann.pick(await pacts.ann.press(fight, "Strike"), f"{'Whale ' * 6}0")
    assert "Round 1" in await pacts.bea.press(miss, "The fight")
    assert "Active Threat" in await pacts.gm.press(miss, "For the GM")


async def test_someone_whom_many_tags_name_can_be_looked_up(spies):
    await spies.gm.say("gm npc", name="Viktor")
    for number in range(15):
        await spies.gm.say("gm tag", character="Ange", text=f"Tag {number} {LONG[:280]}of Viktor")
    card = await spies.ann.pick(await spies.ann.say("cast"), "Viktor")
    assert "Tag 14" in await spies.ann.press(card, "Next page")


async def test_a_spoiler_in_a_description_stays_one_in_the_cast(spies):
    await spies.gm.say("gm npc", name="Viktor", about="A porter, and ||a spy||")
    card = await spies.ann.say("cast")
    assert "||a spy||" in card.source


def test_a_control_gives_up_its_way_home_before_it_outgrows_discords_limit():
    long = f"{10**18}:answer:{'x' * 70}"
    assert carrying(long, "dossier/12345678") == long
