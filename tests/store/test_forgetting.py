"""/privacy and "Forget me", on both databases."""

import asyncio

import discord
import pytest
from sqlalchemy import func, select

from bot.store.forgetting import people
from bot.store.tables import schema
from bot.store.tables.entries import JournalEntry
from engine import load
from engine.queries import question
from engine.soundness import check_state
from tests.kit.databases import push_snapshot
from tests.kit.room import Room


@pytest.fixture
async def room(either, logged_errors):
    async with Room(either).open() as room:
        room.ann = room.seat("Annika Vale")
        yield await room.spies()


async def everything(room):
    async with room.env.bot.services.database.reading() as db:
        tables = [await db.execute(select(table)) for table in schema.metadata.sorted_tables]
    return repr([tuple(row) for rows in tables for row in rows])


async def forget(seat):
    card = await seat.say("privacy")
    await seat.press(card, "Forget me")
    await seat.press(card, "Forget me for good")
    return card


async def leave_traces(room):
    """All that Ann writes has MINE in it, and all that the others write has THEIRS."""
    gm, ann, bea = room.gm, room.ann, room.bea
    await gm.say("campaign add-gm", member=ann)
    await ann.say("character edit")
    await ann.fill(name="Ange", look="MINE: tall", portrait="https://example.com/MINE.png")
    for seat, secret in ((ann, "MINE: a mole"), (bea, "THEIRS: loyal")):
        await seat.say("character secret")
        await seat.fill(secret=secret)
    await ann.say("gm heat", character="Chise", reason='"MINE", she said \\ twice')
    await gm.press(await gm.say("undo"), "Undo")
    await ann.say("gm hooks", holder="Ange", target="Beatrice", by=2, reason="An old debt")
    await room.hooks("Ange", "Chise", 1)
    await room.hooks("Beatrice", "Ange", 1)
    await gm.say("gm hooks", holder="Chise", target="Ange", by=1, reason="An old debt")
    await gm.say("gm npc", name="The Baker")
    await gm.say("gm assign", character="The Baker", member=ann)
    await ann.say("character switch", name="Ange")
    await ann.press(await ann.say("roll", secret=True, note="MINE, shown later"), "Reveal")
    await ann.say("roll", secret=True, note="MINE, never shown")
    await bea.press(await ann.say("bribe", target="Beatrice", request="MINE: «the key»"), "Refuse")
    await bea.say("bribe", target="Ange", request="THEIRS: the code")
    await ann.say("bribe", target="Chise", request="MINE: still open")
    await gm.say("gm assign", character="The Baker", member=room.cho)
    zero = await gm.say("gm session-zero")
    for seat, words in ((ann, "MINE: a flame"), (bea, "THEIRS: a rival")):
        await seat.press(zero, "Add mine")
        await seat._do(
            seat.member.submit_modal(
                seat.result, seat.form | {key: words for key in seat.form if key != "hooks"}
            )
        )
    await gm.press(zero, "Confirm")
    await gm.say("gm assign", character="The Baker", member=ann)
    await ann.say("mission start", name="The Ball", briefing="MINE: get the list")
    await ann.move("Escape Notice", throw=(6, 6), secret=True, note="MINE, unseen")
    await ann.say("note", text="MINE, for the story")
    for writer, keeper, text in ((ann, bea, "MINE, posted"), (bea, ann, "THEIRS: a post")):
        post = await writer.member.send(room.channel, text)
        await keeper.member.context_menu(room.channel, "Add to the story", post)
    await ann.press(await room.cho.move("Assess the Situation", throw=(4, 4)), "Narrate")
    await ann.fill(text="MINE, narrated")
    card = await bea.move("Resort to Violence", throw=(4, 4), note="THEIRS: a scuffle")
    await ann.press(card, "+1")
    await ann.move("Flirt", "Beatrice", throw=(3, 3), note="MINE: one dance 💃")
    await ann.move("Flirt", note="MINE, in a menu")
    await gm.say("gm cancel")  # Its menu lists what is open.


async def test_nothing_of_theirs_is_left_and_all_of_the_others_is(room):
    await leave_traces(room)
    before = await everything(room)
    assert (str(room.ann.id) in before, "Annika" in before, before.count("MINE") > 20) == (True, True, True)
    assert [text for text in ("narrated", "posted", "unseen", "still open") if text not in before] == []
    card = await forget(room.ann)
    assert (card.private, "You are forgotten" in card, card.buttons) == (True, True, [])
    after = await everything(room)
    assert [text for text in (str(room.ann.id), "Annika", "MINE") if text in after] == []
    assert [
        text
        for text in (
            "THEIRS: loyal",
            "THEIRS: a rival",
            "THEIRS: a post",
            "THEIRS: the code",
            "THEIRS: a scuffle",
        )
        if text not in after
    ] == []
    async with room.env.bot.services.database.reading() as db:
        entries = [load(text, JournalEntry) for text in await db.scalars(select(schema.journal.c.entry))]
    assert [e.actor.person for e in entries if "An old debt" in repr(e.events)] == [str(room.gm.id)]
    if file := room.address.file:
        on_disk = b"".join(part.read_bytes() for part in file.parent.glob(f"{file.name}*"))
        assert [text for text in (str(room.ann.id), "Annika", "MINE") if text.encode() in on_disk] == []
    assert "Nothing." in await room.ann.say("privacy")


