"""Lays the table for any game, by the commands that a GM and three players would use."""

import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from simcord import ChannelHandle, Env, MemberActor
from simcord.results import InteractionResult, ResponseMessage

from bot.client import HooksAndPacts
from bot.host.practice.page import Page
from bot.store.address import Address
from engine import Game
from engine.queries import draw_for

_CAST = {"in-love-and-war": ("Ange", "Beatrice", "Chise")}
_OTHER_CAST = ("Mira", "Noor", "Opal")


@dataclass
class Table:
    game: Game
    env: Env
    channel: ChannelHandle
    gm: MemberActor
    players: dict[str, MemberActor]  # By their character's name.


@asynccontextmanager
async def open_table(
    game: Game, folder: Path, *, port: int | None = None, clock: Callable[[], float] = time.time
) -> AsyncIterator[Page]:
    address = Address.of_file(folder / "practice.db")
    bot = HooksAndPacts(address, clock=clock, games={game.id: game}, shard_count=1)
    env = Env(bot, settle_timeout=15)
    env.backend.clock._epoch = datetime.fromtimestamp(clock(), UTC)
    try:
        await env.start()
        table = await _seat_everyone(game, env)
        for step in (
            _start_campaign,
            _make_characters,
            _choose_playbooks,
            _set_scene,
            _clear_away,
            _begin_mission,
            _deal_controls,
        ):
            await step(table)
        async with Page(env, table.channel, [*table.players.values(), table.gm], clock, port) as page:
            yield page
    finally:
        await env.shutdown()
        await bot.services.database.close()


async def _seat_everyone(game: Game, env: Env) -> Table:
    env.backend.bot_user.name = "Hooks & Pacts"
    guild = env.create_guild("Practice")
    channel = guild.create_text_channel("practice-table")
    gm = guild.add_member(env.create_user("GM"))
    cast = _CAST.get(game.id, _OTHER_CAST)
    players = {name: guild.add_member(env.create_user(f"{name}'s player")) for name in cast}
    await env.settle()
    return Table(game, env, channel, gm, players)


async def _start_campaign(table: Table) -> None:
    await table.gm.slash(table.channel, "campaign start", game=table.game.id, name="Practice")
    # One person plays every seat, and needs longer than a table to cut in.
    await table.gm.slash(table.channel, "campaign settings", own_dice=True, grace="10m")


async def _make_characters(table: Table) -> None:
    spreads = table.game.spreads or [()]
    for number, (name, player) in enumerate(table.players.items()):
        spread = spreads[number % len(spreads)]
        turn = -number % max(len(spread), 1)  # So that each is best at something else.
        stats = " ".join(map(str, (*spread[turn:], *spread[:turn])))
        await player.slash(table.channel, "character create", name=name, stats=stats)


async def _choose_playbooks(table: Table) -> None:
    """Give each player a playbook from her sheet's menu, and answer what it asks, in varied ways."""
    for player, book in zip(table.players.values(), table.game.playbooks, strict=False):
        result, turns = await player.slash(table.channel, "sheet"), cycle((0, 1))
        if menu := _control(result, "playbook"):
            result = await player.select(menu[0], [book.name], custom_id=menu[1])
        while button := _control(result, "choose", "loyal", "relate", nth=next(turns)):
            result = await player.click(button[0], custom_id=button[1])


def _control(result: InteractionResult, *verbs: str, nth: int = 0) -> tuple[ResponseMessage, str] | None:
    """A control in a reply that has one of these verbs, the `nth` or the last: its card, and its id."""
    cards = filter(None, (result.response, *result.followups))
    ids = (
        (card, each["custom_id"]) for card in cards for row in card.components for each in row["components"]
    )
    found = [(card, key) for card, key in ids if re.split("[:@]", key)[1] in verbs]
    return found[min(nth, len(found) - 1)] if found else None


async def _set_scene(table: Table) -> None:
    first, second, _ = table.players
    if table.game.hooks:
        await table.gm.slash(
            table.channel, "gm hooks", holder=second, target=first, by=1, reason="an old debt"
        )


async def _begin_mission(table: Table) -> None:
    """Start a mission: a drawn one if the game has a table for that. Its card stays, for the briefing."""
    if draw_for(table.game, "title"):
        if use := _control(await table.gm.slash(table.channel, "mission start"), "use-draw"):
            await table.gm.click(use[0], custom_id=use[1])
    elif table.game.has("missions"):
        await table.gm.slash(table.channel, "mission start", name="The First Job")


async def _clear_away(table: Table) -> None:
    backend = table.env.backend
    for message in list(backend.messages[table.channel.id]):
        backend.delete_message(table.channel.id, message)


async def _deal_controls(table: Table) -> None:
    """Open the GM's screen and each player's sheet, which are what they play from."""
    await table.gm.slash(table.channel, "screen")
    for player in table.players.values():
        await player.slash(table.channel, "sheet")
