"""Draws at the table: who may draw, what one press does, and what stays private."""

import pytest


async def test_a_mission_is_drawn_mended_used_and_undone_in_one_step(spies):
    gm = spies.gm
    before = await spies.stored()
    card = await gm.say("mission start")
    assert card.private
    assert card.buttons == ["Use it", "Again", "Show the table"]
    was = card.text.splitlines()
    card = await gm.pick(card, "Place")
    assert [a.partition(":")[0] for a, b in zip(was, card.text.splitlines(), strict=True) if a != b] == [
        "Place"
    ]
    for part, text in (("twist", "xyzzy twist"), ("order", "xyzzy order"), ("want", "xyzzy want")):
        await gm.forge(card, card.controls[1]["custom_id"], [part])
        card = await gm.fill(text=text)
    await spies.restart()
    drawn = await spies.stored()
    assert (drawn.revision, drawn.depth) == (before.revision, before.depth)

    assert "Objective" in await gm.press(card, "Show the table")
    begun = await gm.press(card, "Use it")
    state = (await spies.stored()).state
    assert state.mission in begun
    assert (len(state.clocks), len(state.strangers)) == (1, 1)
    assert not any("xyzzy" in seen for seen in spies.public())
    assert "xyzzy twist" in await gm.say("screen")
    assert "xyzzy want" in await gm.say("cast")

    (chosen,) = state.plan.orders
    for seat, sheet in zip((spies.ann, spies.bea, spies.cho), state.characters, strict=True):
        hers = sheet.id == chosen
        read = [
            await seat.press(begun, "Is it me?"),
            await seat.sheet(state.names[chosen]),
            await seat.say("log"),
        ]
        assert ["xyzzy order" in seen for seen in read] == [hers] * 3
        assert not any("xyzzy twist" in seen for seen in read)
        assert "xyzzy" not in await seat.say("sheet", share=True)
        assert state.mission not in await seat.say("log", character=state.names[chosen])

    assert (await gm.say("mission end")).buttons[0] == f"{state.plan.award} Experience (as drawn)"
    preview = await gm.say("undo")
    await gm.press(preview, preview.buttons[0])
    assert (await spies.stored()).state == drawn.state
    assert not any("xyzzy" in seen for seen in spies.public())


async def test_a_player_draws_people_and_no_surprises(spies):
    assert await spies.ann.suggestions("draw", "table") == ["Person", "Place", "Name"]
    assert "only a GM" in await spies.ann.say("draw", table="event")
    mission = await spies.gm.say("draw", table="mission")
    assert "someone else's" in await spies.ann.forge(await spies.ann.sheet(), mission.id_of("Use it"))
    assert (await spies.ann.say("draw", table="place")).buttons == ["Again", "Show the table", "Edit"]
    await spies.ann.press(await spies.ann.pick(await spies.ann.say("draw"), "Person"), "Use it")
    (met,) = (await spies.stored()).state.strangers
    assert met.name in await spies.bea.say("cast")
    assert met.pronouns
    assert met.about


OWN = """
[tables.news]
name = "News"
entries = [
  { text = "A porter sells {character}.", if = { track = "heat" }, then = { track = "heat", by = 1 } },
  "Spiders come.",
]

[tables.doubt]
name = "Doubt"
entries = [{ text = "{character} is asked to choose.", secret = true }]

[tables.rumour]
name = "Rumour"
drawn_by = "anyone"
entries = ["Spiders talk.", "{character} is watched.", "Bread is short.", "The river is high."]

[moves.listen]
name = "Listen"
roll = "none"
everyone = true
then = [{ say = "The talk:", draw = "rumour" }]
"""


@pytest.fixture
async def own(spies):
    await spies.gm.say("homebrew import", file=("own.toml", OWN.encode()))
    await spies.ann.say("lines add", text="spiders")
    return spies


async def test_an_event_changes_a_sheet_only_when_made_so(own):
    await own.gm.say("gm heat", character="Chise")
    card = await own.gm.say("draw", table="news")
    assert "A porter sells Chise." in card
    assert "Heat" in card
    assert (await own.stored()).state.characters[2].tracks == {"heat": 1}
    assert not (await own.gm.press(card, "Make it so")).private
    assert (await own.stored()).state.characters[2].tracks == {"heat": 2}
    assert b"A porter sells Chise." in await own.ann.download("recap")


