"""What is done in private is seen there, by whoever did it, and by the GMs. Marked text must reach nobody
else.
"""

import json
import re

import discord
import pytest

from tests.bot.interaction.test_every_command import leaves, required

MARK = re.compile("xyzzy", re.IGNORECASE)


@pytest.fixture
async def thread(spies):
    return spies.private_thread("handler", spies.ann)


async def plant(room, game):
    """Marked text, by every private route. Ann is in on it, and Bea is not."""
    gm, ann = room.gm, room.ann
    spies = game == "spies"
    me, solo, aimed, other = (
        ("Ange", "Escape Notice", "Flirt", "Beatrice")
        if spies
        else ("Mira", "Charge In", "Have A Chat", "Noor")
    )
    await gm.say("campaign settings", remind_after="1h")
    await gm.say("board")
    den = room.guild.create_text_channel(
        "den",
        overwrites={
            room.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            ann.member: discord.PermissionOverwrite(view_channel=True),
            gm.member: discord.PermissionOverwrite(view_channel=True),
        },
    )
    await gm.at(den).say("campaign link", name=(await room.stored()).name, private=True)
    places = [room.private_thread("handler", ann), den]
    await gm.say("gm npc", name="Xyzzy Ghost", hidden=True)
    await gm.say("gm tag", character="Xyzzy Ghost", text="xyzzy on a ghost")
    await gm.move(solo, character="Xyzzy Ghost", throw=(1, 1))
    await gm.say("clock add", name="Xyzzy hidden clock", size=4, hidden=True)
    await gm.say("clock tick", name="Xyzzy hidden clock")
    await ann.say("note", text="xyzzy private note", private=True)
    await ann.say("roll", note="xyzzy secret roll", secret=True)
    await ann.move(solo, '"xyzzy secret guard"', note="xyzzy secret move", secret=True, throw=(1, 1))
    if spies:
        await gm.say("gm pain", character="Xyzzy Ghost", by=5)
        await room.hooks("Beatrice", "Ange", 3)
        await room.hooks("Xyzzy Ghost", "Ange", 2)
        await room.hooks("Beatrice", "Xyzzy Ghost", 1)
    for number, place in enumerate(places):
        there, gm_there = ann.at(place), gm.at(place)
        await gm_there.say("scene start", name=f"xyzzy scene {number}")
        await gm_there.say("gm npc", name=f"Xyzzy Handler {number}")
        await gm_there.say("gm tag", character=me, text=f"xyzzy tag {number}")
        await gm_there.say("clock add", name=f"xyzzy clock {number}", size=3)
        await there.say("note", text="xyzzy note")
        card = await there.move(
            "Assess the Situation" if spies else solo,
            f'"xyzzy stranger {number}"',
            note="xyzzy",
            throw=(4, 4),
            **({"bonus": "none"} if spies else {}),
        )
        await gm_there.press(card, "Narrate")
        await gm_there.fill(text="xyzzy narration")
        if spies:
            await gm_there.say("gm heat", character=me, reason="xyzzy reason")
            await gm_there.press(await gm_there.say("undo"), "Undo")
            await gm_there.say("gm suspicion", character=me, reason="xyzzy reason")
        await there.move(aimed, other, note="xyzzy left open", throw=(4, 4) if spies else (9, 9))
        await there.say(
            "character create", name=f"Xyzzy Alias {number}", stats="2 1 1" if spies else "2 1 0 -1"
        )
        await there.say("character switch", name=me)
    await room.wait(7200)
    return places


