"""/away."""

import discord

from bot.cards.kit.card import Box
from bot.commands.options.times import read_moment
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import form
from bot.interaction.routing.registry import Typed, control, slash
from engine import Refused, actions
from engine.text import fold


@slash()
async def away(context: Context, until: Typed = "", member: discord.Member | None = None) -> None:
    """Step out: nothing waits for you or pings you, and a GM answers for you

    Args:
        until: 3d, 2w, Friday or 5 March. Leave it out to stay away until you type: back
        member: For GMs: someone else who is away
    """
    moment = _read(until, int(context.services.clock()))
    await play(context, actions.Away(moment, str(member.id) if member else ""))


def _read(typed: str, now: int) -> int | None:
    if not typed:
        return 0
    if fold(typed) in ("back", "now", "off"):
        return None
    if moment := read_moment(typed, now):
        return moment
    raise Refused(f"I can't read “{typed}” as a time. Try 3d, 2w, Friday, 5 March or back.")


_UNTIL = Box("until", "Until when? Leave it empty if you don't know", 100, hint="3d, 2w, Friday or 5 March")


@form("away", lambda *_: ("Away", [_UNTIL]), gm=False)
async def away_by_form(context: Context, _: str, typed: dict[str, str]) -> None:
    await away(context, typed["until"].strip())


@control("back")
async def come_back(context: Context) -> None:
    await play(context, actions.Away(None))
