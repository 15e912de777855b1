import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.kit.audit import audit
from tests.kit.process import Process
from tests.kit.remote import ANGE, BEATRICE, CHISE, GM, RemoteTable, eventually, is_private, text_of
from tests.kit.standin import payloads


def showing(discord, text):
    return [message for message in discord.messages.values() if text in text_of(message)]


async def flirt(table):
    await table.say(GM, "campaign settings", own_dice=True)
    return await table.say(ANGE, "move", name="Flirt", target="Beatrice", dice="3 3")


async def test_a_result_is_shown_once_whatever_befalls_its_reply(discord, table, url):
    faults = [
        {"status": 429},
        {"status": 502},
        {"status": 502, "after": True},
        {"delay": 3.1},
        {"status": 404, "code": 10062},
        {"status": 401, "code": 50027},
    ]
    for n, fault in enumerate(faults):
        discord.fail("POST /interactions/*", **fault)
        await table.command(GM, "gm xp", character="Ange", by=1)
        await eventually(lambda n=n: showing(discord, f"Experience {n} → {n + 1}"))
    await table.say(GM, "help")
    assert [is_private(message) for message in showing(discord, "Ange: Experience")] == [False] * len(faults)


async def test_a_private_reply_that_fails_is_never_made_public(discord, table, bot):
    discord.fail("POST /interactions/*", status=404, code=10062, times=99)
    await table.command(ANGE, "roll", note="poison", secret=True)
    await bot.says("Couldn't send a private reply")
    await bot.stop()  # It finishes whatever else it would try.
    assert showing(discord, "poison") == []


async def test_a_press_whose_token_lapsed_still_redraws_its_card(discord, table):
    card = await flirt(table)
    discord.fail("POST /interactions/*", status=404, code=10062)
    await table.click(BEATRICE, card, "Both")
    await eventually(lambda: "Hooks in Ange 0 → 1" in text_of(card))


@pytest.mark.parametrize("fault", [{"status": 500}, {"hang_up": True}])
async def test_a_public_message_after_the_first_is_not_doubled_by_a_failure(discord, table, bot, fault):
    await table.say(GM, "gm hooks", holder="Chise", target="Ange", by=1)
    await table.say(GM, "campaign settings", own_dice=True)
    card = await table.say(ANGE, "move", name="Resort to Violence", dice="3 2")
    for request in ("POST /webhooks/*", "POST /channels/*"):
        discord.fail(request, after=True, **fault)
    await table.click(CHISE, card, "+1")
    await eventually(lambda: showing(discord, "and is now"))
    await bot.stop()
    assert len(showing(discord, "and is now")) == 1


async def test_a_result_whose_connection_was_cut_is_shown_once(discord, table, bot):
    discord.fail("POST /interactions/*", after=True, hang_up=True)
    await table.command(GM, "gm xp", character="Ange", by=1)
    await eventually(lambda: showing(discord, "Experience 0 → 1"))
    await bot.stop()
    assert len(showing(discord, "Experience 0 → 1")) == 1


async def test_a_dropped_gateway_resumes_and_misses_nothing(discord, table):
    await discord.gateway.drop()
    await table.command(GM, "gm heat", character="Ange")
    await eventually(lambda: showing(discord, "Heat 0 → 1"))
    assert (discord.gateway.resumes, len(showing(discord, "Heat 0 → 1"))) == (1, 1)


@pytest.mark.parametrize("fate", ["archived", "deleted"])
async def test_a_card_that_can_not_be_edited_is_posted_again(discord, table, fate):
    channel = table.place
    table.place = payloads.channel(payloads.snowflake(), table.guild, parent=channel["id"])
    card = await flirt(table)
    await table.said(table.click(BEATRICE, card, "Both"))
    discord.archived.add(card["channel_id"]) if fate == "archived" else discord.messages.pop(card["id"])
    table.place = channel
    undo = await table.click(GM, await table.say(GM, "undo"), "Undo")
    (again,) = await eventually(lambda: [m for m in undo.followups if m["components"]])
    await table.said(table.click(BEATRICE, again, "An offer"))
    assert "picks “An offer”" in text_of(again)


async def test_each_missing_permission_is_named_and_the_action_stands(discord, table, url):
    async def without(bit, name, sending):
        discord.permissions = payloads.EVERYTHING & ~(1 << bit)
        exchange = await sending
        await eventually(
            lambda: any(f"missing the {name} permission" in text_of(m) for m in exchange.messages)
        )
        return exchange

    await flirt(table)
    await without(51, "Pin Messages", table.command(GM, "board"))
    await without(15, "Attach Files", table.command(GM, "map"))
    x_card = await without(11, "Send Messages", table.command(ANGE, "x-card"))
    assert all(map(is_private, x_card.messages))
    await without(11, "Send Messages", table.command(ANGE, "lines add", text="spiders"))
    await without(10, "View Channel", table.command(BEATRICE, "character retire", name="Beatrice"))
    (campaign,), _ = await audit(url)
    assert (campaign.state.open, campaign.state.characters[1].retired) == ((), True)
    assert "spiders" in text_of(await table.say(ANGE, "lines list"))

    discord.permissions = payloads.EVERYTHING & ~(1 << 14)
    await table.command(ANGE, "x-card")
    await eventually(lambda: [m for m in showing(discord, "asked the table to pause") if not m["embeds"]])