async def snoop(room, seat):
    """Everything that this person can be shown, by every command, autocomplete and control."""
    shown, cards = [], []

    async def note():
        shown.append(json.dumps(seat.result.modal))
        for message in seat.messages:
            shown.append(message.source + json.dumps(message.controls))
            cards.append(message)
        for attachment in seat.result.response.attachments if seat.result.response else ():
            shown.append((await attachment.read()).decode(errors="ignore") + (attachment.description or ""))

    for name, command in leaves(room):
        options = [option for option in command.get("options", []) if option.get("autocomplete")]
        for option in options:
            shown += await seat.suggestions(name, option["name"], "")
        if name not in ("character retire", "x-card"):
            for typed in ("Xyzz", "Ange") if options else ("Ange",):
                named = {
                    option["name"]: typed for option in options if option["name"] in ("character", "target")
                }
                await seat.say(name, **required(command, seat, typed) | named)
                await note()
            if options:
                await seat.say(name, **required(command, seat))
                await note()
    pressed = set()
    while cards and len(pressed) < 150:
        card = cards.pop()
        for control in card.controls:
            for values in [[option["value"]] for option in control.get("options", [])[:3]] or [None]:
                key = (re.sub(r":\d{15,}", "", control["custom_id"]), str(values))
                there = card.id in room.env.backend.messages[card.stored.channel_id]
                if there and key not in pressed and not re.search("forget|undo:", key[0]):
                    pressed.add(key)
                    await seat.forge(card, control["custom_id"], values)
                    await note()
    return shown


@pytest.mark.parametrize("game", ["spies", "pacts"])
async def test_an_outsider_finds_no_marked_text_anywhere(room, game):
    await getattr(room, game)(pace="post")
    places = await plant(room, game)
    inside = [card for place in places for card in room.public(place)]
    assert sum(bool(MARK.search(card.text)) for card in inside) >= 12
    assert [card for card in inside if room.bea.id in card.pinged] == []
    campaign, anchor = await room.stored(), room.public()[0]
    shown = []
    # Ids that a modified client could send.
    ids = [item.id for item in (*campaign.state.open, *campaign.state.unnarrated)] + [
        c.id for c in campaign.state.characters
    ]
    forged = [f"page:{source}:{key}:0" for key in ids for source in ("item", "told", "sheet", "more")]
    forged += [f"{verb}:{key}" for key in ids for verb in ("narrate", "prompts", "waits")] + [
        f"log:{key}:from:999" for key in ids
    ]
    forged += [f"page:entry:{revision}:0" for revision in range(1, campaign.revision + 1)]
    for custom_id, values in [*((each, None) for each in forged), *(("repost", [key]) for key in ids)]:
        shown.append((await room.bea.forge(anchor, f"{campaign.id}:{custom_id}", values)).source)
    for command in ("sheet", "recap"):
        await room.gm.say(
            command,
            share=True,
            **({"character": campaign.state.characters[0].name} if command == "sheet" else {}),
        )
    await room.gm.say("map")
    await room.gm.say("pending")
    shown += await snoop(room, room.bea)
    await room.gm.say("scene end")
    shown += [card.source + json.dumps(card.controls) for card in room.public()]
    assert len(shown) > 300
    assert [text for text in shown if MARK.search(text)] == []


async def test_an_export_keeps_what_is_hidden_hidden(spies):
    places = await plant(spies, "spies")
    data = await spies.gm.download("campaign export")
    assert not any(str(place.id).encode() in data for place in places)
    channel = spies.guild.create_text_channel("again")
    gm, bea = spies.gm.at(channel), spies.bea.at(channel)
    await gm.say("campaign import", file=("c.json", data))
    log, page = "", await bea.say("log")
    while "Older" in page.buttons:
        log += page.text
        page = await bea.press(page, "Older")
    told = [
        log,
        (await bea.say("pending")).text,
        (await bea.say("cast")).text,
        (await bea.sheet("Ange")).text,
        (await bea.download("recap")).decode(),
    ]
    assert [
        text for text in (*told, *(card.text for card in spies.public(channel))) if MARK.search(text)
    ] == []
    assert "Xyzzy Ghost" in await gm.say("cast")
    pending = await gm.say("pending")
    card = await gm.forge(
        pending, pending.controls[0]["custom_id"], [pending.controls[0]["options"][0]["value"]]
    )
    assert (card.private, "xyzzy left open" in card) == (True, True)


async def test_elsewhere_the_numbers_show_and_the_log_says_only_that_they_changed(spies, thread):
    await spies.ann.at(thread).move("Escape Notice", throw=(1, 1))
    assert "Heat ●○○○○ 1/5" in await spies.bea.sheet("Ange")
    last = (await spies.bea.say("log")).text.split("▸")[-1]
    assert ("Ange's sheet changed in private" in last, "Escape" in last, "Ann" in last) == (
        True,
        False,
        False,
    )
    for reader in (spies.ann, spies.gm):
        assert "Escape Notice" in await reader.say("log")


