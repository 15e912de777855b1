"""Making a character by taps, and what a playbook then puts on the cards."""

import pytest

from tests.kit.games.full_sheets import make


@pytest.fixture
async def knives(room):
    """Ange is a Knife with the first of its loyalties, and Beatrice is her key relationship."""
    room.start = await room.gm.say("campaign start", game="in-love-and-war")
    await room.bea.say("character create", name="Beatrice", stats="1 2 1")
    await make(room.ann, room.start, "Ange", "Knife", 0, "Velvet Glove", "First", "Beatrice", "Later")
    return room


async def test_the_first_spy_is_called_back_when_there_is_someone_to_pick(room):
    ann, bea = room.ann, room.bea
    start = await room.gm.say("campaign start", game="in-love-and-war")
    assert "call you back" in await make(ann, start, "Ange", "Knife", 0, "One Clean Shot", "Second")
    await make(bea, start, "Beatrice", "Jailbird", "Another…")
    card = await bea.pick(bea.messages[-1], "Lies +0, Clues +1, Weapons +3")
    await bea.press(card, "Light Fingers")
    joined = room.public()[-1]
    assert joined.pinged == [ann.id]
    card = await ann.press(joined, "My relationships")
    assert "Whom were you once sent to kill?" in card
    await ann.press(await ann.press(card, "Beatrice"), "Beatrice")
    sheet = await bea.sheet("Ange")
    assert "Knife (unofficial)" in sheet
    assert "Ange had Beatrice in her sights, and didn't fire. (key)" in sheet
    assert ("widow" in sheet, "widow" in await ann.sheet()) == (False, True)


async def test_a_name_and_stats_make_her_at_once_and_the_rest_is_offered(spies):
    ann = spies.ann
    card = await ann.press(await ann.pick(await ann.sheet(), "Revenant (unofficial)"), "Glass Face")
    await ann.press(card, "My own words")
    assert "Who wept at your grave" in await ann.fill(secret="My cat.")
    assert "My cat." in await ann.sheet()
    assert "My cat." not in await ann.say("sheet", share=True)


async def test_the_authors_classifications_are_labels_one_tap_further(room):
    start = await room.gm.say("campaign start", game="in-love-and-war")
    card = await make(room.ann, start, "Ange", "Another…", "Mole")
    assert "Mole" in await room.ann.pick(card, card.options[0])


async def test_a_missions_end_asks_her_in_private_and_nobody_else_learns_the_answer(knives):
    gm, ann, bea = knives.gm, knives.ann, knives.bea
    await gm.say("mission start", name="Job")
    over = await gm.press(await gm.say("mission end", experience=2), "Award")
    assert over.pinged == [ann.id]

    async def outside():
        cards = [await bea.sheet("Ange"), await bea.say("log"), await ann.say("sheet", share=True)]
        return [card.text.partition("As it was")[0] for card in cards]

    before, asked = await outside(), await ann.press(over, "My loyalty")
    posted = len(knives.public())
    assert (await ann.press(asked, "Yes")).private
    assert (len(knives.public()), await outside()) == (posted, before)
    assert "Experience: 2, and 1 in secret" in await ann.sheet()
    assert "raised me" not in "".join(card.text for card in knives.public())


async def test_she_declares_the_words_that_she_was_shown(knives):
    ann = knives.ann
    card = await ann.pick(await ann.sheet(), "Your loyalty")
    await ann.say("character secret")
    await ann.fill(secret="The sea.")
    assert "nothing was declared" in await ann.press(card, "Declare it to everyone")
    await ann.press(await ann.pick(await ann.sheet(), "Your loyalty"), "Declare it to everyone")
    assert "The sea." in knives.public()[-1]
    assert "Loyalty, declared: The sea." in await knives.bea.sheet("Ange")


async def test_a_spy_made_after_a_lost_crisis_gets_the_same_and_may_be_declined(knives):
    gm, ann, bea = knives.gm, knives.ann, knives.bea
    await gm.say("gm pain", character="Beatrice", by=5)
    await gm.say("scene end")
    lost = await bea.move("Bleeding Out", stat="lies", throw=(1, 1))
    await make(bea, lost, "Dot", "Architect", 0, "Just a Lipstick", "Third", "Ange")
    asked = knives.public()[-1]
    assert (asked.pinged, asked.buttons[:2]) == ([ann.id], ["Accept", "Decline"])
    await ann.press(asked, "Accept")
    assert "Ange was the only one to walk out of Dot's last plan." in await bea.sheet()


async def test_a_pactbearer_picks_a_power_and_levels_when_a_session_ends(room):
    gm, ann = room.gm, room.ann
    start = await gm.say("campaign start", game="sealed-pacts")
    await room.bea.say("character create", name="Noor", stats="-1 0 1 2")
    card = await make(ann, start, "Mira", "The Fine Print")
    assert "Wants: One secret a week" in card
    for label in (card.buttons[0], "Noor", "Noor"):
        card = await ann.press(card, label)
    ended = await gm.say("scene end", last=True)
    assert "GMs can do that" in await ann.press(ended, "GM: grant everyone a level")
    granted = await gm.press(ended, "GM: grant everyone a level")
    assert (await gm.press(ended, "GM: grant everyone a level")).private
    await ann.press(await ann.press(granted, "Take my level"), "Dear Diary")
    assert "The Fine Print, level 2" in await ann.sheet()
    assert "no level to spend" in await ann.say("advance")
    await gm.say("gm level", character="Mira")
    assert "Sign in Deeper Ink" in (await ann.say("advance")).buttons


async def test_forget_me_takes_her_loyalty_declared_or_not(knives):
    ann = knives.ann
    await ann.press(await ann.pick(await ann.sheet(), "Your loyalty"), "Declare it to everyone")
    assert b"raised me" in await knives.gm.download("campaign export")
    card = await ann.press(await ann.say("privacy"), "Forget me")
    await ann.press(card, card.buttons[0])
    assert b"raised me" not in await knives.gm.download("campaign export")


async def test_a_classification_outlasts_an_export_and_being_hidden(knives):
    before, gm = (await knives.ann.sheet()).text, knives.gm
    await gm.say("campaign settings", unofficial=False)
    assert "sights" not in await knives.ann.sheet()
    data, hall = await gm.download("campaign export"), knives.guild.create_text_channel("hall")
    await gm.at(hall).say("campaign import", file=("c.json", data))
    await gm.at(hall).say("campaign settings", unofficial=True)
    assert "\n".join(before.splitlines()[2:-1]) in await knives.ann.at(hall).sheet()