async def test_with_a_slow_store_replies_are_deferred_and_reach_the_right_eyes(discord, table, address):
    card = await flirt(table)
    await table.say(ANGE, "pending")
    with closing(sqlite3.connect(address.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        public = await table.command(GM, "gm heat", character="Ange")
        secret = await table.command(ANGE, "roll", note="poison", secret=True)
        refused = await table.command(ANGE, "gm heat", character="Ange")
        press = await table.click(BEATRICE, card, "Both")
        await eventually(lambda: all(e.callback for e in (public, secret, refused, press)))
    assert [e.callback["type"] for e in (public, secret, refused, press)] == [
        5,
        5,
        4,
        6,
    ]  # A refusal takes no lock.
    await eventually(
        lambda: public.followups and "What changed" in text_of(card) and "GMs" in text_of(refused.original)
    )
    assert [is_private(message) for message in showing(discord, "Heat 0 → 1")] == [False]
    assert [is_private(message) for message in showing(discord, "poison")] == [True]
    assert is_private(refused.original)


async def test_a_move_from_a_menu_is_shown_even_if_the_menus_edit_was_retried(discord, table):
    menu = await table.say(ANGE, "move", name="Flirt")
    discord.fail("POST /interactions/*", status=502, after=True)
    press = await table.click(ANGE, menu, "Chise")
    (card,) = await eventually(lambda: press.followups)
    assert ("Ange → Chise" in text_of(card), is_private(card)) == (True, False)


async def test_a_late_public_result_leaves_no_placeholder(discord, table, address):
    with closing(sqlite3.connect(address.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        own = await table.command(GM, "gm heat", character="Ange")
        discord.permissions &= ~(1 << 11)
        followed = await table.command(GM, "gm heat", character="Chise")
        discord.permissions = payloads.EVERYTHING
        await eventually(lambda: own.callback and followed.callback)
    await eventually(lambda: not any(map(is_private, discord.messages.values())))
    assert [is_private(message) for message in showing(discord, "Heat 0 → 1")] == [False, False]


async def test_an_export_that_got_through_is_not_said_to_have_failed(discord, table, bot):
    discord.fail("POST /interactions/*", status=500, after=True)
    export = await table.command(GM, "campaign export")
    await export.answered.wait()
    await bot.stop()
    assert ["The whole campaign" in text_of(message) for message in export.messages] == [True]


async def test_a_file_that_discord_refuses_is_said_to_be_missing(discord, table):
    discord.fail("POST /interactions/*", status=413, code=40005)
    assert "couldn't attach" in text_of(await table.say(GM, "campaign export"))


async def test_a_rejected_private_reply_is_followed_by_a_plain_one(discord, table):
    discord.fail("POST /interactions/*", status=400, code=50035)
    sheet = await table.say(ANGE, "sheet")
    assert (is_private(sheet), sheet["embeds"], "Lies" in text_of(sheet)) == (True, [], True)
    discord.fail("POST /interactions/*", status=400, code=50035, times=2)
    assert "wouldn't take my reply" in text_of(await table.say(ANGE, "sheet"))
    discord.fail("POST /interactions/*", status=400, code=50035)
    assert "wouldn't open the form" in text_of(await table.say(ANGE, "character edit"))


async def board_in_a_thread(discord, table):
    channel = table.place
    table.place = payloads.channel(payloads.snowflake(), table.guild, parent=channel["id"])
    board = await table.say(GM, "board")
    await eventually(lambda: board["pinned"])
    discord.archived.add(board["channel_id"])
    table.place = channel
    return board


async def test_a_board_in_an_archived_thread_goes_on_following_play_and_ends(discord, table):
    board = await board_in_a_thread(discord, table)
    await table.say(GM, "gm heat", character="Ange")
    await eventually(lambda: "Heat 1/5" in text_of(board))
    discord.archived.add(board["channel_id"])
    await table.say(GM, "campaign end")
    await eventually(lambda: "has ended" in text_of(board) and not board["pinned"])


async def test_a_gm_is_told_of_a_board_in_a_locked_thread(discord, table, bot):
    discord.locked.add((await board_in_a_thread(discord, table))["channel_id"])
    await table.say(ANGE, "character create", name="Eve", stats="2 1 1")
    await bot.says("A board couldn't be edited")
    await table.say(GM, "help")
    (warning,) = await eventually(lambda: showing(discord, "stopped following play"))
    assert (is_private(warning), "thread is closed" in text_of(warning)) == (True, True)


async def test_resuming_notices_a_deleted_channel_but_not_a_hidden_one(discord, table):
    old, table.place = table.place["id"], payloads.channel(payloads.snowflake(), table.guild)
    discord.hidden.add(old)
    assert "isn't shelved" in text_of(await table.say(GM, "campaign resume", name="In Love"))
    discord.deleted.add(old)
    asked = await table.say(GM, "campaign resume", name="In Love")  # Nobody can tell who saw that channel.
    assert "Keep it private" in text_of(asked)


async def test_a_process_that_does_not_register_learns_the_commands_ids(discord, bot, url, tmp_path):
    await bot.stop()
    discord.gateway.sessions.clear()
    async with Process(discord, tmp_path, DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS="1"):
        table = RemoteTable(discord, guild=1 << 22)
        async with asyncio.timeout(20):  # It plays on while it asks for them.
            while "`/campaign start`" in (refusal := await table.say(GM, "sheet"))["content"]:
                continue
    assert "</campaign start:1>" in refusal["content"]
    assert sum(request.startswith("PUT /applications") for request in discord.requests) == 1


async def test_half_an_emoji_from_discord_is_left_out_and_play_goes_on(table):
    """A faster JSON library would end the gateway's connection over it, and the bot with that."""
    assert "> Hush now" in text_of(await table.say(ANGE, "roll", note="Hush\ud83d now"))
