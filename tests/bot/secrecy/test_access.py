import pytest

from bot.interaction.routing.registry import CONTROLS, SOURCES


@pytest.mark.parametrize("where", ["another channel", "another server"])
async def test_a_forged_control_reaches_no_other_campaign(spies, where):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    ids = [
        card.id_of("Both"),
        (await spies.gm.say("undo")).id_of("Undo"),
        (await spies.ann.move("Read Her")).id_of("Chise"),
    ]
    before = await spies.stored()
    ids += [f"{before.id}:page:{name}::0" for name in SOURCES]

    guild = spies.guild if where == "another channel" else spies.env.create_guild("Elsewhere")
    member = spies.bea.member if guild is spies.guild else guild.add_member(spies.bea.member.user)
    bea = type(spies.bea)(spies, member, guild.create_text_channel("mine"))
    own = await bea.say("campaign start", game="in-love-and-war", name="Mine")
    for forged in ids:
        assert "no longer plays here" in await bea.forge(own, forged)
    refusal = "GMs can do that" if guild is spies.guild else "gone already"
    assert refusal in await bea.forge(own, f"{before.id}:delete")
    assert "Did you mean Mine?" in await bea.say("campaign link", name="Cold Hearts")
    assert "Did you mean Mine?" in await bea.say("campaign link", name=str(before.id))
    assert await spies.stored() == before


async def test_a_menu_answers_only_to_the_person_it_asked(spies):
    await spies.gm.say("mission start", name="The Opera")
    award = (await spies.gm.say("mission end", experience=3)).id_of("Award")
    assert "someone else's" in await spies.ann.forge(await spies.ann.sheet(), award)


async def test_a_gms_button_is_checked_when_it_is_pressed(spies):
    await spies.gm.say("mission start", name="The Opera")
    menu = await spies.gm.say("mission end", experience=3)
    await spies.gm.say("homebrew add")
    form = spies.gm.result
    await spies.gm.say("campaign add-gm", member=spies.ann)
    await spies.ann.say("campaign remove-gm", member=spies.gm)
    assert "Only this campaign's GMs" in await spies.gm.press(menu, "Award")
    spies.gm.result = form
    assert "Only this campaign's GMs" in await spies.gm.fill(name="X", roll=["none"], on_bust="x")


async def test_any_id_at_all_gets_a_private_answer_and_changes_nothing(spies):
    await spies.hooks("Ange", "Beatrice", 1)
    before, own = await spies.stored(), await spies.cho.sheet()
    ids = ["", "hello", ":", "9" * 30 + ":log", f"{before.id}:undo:{'9' * 18}", f"{before.id}:nothing"]
    ids += [f"{before.id}:page:{name}:{word}:0" for name in SOURCES for word in ("x/y", "-1", "9" * 18)]
    ids += [
        ":".join([str(before.id), verb, *[word] * n])
        for verb in CONTROLS.keys() - {"away!"}  # That form may be sent empty, and is anyone's to send.
        for n in range(4)
        for word in ("x", "-1")
    ]
    public = len(spies.public())
    for forged in ids:
        await spies.cho.forge(own, forged)
        assert len(spies.public()) == public, forged
    assert await spies.stored() == before


async def test_a_forged_press_draws_over_no_other_message(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.cho.forge(card, f"{(await spies.stored()).id}:settle:x:x")
    assert "Both" in card.buttons
