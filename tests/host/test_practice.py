import os
import re

import pytest
from playwright.async_api import expect

from tests.kit.browser import CHROMIUM, visit
from tests.kit.process import Process

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium or Chrome")


@pytest.fixture
async def open_table(discord, tmp_path):
    process = Process(discord, tmp_path, DISCORD_TOKEN="", PYTHONPATH="")  # simcord replaces the network.

    async def open_it(*game):
        await (await process.spawn("practice", *game, "--no-browser")).says("Ctrl+C")
        return visit(re.search(r"http://127\.0\.0\.1\S+", process.log)[0])

    try:
        yield open_it
        assert (await process.stop(), "Traceback" in process.log) == (0, False), process.log
    finally:
        await process.kill()
    assert list(tmp_path.rglob("*.db")) == []


async def test_from_typed_command_to_changed_sheet_at_phone_width(open_table):
    async with await open_table() as seat:
        await seat.sit("Chise")
        await seat.type("move", "Resort to Violence", dice="2 2")
        await seat.press("Win it (Pain +1)")
        await expect(seat.messages.last).to_contain_text("Pain 0 → 1")
        await seat.sit("GM")
        await seat.type("gm heat", "Chise")
        await seat.sit("Chise")
        await seat.type("sheet")
        await expect(seat.messages.last).to_contain_text("Pain ●○○○○ 1/5")
        await expect(seat.messages.last).to_contain_text("Heat ●○○○○ 1/5")


async def test_the_sealed_pacts_table(open_table):
    async with await open_table("sealed-pacts") as seat:
        await seat.sit("GM")
        await seat.type("gm condition", "Noor")
        await seat.sit("Noor")
        await seat.press("Hopeless")
        await seat.type("sheet")
        await expect(seat.messages.last).to_contain_text("Hopeless: to clear it")
