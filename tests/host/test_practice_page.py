"""A newcomer's first minute, on a phone."""

import asyncio
import os
import re
import time
from types import SimpleNamespace

import discord
import pytest
from playwright.async_api import expect

from bot.host.practice.table import open_table
from engine import built_in_games
from tests.kit.browser import CHROMIUM, visit

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium or Chrome")
expect.set_options(timeout=20_000)


@pytest.fixture
async def table(tmp_path, logged_errors):
    table = SimpleNamespace(skipped=0)
    game = built_in_games()["in-love-and-war"]
    async with open_table(game, tmp_path, clock=lambda: time.time() + table.skipped) as table.page:
        ticking = asyncio.create_task(table.page.keep_time())
        try:
            async with visit(table.page.url) as table.seat:
                table.seat.page.on("pageerror", logged_errors.append)
                yield table
            assert not ticking.done()
        finally:
            ticking.cancel()
            await asyncio.wait([ticking])


async def stored(table):
    services, channel = table.page.env.bot.services, table.page.channel
    async with services.database.reading() as db:
        return await services.campaigns.at(db, channel.guild.id, channel.id, None)


async def post(table, text):
    """As the bot, and not in answer to anything."""
    await table.page.env.bot.get_partial_messageable(table.page.channel.id).send(
        embed=discord.Embed(description=text).add_field(name="Again", value=text)
    )


async def test_it_opens_on_what_to_do_and_taps_alone_finish_a_move(table):
    seat, laid = table.seat, await stored(table)
    await expect(seat.page.locator("#guide")).to_contain_text("Pick a move")
    await expect(seat.page.locator("#guide")).to_be_in_viewport(ratio=1)
    await expect(seat.messages).to_have_count(2)
    await expect(seat.messages.first).to_contain_text("Objective")
    await expect(seat.messages.last).to_contain_text("Ange's player used /sheet")
    await expect(seat.messages.get_by_text("Make a move")).to_be_in_viewport(ratio=1)

    table.page.env.bot.services.dice = SimpleNamespace(randint=lambda *_: 1)  # A Bust, which asks nothing.
    await seat.sit("Chise")
    await seat.pick("Make a move", "Escape Notice")
    await expect(seat.messages.last).to_contain_text("Escape Notice")
    await expect(seat.messages.last).to_be_in_viewport(ratio=0.99)
    played = await stored(table)
    assert (played.revision, played.state.open) == (laid.revision + 1, ())
    assert played.state.characters[2].tracks == {"heat": 1}
    await seat.pick("Make a move", "Escape Notice")
    assert (await stored(table)).state.characters[2].tracks == {"heat": 2}


async def test_it_follows_new_messages_and_keeps_the_seat(table):
    seat = table.seat
    await seat.sit("Beatrice")
    for command in ("/sheet", "/help", "/pending"):
        await seat.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = 0")
        await seat.shortcut(command)
        await expect(seat.messages.last).to_contain_text(f"used {command}")
        await expect(seat.messages.last).to_be_in_viewport()
    await seat.page.reload()
    await seat.idle()
    await expect(seat.page.locator("#viewer-picker option:checked")).to_contain_text("Beatrice")
    await expect(seat.messages.last).to_contain_text("Beatrice's player used /pending")
    await expect(seat.messages.last).to_be_in_viewport(ratio=0.99)


