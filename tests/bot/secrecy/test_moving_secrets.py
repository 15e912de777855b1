"""No change of places or GMs shows anyone more, unless it asks first."""

import discord
import pytest


@pytest.fixture
async def ours(room):
    """A private thread that is its campaign's whole table. Bea isn't in it."""
    thread = room.private_thread("ours", room.ann)
    gm, ann = room.gm.at(thread), room.ann.at(thread)
    await gm.say("campaign start", game="in-love-and-war", name="Cold Hearts")
    await ann.say("character create", name="Ange", stats="2 1 1")
    await gm.say("mission start", name="xyzzy opera", briefing="xyzzy briefing")
    await gm.say("scene end", next="xyzzy scene")
    await gm.say("gm npc", name="Xyzzy Duke")
    await gm.say("gm tag", character="Ange", text="xyzzy tag")
    await gm.say("clock add", name="xyzzy clock", size=4)
    await ann.move("Escape Notice", '"xyzzy guard"', note="xyzzy open", throw=(3, 3))
    await ann.say("note", text="xyzzy slip")
    await ann.press(await ann.say("undo"), "Undo")
    await ann.say("note", text="xyzzy note")
    return thread


async def read_by(seat):
    cards = [await seat.say(command) for command in ("log", "cast", "pending", "recap")]
    cards += [await seat.sheet("Ange"), *seat.room.public(seat.channel)]
    read, log = [card.text for card in cards], cards[0]
    while "Older" in log.buttons:
        log = await seat.press(log, "Older")
        read.append(log.text)
    return "\n".join(read).lower()


@pytest.mark.parametrize("how", ["resume", "link", "import"])
async def test_a_private_tables_play_stays_private_elsewhere_until_it_is_revealed(room, ours, how):
    hall = room.guild.create_text_channel("hall")
    gm, ann, bea = room.gm.at(hall), room.ann.at(hall), room.bea.at(hall)
    if how == "import":
        await gm.say("campaign import", file=("c.json", await room.gm.at(ours).download("campaign export")))
    else:
        if how == "resume":
            await room.gm.at(ours).say("campaign end")
        asked = await gm.say(f"campaign {how}", name="Cold Hearts")
        assert asked.private
        assert "no campaign in this channel" in await bea.say("log")
        await gm.press(asked, "Keep it private")
        assert "private table" in await gm.press(await gm.say("undo"), "Undo")
    await gm.say("board")
    assert "xyzzy" not in await read_by(bea)
    assert ("xyzzy note" in await ann.say("log"), "xyzzy tag" in await ann.sheet()) == (True, True)
    assert "xyzzy briefing" in await read_by(gm)
    await ann.say("note", text="In the open")
    assert "In the open" in await bea.say("log")

    await gm.press(await gm.say("gm reveal", character="Earlier private play"), "Yes, show everyone")
    read = await read_by(bea)
    assert [
        word for word in ("note", "duke", "tag", "guard", "opera", "briefing") if f"xyzzy {word}" not in read
    ] == []


async def test_resuming_asks_only_where_someone_new_could_read(room, ours):
    gm = room.gm.at(ours)
    await gm.say("campaign end")
    assert "is back" in await gm.say("campaign resume", name="Cold Hearts")
    await gm.say("campaign end")
    other = room.gm.at(room.private_thread("theirs", room.bea))
    assert "Keep it private" in (await other.say("campaign resume", name="Cold Hearts")).buttons
    asked = await room.gm.say("campaign resume", name="Cold Hearts")
    assert "GMs can do that" in await room.bea.forge(await room.bea.say("privacy"), asked.id_of("Resume it"))
    await room.gm.press(asked, "Resume it")
    assert "xyzzy note" in await room.bea.say("log")


