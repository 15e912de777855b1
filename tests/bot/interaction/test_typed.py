import pytest

from tests.bot.interaction.test_every_command import leaves, required


async def test_no_option_has_a_least_length_and_a_blank_is_refused(spies):
    before = await spies.stored()
    for name, command in leaves(spies):
        for option in command.get("options", []):
            assert not option.get("min_length"), name
            if option["required"] and option["type"] == 3 and not option.get("choices"):
                reply = await spies.gm.say(name, **required(command, spies.ann) | {option["name"]: ""})
                assert (reply.private, f"“{option['name']}” is blank" in reply) == (True, True), name
    assert await spies.stored() == before


async def test_a_time_is_read_like_any_number(spies):
    await spies.gm.say("campaign settings", grace="\uff19\uff10\uff53")
    assert (await spies.stored()).settings.style.grace == 90


@pytest.mark.parametrize("typed", ["<@{id}>", "<@!{id}>", "@Bea", "bea"])
async def test_a_member_means_their_character(spies, typed):
    typed = typed.format(id=spies.bea.id)
    await spies.bea.say("character edit")
    await spies.bea.fill(name="Wren")
    assert "Wren" in await spies.ann.sheet(typed)
    assert "Wren: Heat 0 → 1" in await spies.gm.say("gm heat", character=typed)
    assert (await spies.ann.suggestions("move", "target", typed))[0] == "Wren"

    await spies.bea.say("character create", name="Zed", stats="2 1 1")
    assert "Wren or Zed" in await spies.ann.sheet(typed)
    menu = await spies.ann.move("Flirt", typed, throw=(3, 3))
    assert menu.buttons == ["Wren", "Zed", "Someone else"]
    await spies.ann.press(menu, "Zed")
    state = (await spies.stored()).state
    assert state.names[state.open[0].target] == "Zed"


async def test_a_sheets_name_comes_before_a_members(spies):
    await spies.gm.say("gm npc", name="Cho")
    assert "Cho: Heat" in await spies.gm.say("gm heat", character="Cho")
    assert "Chise: Heat" in await spies.gm.say("gm heat", character="@Cho")


async def test_a_member_with_no_character_is_not_a_stranger(spies):
    menu = await spies.ann.move("Read Her", f"<@{spies.gm.id}>")
    assert (menu.private, "That member plays no spy here" in menu) == (True, True)


async def test_codes_become_names_in_options_and_forms(spies):
    typed, read = f"<@{spies.bea.id}> in <#{spies.channel.id}> <a:wave:123>", "@Bea in #table :wave:"
    card = await spies.ann.say("roll", note=typed)
    assert (read in card, list(card.pinged)) == (True, [])
    await spies.ann.say("character edit")
    await spies.ann.fill(name="Ange <:rose:45>", look=typed)
    ange = (await spies.stored()).state.characters[0]
    assert (ange.name, ange.look) == ("Ange :rose:", read)


async def test_someone_else_asks_who_and_may_share_a_sheets_name(spies):
    menu = await spies.ann.pick(await spies.ann.sheet(), "Flirt (Lies +2)")
    await spies.ann.press(menu, "Someone else")
    spies.dice.load(3, 3)
    await spies.ann.fill(name="Beatrice")
    move = (await spies.stored()).state.recent[-1].move
    assert (move.target, move.stranger) == (None, "Beatrice")


async def test_someone_else_asks_who_the_ally_is(pacts):
    await pacts.gm.say("gm condition", character="Mira", condition="Hopeless")
    menu = await pacts.ann.say("recover", condition="Hopeless", ally="Someone else")
    await pacts.ann.press(menu, "Someone else")
    await pacts.ann.fill(name="the baker")
    assert (await pacts.stored()).state.open[0].stranger == "the baker"


async def test_a_bare_retire_confirms_whom_it_named(spies):
    asked = await spies.ann.say("character retire")
    assert (asked.private, len((await spies.stored()).state.in_play)) == (True, 3)
    await spies.ann.say("character create", name="Dot", stats="2 1 1")
    assert not (await spies.ann.press(asked, "Yes, retire Ange")).private
    assert [c.name for c in (await spies.stored()).state.characters if c.retired] == ["Ange"]