async def test_a_loyalty_is_tested_once_and_no_sheet_shows_it(own):
    assert "Nothing can be drawn" in await own.gm.say("draw", table="doubt")
    await own.bea.say("character secret")
    await own.bea.fill(secret="The Directorate")
    sheets = (await own.stored()).state.characters
    assert "Beatrice is asked" in await own.gm.press(await own.gm.say("draw", table="doubt"), "Make it so")
    assert (await own.stored()).state.characters == sheets
    assert "Nothing can be drawn" in await own.gm.say("draw", table="doubt")


async def test_nothing_repeats_through_a_move_a_restart_and_an_undo(own):
    first = (await own.ann.move("Listen")).text
    assert "The talk:" in first
    preview = await own.gm.say("undo")
    await own.gm.press(preview, preview.buttons[0])
    await own.restart()
    card = await own.gm.say("draw", table="rumour")
    heard = first + card.text
    heard += (await own.gm.press(card, "Again")).text
    assert [heard.count(word) for word in ("watched", "Bread", "river", "Spiders")] == [1, 1, 1, 0]


async def test_a_bust_draws_three_new_ideas_at_each_press(spies):
    card = await spies.ann.move("Escape Notice", throw=(1, 1))
    lines = [line for _ in range(2) for line in (await spies.gm.press(card, "For the GM")).text.splitlines()]
    assert len({line for line in lines if line.startswith("•")}) == 6


async def test_an_episode_keeps_its_monster_until_the_session_ends(room):
    await room.pacts()
    card = await room.gm.press(room.public()[0], "Draw an episode")
    begun = await room.gm.press(card, "Use it")
    state = (await room.stored()).state
    (monster,) = state.plan.enemies
    assert monster.name in await room.gm.say("screen")
    assert monster.name not in begun
    assert state.mission in begun
    await room.gm.say("scene end", last=True)
    state = (await room.stored()).state
    assert (state.mission, state.plan.enemies) == ("", ())


async def test_an_export_keeps_what_was_drawn_and_whose_order_it_is(spies):
    await spies.gm.press(await spies.gm.say("mission start"), "Use it")
    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json", await spies.gm.download("campaign export")))
    here, there = (await spies.stored()).state, (await spies.stored(gm.channel)).state
    assert (there.drawn, there.plan) == (here.drawn, here.plan)


async def test_a_mission_can_be_drawn_before_anyone_has_joined(room):
    start = await room.gm.say("campaign start", game="in-love-and-war")
    assert "only a GM" in await room.ann.press(start, "Draw a mission")
    card = await room.gm.press(start, "Draw a mission")
    assert "Side order: drawn when you use this" in card
    assert (await room.gm.press(card, "Use it")).buttons == []


async def test_a_table_that_hides_what_is_unofficial_draws_nothing(spies):
    await spies.gm.say("campaign settings", unofficial=False)
    assert "nothing here for you to draw" in await spies.gm.say("draw")
    assert "name" in await spies.gm.say("mission start")


async def test_a_twist_is_corrected_in_private_and_revealed_alone(spies):
    gm = spies.gm
    await gm.press(await gm.say("mission start"), "Use it")
    posted, notes = len(spies.public()), await gm.say("notes")
    assert "private" in notes
    assert "Twist" not in await spies.ann.say("notes")
    await gm.forge(notes, notes.controls[0]["custom_id"], [notes.controls[0]["options"][0]["value"]])
    await gm.fill(text="The handler lied.")
    assert len(spies.public()) == posted
    assert "handler lied" not in await spies.ann.say("log")
    notes = await gm.say("notes")
    asked = await gm.forge(notes, notes.controls[2]["custom_id"], [notes.controls[2]["options"][0]["value"]])
    await gm.press(asked, "Yes, show everyone")
    assert "The handler lied." in spies.public()[-1]
    assert [seen for seen in spies.public() if "alone:" in seen] == []


async def test_a_drawn_mission_is_the_one_that_is_recapped_and_renamed(spies):
    gm = spies.gm
    await gm.say("mission start", name="The Opera")
    await gm.say("note", text="An aria.")
    await gm.press(await gm.say("mission end", experience=1), "Award")
    await gm.press(await gm.say("mission start"), "Use it")
    await gm.say("note", text="A chase.")
    await gm.say("mission rename", name="The Canal")
    assert (await spies.stored()).state.mission == "The Canal"
    recap = await gm.download("recap", span="mission")
    assert (b"A chase." in recap, b"An aria." in recap) == (True, False)