async def test_private_play_that_changes_no_sheet_leaves_no_trace(spies, thread):
    before = (await spies.bea.say("log")).text
    await spies.ann.at(thread).move("Resort to Violence", throw=(6, 6))
    assert (await spies.bea.say("log")).text == before


async def test_others_in_the_thread_read_it_only_there(spies):
    thread = spies.private_thread("both", spies.ann, spies.bea)
    card = await spies.ann.at(thread).move("Flirt", "Beatrice", throw=(3, 3))
    assert card.pinged == [spies.bea.id]
    assert ("Flirt" in await spies.bea.at(thread).say("log"), "Flirt" in await spies.bea.say("log")) == (
        True,
        False,
    )
    await spies.bea.at(thread).press(card, "A Hook each way")
    assert "Ange: Hooks in Beatrice 0 → 1" in card


async def test_a_private_roll_waits_for_nobody_who_cannot_see_it(spies, thread):
    await spies.gm.say("campaign settings", spends="wait", pace="post")
    await spies.hooks("Chise", "Ange", 3)
    card = await spies.ann.at(thread).move("Flirt", "Beatrice", throw=(3, 3))
    assert ("so far" in card, "The GM, for Beatrice" in card, card.pinged) == (False, True, [spies.gm.id])
    await spies.gm.at(thread).press(card, "An offer")
    assert (await spies.stored()).state.open == ()


async def test_a_secret_move_is_played_on_the_rollers_own_card(spies):
    count = len(spies.public())
    card = await spies.ann.move("Escape Notice", secret=True, throw=(3, 3))
    assert (card.private, "Escape Notice" in await spies.gm.say("pending")) == (True, True)
    await spies.ann.press(card, "Slip away (Heat +1)")
    assert ("Heat 0 → 1" in card, len(spies.public())) == (True, count)
    assert "another player's" in await spies.ann.move("Flirt", "Beatrice", secret=True)


async def test_posting_a_private_card_again_elsewhere_shows_it_to_one_person(spies, thread):
    await spies.ann.at(thread).move("Escape Notice", throw=(3, 3))
    count = len(spies.public())
    card = await spies.gm.pick(await spies.gm.say("pending"), "Ange: Escape Notice")
    assert (card.private, "Be spotted" in card.buttons, len(spies.public())) == (True, True, count)


async def test_a_hidden_character_is_nowhere_until_revealed_and_gives_up_a_name_without_a_word(spies):
    assert (await spies.gm.say("gm npc", name="Wren", hidden=True)).private
    assert "can't tell which" in await spies.ann.sheet("Wren")
    assert "/gm reveal" in await spies.gm.move("Flirt", "Ange", character="Wren")
    assert "Wren joins" in await spies.cho.say("character create", name="Wren", stats="2 1 1")
    assert not (await spies.gm.press(await spies.gm.say("gm reveal", character="Wren 2"), "Everyone")).private
    assert "played by the GM" in await spies.ann.sheet("Wren 2")


async def test_a_campaign_that_lives_in_a_private_thread_hides_nothing_from_its_own_board(room):
    thread = room.private_thread("ours", room.ann)
    await room.gm.at(thread).say("campaign start", game="sealed-pacts")
    await room.ann.at(thread).say("character create", name="Mira", stats="2 1 0 -1")
    assert "Mira" in await room.gm.at(thread).say("board")


async def begun_in_a_private_thread(room, scene="", **link):
    """Then linked to a newer channel, where Bea, who isn't in the thread, has filled her Heat."""
    thread = room.private_thread("ours", room.ann)
    await room.gm.at(thread).say("campaign start", game="in-love-and-war", name="Cold Hearts")
    await room.gm.at(thread).say("campaign settings", remind_after="1h")
    await room.gm.at(thread).say("note", text="We begin")
    hall = room.guild.create_text_channel("hall")
    if scene:
        await room.gm.at(thread).say("scene start", name=scene)
    gm = room.gm.at(hall)
    await gm.press(await gm.say("campaign link", name="Cold Hearts", **link), "Link it")
    await room.bea.at(hall).say("character create", name="Beatrice", stats="2 1 1")
    await room.gm.at(hall).say("gm heat", character="Beatrice", by=5)
    return thread, hall