async def test_a_channel_that_only_some_can_see_is_a_private_table_too(room):
    allowed = dict.fromkeys((room.gm.member, room.ann.member), discord.PermissionOverwrite(view_channel=True))
    closed = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False), **allowed}
    den, annex = (room.guild.create_text_channel(name, overwrites=closed) for name in ("den", "annex"))
    await room.gm.at(den).say("campaign start", game="in-love-and-war", name="Cold Hearts")
    await room.gm.at(den).say("note", text="xyzzy")
    await room.gm.at(annex).say("campaign link", name="Cold Hearts")
    assert await room.stored(annex)
    copy, data = room.guild.create_text_channel("copy"), await room.gm.at(den).download("campaign export")
    await room.gm.at(copy).say("campaign import", file=("c.json", data))
    assert "xyzzy" not in await read_by(room.bea.at(copy))
    await room.gm.press(await room.gm.say("campaign link", name="Cold Hearts"), "Keep it private")
    await room.gm.at(annex).say("note", text="xyzzy again")
    assert "xyzzy" not in await read_by(room.bea)
    assert "xyzzy" in await room.ann.at(den).say("log")


async def test_a_gms_secrets_go_with_the_role_and_her_own_characters_stay_hers(spies):
    cho = spies.cho
    await spies.gm.say("campaign add-gm", member=cho)
    await cho.say("gm npc", name="Xyzzy Ghost", hidden=True)
    await cho.say("clock add", name="xyzzy clock", size=4, hidden=True)
    await cho.say("note", text="xyzzy note", private=True)
    await cho.say("roll", character="Xyzzy Ghost", note="xyzzy roll", secret=True)
    await cho.at(spies.private_thread("aside", cho, spies.ann)).say("gm tag", character="Ange", text="xyzzy")
    await cho.move("Escape Notice", note="Her own secret", secret=True, throw=(6, 6))
    await spies.gm.say("campaign remove-gm", member=cho)
    await spies.gm.say("gm heat", character="Xyzzy Ghost")
    await spies.gm.say("clock tick", name="xyzzy clock")
    read = await read_by(cho)
    assert ("xyzzy" in read, "her own secret" in read) == (False, True)
    await spies.gm.say("campaign add-gm", member=spies.bea)
    assert "xyzzy note" in await spies.bea.say("log")


@pytest.mark.parametrize("how", ["resumed elsewhere", "unlinked", "deleted"])
async def test_a_scene_whose_place_has_gone_ends_with_the_campaigns(spies, how):
    hall = spies.guild.create_text_channel("hall")
    place = spies.thread("docks") if how == "deleted" else spies.channel
    await spies.gm.at(place).say("scene start", name="The docks")
    await spies.gm.at(place).say("gm heat", character="Ange", by=5)
    gm = spies.gm.at(hall)
    if how == "resumed elsewhere":
        await spies.gm.say("campaign end")
    await gm.say("campaign resume" if how == "resumed elsewhere" else "campaign link", name="Cold Hearts")
    if how == "unlinked":
        await spies.gm.say("campaign unlink")
    if how == "deleted":
        await spies.env.bot.http.delete_channel(place.id)
    alive = spies.thread("alive", hall)
    await spies.gm.at(alive).say("scene start", name="Still playing")
    await gm.say("scene end")
    assert [card.pinged for card in spies.public(hall) if "Crisis ·" in card] == [[spies.ann.id]]
    assert list((await spies.stored(hall)).state.scenes) == [str(alive.id)]


async def test_a_mission_named_at_a_private_table_goes_by_its_number_until_it_is_renamed(room, ours):
    hall = room.guild.create_text_channel("hall")
    gm, bea = room.gm.at(hall), room.bea.at(hall)
    await gm.press(await gm.say("campaign link", name="Cold Hearts"), "Keep it private")
    await gm.say("board")
    assert "#1" in await read_by(bea)
    await gm.say("mission rename", name="The Opera")
    assert "the opera" in await read_by(bea)
    await gm.press(await gm.say("undo"), "Undo")
    await gm.press(await gm.say("mission end", experience=1), "Award")
    assert "xyzzy" not in await read_by(bea)