async def test_a_command_typed_in_one_line_is_run_and_never_posted(table):
    seat = table.seat
    await seat.enter("/move Flirt")
    await expect(seat.messages.last.get_by_role("button", name="Beatrice")).to_be_in_viewport()
    await seat.enter("/Move  Flirt target: Chise note: At 9: the bar dice:6 6")
    await expect(seat.messages.last).to_contain_text("At 9: the bar")
    await seat.enter("/sheet Chise share: true")
    await expect(seat.messages.last).to_contain_text("Chise")
    await expect(seat.messages.last).not_to_contain_text("Only you can see this")
    for line in ("/dance", "/bribe Chise"):
        await seat.page.locator("#channel-composer-input").fill("")
        await seat.enter(line)
        await expect(seat.page.locator("#notice")).to_contain_text("isn't a whole command")
    await seat.page.locator("#channel-composer-input").fill("")
    await seat.enter("Good evening")
    await expect(seat.page.locator("#notice")).to_be_hidden()
    backend = table.page.env.backend
    chat = [
        m.content
        for m in backend.messages[table.page.channel.id].values()
        if m.author_id != backend.bot_user.id
    ]
    assert chat == ["Good evening"]

    await seat.enter("/privacy")  # Its description is long, and Send stays on the screen.
    await expect(seat.page.locator(".command-chip")).to_have_text("/privacy")
    await expect(seat.page.locator("#send-message")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("since", [pytest.param(6, marks=pytest.mark.long), 80])
async def test_the_periodic_work_runs_and_a_link_leads_to_its_card(table, since):
    seat = table.seat
    await seat.sit("GM")
    await seat.enter("/campaign settings remind_after: 60s")
    await seat.sit("Chise")
    await seat.enter("/move Flirt target: Beatrice dice: 4 4 note: One dance")
    key = await seat.messages.last.get_attribute("data-message-id")
    card = seat.page.locator(f'.channel-message[data-message-id="{key}"]')
    for _ in range(since):
        await post(table, "Some\ntime\npasses.")
    table.skipped = 90
    link = seat.messages.last.locator("a[data-card]")  # In the reminder.
    await expect(link).to_be_in_viewport()
    await expect(card).not_to_be_in_viewport()
    await expect(seat.page.locator('a[href*="discord.com"]')).to_have_count(0)
    await link.click()
    await expect(card.get_by_text("One dance")).to_be_in_viewport()
    assert [tab.url for tab in seat.page.context.pages] == [table.page.url]
    await seat.idle()
    await seat.shortcut("/pending")
    await expect(seat.messages.last).to_contain_text("used /pending")
    await expect(seat.messages.last).to_be_in_viewport()


async def test_inside_an_embed_a_command_can_be_tapped_and_a_time_counts_down(table):
    seat, backend = table.seat, table.page.env.backend
    key = next(command["id"] for command in backend.commands[None].values() if command["name"] == "move")
    await post(table, f"Use </move:{key}>. Closes <t:{int(time.time()) + 55}:R>.")
    times = seat.messages.last.locator("time.discord-timestamp")
    await expect(times).to_have_text([re.compile(r"^in \d+ seconds$")] * 2)
    await expect(times.first).not_to_have_text(await times.first.inner_text())
    await expect(seat.messages.last.locator(".command-mention")).to_have_text(["/move"] * 2)
    await seat.messages.last.locator(".command-mention").last.click()
    await seat.options.filter(has_text="Escape Notice").click()
    await seat.idle()
    await seat.page.locator("#send-message").click()
    await expect(seat.messages.last).to_contain_text("Escape Notice")


async def test_a_list_shows_every_option_and_nothing_speaks_for_the_simulator(table):
    seat = table.seat
    await seat.messages.get_by_text("Make a move").last.click()
    assert await seat.options.count() >= 8
    for option in await seat.options.all():
        await expect(option).to_be_in_viewport(ratio=0.99)
    await seat.page.keyboard.press("Escape")
    await seat.sit("GM")
    await seat.shortcut("/screen")
    await seat.enter("/mission end experience: 1")
    await seat.messages.last.locator(".select-trigger").click()  # Who took part: a list of several picks.
    await expect(seat.page.get_by_role("button", name="Done")).to_be_in_viewport()
    words = await seat.page.title() + await seat.page.locator("body").aria_snapshot()
    await seat.page.keyboard.press("Escape")
    await seat.shortcut("/screen")
    await seat.pick("notes and more", "Add a clock")  # A form with a list in it.
    words += await seat.page.locator(".modal-dialog").inner_text()
    assert re.findall(r"(?i).*(?:simcord|preview|viewer|callback|selected\. Choose).*", words) == []