async def test_the_private_thread_that_a_campaign_began_in_is_not_its_table_once_it_has_another(room):
    thread, hall = await begun_in_a_private_thread(room)
    await room.gm.at(thread).say("scene end")
    crisis = room.public(hall)[-1]
    assert ("Exposed And Pursued" in crisis, crisis.pinged) == (True, [room.bea.id])
    await room.wait(3600)
    assert room.public(hall)[-1].pinged == [room.bea.id]
    assert "still waits" in room.public(hall)[-1]
    assert [card for card in room.public(thread) if card.pinged or "Exposed And Pursued" in card] == []
    assert str(thread.id) not in await room.bea.at(hall).say("campaign info")


async def test_a_gm_is_asked_before_a_link_shows_what_was_played_in_the_only_private_thread(room):
    thread, hall = room.private_thread("ours", room.ann), room.guild.create_text_channel("hall")
    await room.gm.at(thread).say("campaign start", game="in-love-and-war", name="Cold Hearts")
    await room.gm.at(thread).say("note", text="The Duke is the mole")
    asked = await room.gm.at(hall).say("campaign link", name="Cold Hearts")
    assert (asked.private, "none of that play is hidden" in asked) == (True, True)
    bea = room.bea.at(hall)
    assert "GMs can do that" in await bea.forge(await bea.say("privacy"), asked.id_of("Link it"))
    elsewhere = room.env.create_guild("Elsewhere").create_text_channel("theirs")
    forged = asked.id_of("Link it").replace(str(hall.id), str(elsewhere.id))
    assert "can't link that channel" in await room.gm.at(hall).forge(asked, forged)
    assert "no campaign in this channel" in await bea.say("log")
    await room.gm.at(hall).press(asked, "Link it")
    assert "The Duke is the mole" in await bea.say("log")


async def test_a_crisis_of_a_scene_whose_thread_has_become_private_comes_to_the_table(room):
    thread, hall = await begun_in_a_private_thread(room, scene="Ours")
    gm = room.gm.at(hall)
    await gm.say("mission start", name="The Opera")
    await room.gm.at(thread).say("gm suspicion", character="Beatrice", by=5)
    await gm.say("gm heat", character="Beatrice", by=-5)
    await gm.press(await gm.say("mission end", experience=1), "Award")
    assert [card.pinged for card in room.public(hall) if "Crisis ·" in card] == [[room.bea.id]]
    assert [card for card in room.public(thread) if "Crisis ·" in card] == []


async def test_where_every_place_is_private_an_outsider_is_still_not_pinged_in(room):
    thread, hall = await begun_in_a_private_thread(room, private=True)
    await room.gm.at(thread).say("scene end")
    await room.wait(3600)
    assert [card for card in room.public(thread) if card.pinged] == []
    assert [card.pinged for card in room.public(hall) if "still waits" in card] == [[room.bea.id]]


async def test_the_whole_tables_scene_is_named_in_private_only_after_a_warning(spies, thread):
    await spies.gm.say("gm heat", character="Beatrice", by=5)
    gm = spies.gm.at(thread)
    await gm.press(await gm.say("scene end", next="The docks"), "Yes, show everyone")
    crisis = spies.public()[-1]
    assert ("Exposed And Pursued" in crisis, crisis.pinged) == (True, [spies.bea.id])
    assert [card for card in spies.public(thread) if card.pinged] == []


async def test_a_secret_roll_is_secret_from_a_private_thread_too(spies):
    thread = spies.private_thread("both", spies.ann, spies.bea)
    await spies.ann.at(thread).say("roll", note="xyzzy", secret=True)
    assert "xyzzy" not in await spies.bea.at(thread).say("log")


async def test_nothing_done_in_a_private_thread_pings_an_outsider_into_it(spies, thread):
    gm = spies.gm.at(thread)
    await gm.say("scene start", name="The handler")
    await gm.say("gm pain", character="Beatrice", by=5)
    await gm.say("gm assign", character="Chise", member=spies.bea)
    await gm.say("scene end")
    assert [card for card in spies.public(thread) if card.pinged] == []
    assert [card.pinged for card in spies.public() if "Bleeding Out" in card] == [[spies.bea.id]]


