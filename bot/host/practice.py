"""`practice`: the real bot and store, at simcord's table in the browser, set up by the real commands."""

import asyncio
import logging
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from bot.client import HooksAndPacts
from bot.host.logs import start_logging
from bot.host.stopping import until_stopped
from bot.settings import BadSetting
from bot.store.address import Address
from engine import built_in_games
from engine.play.spreads import spread_label
from engine.rulebook.rules import Game
from engine.text import find, listed

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor

_CAST = {"in-love-and-war": ("Ange", "Beatrice", "Chise")}
_OTHER_CAST = ("Mira", "Noor", "Opal")
_HOW = (
    "“Viewing as”, at the top, changes your seat. As a player, type /move, pick it, "
    "then type a letter to see the moves. /help has the rest. Nothing here is kept."
)


def practice(game: str, *, port: int | None, browser: bool) -> int:
    games = built_in_games()
    key = find(game, {key: each.name for key, each in games.items()})
    if key is None:
        raise BadSetting(f"There is no game called “{game}”. Try {listed(games, 'or')}.")
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise BadSetting('The practice table needs an extra. In a clone: pip install ".[practice]"')
    start_logging(logging.WARNING)
    logging.getLogger("discord.state").setLevel(
        logging.ERROR
    )  # It warns of a client that simcord only probes.
    with TemporaryDirectory(prefix="hooks-and-pacts-") as folder:
        try:
            asyncio.run(_host(games[key], Path(folder), port, browser))
        except OSError as error:
            raise BadSetting(f"The table can't be served ({error.strerror}). Try another --port.") from None
    return 0


async def _host(game: Game, folder: Path, port: int | None, browser: bool) -> None:
    import simcord

    bot = HooksAndPacts(Address.of_file(folder / "practice.db"), shard_count=1)
    try:
        async with simcord.run(bot, settle_timeout=15) as env:
            channel, seats = await _lay_table(env, game)
            async with env.preview(channel, viewers=seats, layout="channel", port=port) as preview:
                print(f"Your {game.name} practice table is at\n  {preview.url}\n{_HOW}")
                print("Press Ctrl+C to clear it away.")
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                async with until_stopped(preview.wait_closed()):
                    pass
    finally:
        await bot.services.database.close()


async def _lay_table(env: "Env", game: Game) -> "tuple[ChannelHandle, list[MemberActor]]":
    env.backend.bot_user.name = "Hooks & Pacts"
    guild = env.create_guild("Practice")
    channel = guild.create_text_channel("practice-table", topic=_HOW)
    cast = _CAST.get(game.id, _OTHER_CAST)
    gm = guild.add_member(env.create_user("GM"))
    players = [guild.add_member(env.create_user(f"{name}'s player")) for name in cast]
    await env.settle()

    await gm.slash(channel, "campaign start", game=game.id, name="Practice")
    await gm.slash(channel, "campaign settings", own_dice=True)
    spreads = game.standard_spreads()
    for number, (player, name) in enumerate(zip(players, cast, strict=True)):
        stats = spread_label(game, spreads[(number * len(spreads) // 3 + 3) % len(spreads)])
        await player.slash(channel, "character create", name=name, stats=stats)
    if game.hooks:
        await gm.slash(channel, "gm hooks", holder=cast[1], target=cast[0], by=1, reason="an old debt")
    if game.has("missions"):
        await gm.slash(channel, "mission start", name="The Embassy Ball")
    await gm.send(channel, _HOW)
    return channel, [*players, gm]