async def test_the_campaign_plays_on_undoes_and_travels(room):
    await leave_traces(room)
    await forget(room.ann)
    gm, campaign = room.gm, await room.stored()
    check_state(campaign.game, campaign.state)
    assert [c.name for c in campaign.state.characters if c.player is None] == ["Ange", "The Baker"]
    assert all(question(campaign.game, campaign.state, item).who for item in campaign.state.open)
    for command in ("log", "pending", "board", "campaign info", "recap"):
        shown = await gm.every_page(await gm.say(command))
        assert ("went wrong" in shown, "@0" in shown) == (False, False)
    assert "never shown" not in await room.bea.every_page(await room.bea.say("log"))

    export = await gm.download("campaign export")
    assert [text for text in (str(room.ann.id), "Annika", "MINE") if text.encode() in export] == []
    elsewhere = room.guild.create_text_channel("elsewhere")
    await gm.at(elsewhere).say("campaign import", file=("export.json", export))
    assert (await room.stored(elsewhere)).state.characters == campaign.state.characters

    for _ in range(campaign.depth - 1):
        await gm.press(await gm.say("undo"), "Undo")
    (ange,) = (await room.stored()).state.characters
    assert (ange.name, ange.player, "MINE" in await everything(room)) == ("Ange", None, False)
    await gm.say("gm assign", character="Ange", member=room.bea)
    assert not (await room.bea.move("Escape Notice", throw=(6, 6))).private


async def test_the_only_gm_is_warned_and_a_manager_names_another(room):
    await room.gm.say("gm heat", character="Ange")
    card = await room.gm.say("privacy")
    await room.gm.press(card, "Forget me")
    assert "You alone run Cold Hearts" in card
    await room.gm.press(card, "Forget me for good")
    assert ((await room.stored()).settings.gms, str(room.gm.id) in await everything(room)) == ((), False)
    assert not (await room.ann.move("Assess the Situation", throw=(1, 1))).private
    assert "Cold Hearts" in await room.ann.say("campaign info")
    managers = room.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    await room.seat("Max", roles=[managers]).say("campaign add-gm", member=room.bea)
    assert "Heat 1 → 2" in await room.bea.say("gm heat", character="Ange")
    assert await room.bea.download("campaign export")


async def test_it_tells_and_forgets_this_server_only_from_any_channel(room):
    far = room.env.create_guild("Far").create_text_channel("table")
    there = type(room.ann)(room, far.guild.add_member(room.ann.member.user), far)
    await room.env.settle()
    await there.say("campaign start", game="sealed-pacts", name="Starfall")
    await room.gm.say("campaign end")
    lobby = room.ann.at(room.guild.create_text_channel("lobby"))
    card, before = await lobby.say("privacy"), await everything(room)
    assert "Cold Hearts: your id, the name “Annika Vale”, 1 character and 1 logged action." in card
    assert (card.private, "Starfall" in card, "None is linked" in card) == (True, False, True)
    await lobby.press(card, "Forget me")
    assert "don't know that control" in await room.bea.forge(
        await room.bea.say("privacy"), card.id_of("Forget me for good")
    )
    await lobby.press(card, "Cancel")
    assert (card.buttons, await everything(room)) == (["Forget me"], before)
    await forget(lobby)
    assert ((await lobby.say("privacy")).buttons, "Starfall" in await there.say("privacy")) == ([], True)


async def test_a_damaged_campaign_is_owned_up_to_and_the_rest_are_done(room, logged_errors):
    broken, other = await room.stored(), room.guild.create_text_channel("other")
    await room.ann.at(other).say("campaign start", game="sealed-pacts")
    async with room.env.bot.services.database.writing() as db:
        await db.execute(schema.campaigns.update().filter_by(id=broken.id).values(state="{"))
    assert "before I had erased everything" in await forget(room.ann)
    assert ("is damaged" in logged_errors.pop(), (await room.stored(other)).settings.gms) == (True, ())


async def test_play_goes_on_between_its_steps_and_one_cut_short_can_be_done_again(room, monkeypatch):
    monkeypatch.setattr(people, "_BATCH", 1)
    await leave_traces(room)
    database, person = room.env.bot.services.database, str(room.ann.id)

    async def entries_left():
        async with database.writing() as db:  # Which it couldn't, during one long transaction.
            return await db.scalar(select(func.count()).where(schema.journal.c.entry.contains(person)))

    total = await entries_left()
    forgetting = asyncio.create_task(people.forget_person(database, person, room.guild.id))
    while await entries_left() > total - 4:
        assert not forgetting.done()
    forgetting.cancel()
    await asyncio.wait([forgetting])
    assert 0 < await entries_left() < total
    await forget(room.ann)
    assert [text for text in (person, "MINE") if text in await everything(room)] == []


async def test_a_snapshot_that_play_makes_meanwhile_is_cleaned_too(room, monkeypatch):
    await leave_traces(room)
    clean, pushed = people._clean_present, []

    async def after_a_change(db, key, person):
        # As an action between the snapshots' turns and the campaign's would leave it.
        campaign = await room.env.bot.services.campaigns.by_id(db, key)
        await push_snapshot(db, campaign)
        pushed.append(
            await db.scalar(select(schema.snapshots.c.state).filter_by(revision=campaign.revision + 1))
        )
        await clean(db, key, person)

    monkeypatch.setattr(people, "_clean_present", after_a_change)
    await forget(room.ann)
    assert ("MINE" in pushed[0], "MINE" in await everything(room)) == (True, False)
