import os
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from engine import load_game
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


async def test_from_a_picked_command_to_a_changed_sheet(open_table):
    async with await open_table() as seat:
        await seat.sit("GM")
        await seat.type("gm heat", "Chise")
        await seat.sit("Chise")
        await seat.type("sheet")
        await expect(seat.messages.last).to_contain_text("●○○○○ 1/5")


async def test_the_sealed_pacts_table(open_table):
    async with await open_table("sealed-pacts") as seat:
        await seat.sit("GM")
        await seat.type("gm condition", "Noor")
        await seat.sit("Noor")
        await seat.press("Hopeless")
        await seat.type("sheet")
        await expect(seat.messages.last).to_contain_text("Hopeless")


async def test_a_game_from_a_file(open_table):
    file = Path(__file__).parents[1] / "fixtures/lighthouse.toml"
    move = next(rule for rule in load_game(file.read_bytes()).moves.values() if rule.target != "character")
    async with await open_table(file) as seat:
        await seat.pick("Make a move", move.name)
        await expect(seat.messages.last).to_contain_text(move.name)
        await expect(seat.messages.last).not_to_contain_text("Only you can see this")


async def test_a_port_in_use_is_named(discord, tmp_path):
    process = Process(discord, tmp_path, DISCORD_TOKEN="", PYTHONPATH="")
    assert await process.run("practice", "--no-browser", "--port", discord.port) == 2
    assert process.log == f"Port {discord.port} can't be used. Try another --port.\n"