async def test_a_hidden_character_stays_out_of_the_log_after_being_removed(spies):
    await spies.gm.say("gm npc", name="Xyzzy", hidden=True)
    await spies.gm.say("gm bonus", character="Xyzzy", bonus="Cover")
    await spies.gm.say("scene end")
    await spies.gm.press(await spies.gm.say("gm remove", character="Xyzzy"), "Yes, remove Xyzzy")
    log = await spies.bea.say("log")
    assert ("Scene 1 ends" in log, "Xyzzy" in log) == (True, False)


async def test_news_goes_to_those_whose_business_it_is(spies, thread):
    await spies.gm.say("clock add", name="Midnight", size=1)
    await spies.gm.at(thread).say("clock add", name="Xyzzy", size=1)
    assert (await spies.gm.at(thread).say("clock tick", name="Midnight")).private
    assert (await spies.gm.say("clock tick", name="Xyzzy")).private
    assert (
        "Time's up · Midnight" in spies.public()[-1],
        "Time's up · Xyzzy" in spies.public(thread)[-1],
    ) == (True, True)


async def test_a_thread_of_a_private_channel_knows_its_characters(spies):
    den = spies.guild.create_text_channel("den")
    await spies.gm.at(den).say("campaign link", name="Cold Hearts", private=True)
    await spies.gm.at(den).say("gm npc", name="Wren")
    card = await spies.ann.at(spies.thread("cellar", den)).move("Flirt", "Wren", throw=(1, 1))
    assert (card.private, "Wren: Hooks in Ange 0 → 1" in card) == (False, True)


async def test_editing_a_sheet_in_private_warns_that_everyone_reads_it(spies, thread):
    ann = spies.ann.at(thread)
    await ann.say("character edit")
    await ann.press(await ann.fill(name="Ange", look="A new scar"), "Yes, show everyone")
    assert "A new scar" in await spies.bea.sheet("Ange")


async def test_a_reminder_does_not_bring_back_someone_who_has_left_the_thread(spies):
    await spies.gm.say("campaign settings", remind_after="1h")
    thread = spies.private_thread("both", spies.ann, spies.bea)
    await spies.ann.at(thread).move("Flirt", "Beatrice", throw=(3, 3))
    await spies.ann.at(thread).move("Escape Notice", throw=(3, 3))
    await spies.env.bot.http.remove_user_from_thread(thread.id, spies.bea.id)
    await spies.wait(3600)
    assert [card.pinged for card in spies.public(thread) if "still waits" in card] == [[spies.ann.id]]


async def test_a_reminder_in_a_channel_that_was_private_pings_only_those_who_can_see_it(spies):
    await spies.gm.say("campaign settings", remind_after="1h")
    den = spies.guild.create_text_channel("den")
    await spies.gm.at(den).say("campaign link", name="Cold Hearts", private=True)
    await spies.ann.at(den).move("Flirt", "Beatrice", throw=(3, 3))
    await spies.ann.at(den).move("Escape Notice", throw=(3, 3))
    assert "no longer" in await spies.gm.at(den).say("campaign unlink")
    await spies.env.bot.http.edit_channel_permissions(
        den.id, spies.bea.id, "0", str(discord.Permissions(view_channel=True).value), 1
    )
    await spies.wait(3600)
    assert [card.pinged for card in spies.public(den) if "still waits" in card] == [[spies.ann.id]]


async def test_what_is_owed_or_fixed_in_private_neither_blocks_nor_shows_in_public(pacts):
    thread = pacts.private_thread("dream", pacts.ann)
    await pacts.gm.at(thread).say("gm condition", character="Noor")
    assert "Miss" in await pacts.bea.move("Charge In", throw=(1, 1))
    ann = pacts.ann.at(thread)
    card = await ann.move("Charge In", throw=(9, 9))
    await ann.press(card, "You endanger someone")
    await ann.press(card, "Always a Partial this scene")
    card = await pacts.ann.press(await pacts.ann.move("Charge In"), "Make it openly")
    assert "No dice: something that happened in private" in card
