"""`practice`: opens a table, and clears it away when the host says stop."""

import asyncio
import logging
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.host.authoring import game_called
from bot.host.logs import start_logging
from bot.host.stopping import until_stopped
from bot.settings import BadSetting
from engine import Game


def practice(wanted: str, *, port: int | None, browser: bool) -> int:
    game = game_called(wanted)
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise BadSetting('The practice table needs an extra. In a clone: pip install ".[practice]"')
    start_logging(logging.WARNING)
    # It warns of a client that simcord only probes.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    with TemporaryDirectory(prefix="hooks-and-pacts-") as folder:
        asyncio.run(_serve(game, Path(folder), port, browser))
    return 0


async def _serve(game: Game, folder: Path, port: int | None, browser: bool) -> None:
    from bot.host.practice.table import open_table  # Only with the extra.

    async with open_table(game, folder, port=port) as page:
        print(f"Your {game.name} practice table is at\n  {page.url}")
        print("Nothing there is kept. Press Ctrl+C to clear it away.")
        if browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        async with until_stopped(page.keep_time()):
            pass
