"""Finds the handler for a control's id, and reads the id with no trust in it."""

import inspect
from contextlib import suppress
from functools import cache
from typing import Any

import discord

from bot.cards.kit.home import AT, FOLDED
from bot.delivery.messages import OPENING
from bot.interaction.context import Context
from bot.interaction.routing.errors import serve
from bot.interaction.routing.registry import CONTROLS, SOURCES, Handler
from bot.store.db.errors import StoreError
from engine import Refused


class UnknownControl(Refused):
    def __init__(self) -> None:
        super().__init__("I don't know that control, so nothing changed. /pending has the current cards.")


def number(word: str, most: int = 2**63 - 1) -> int:
    """A number from a control's id, which anyone could have forged."""
    if not (word.isascii() and word.removeprefix("-").isdigit() and abs(int(word)) <= most):
        raise UnknownControl
    return int(word)


def revision(word: str | int) -> int:
    return number(str(word), 2**31 - 2)


@cache
def _kinds(handler: Handler) -> list[object]:
    return [parameter.annotation for parameter in inspect.signature(handler).parameters.values()][1:]


async def redraw_home(context: Context) -> None:
    """Draw the home again, over the private message whose control was used."""
    name, _, argument = context.reply.home.partition("/")
    async with context.reading() as (db, campaign):
        card = await SOURCES[name](context, db, campaign, argument)
    await context.reply.update(card)


async def route(interaction: discord.Interaction) -> None:
    """Every button, select and form comes here, so all of them outlive a restart."""

    async def dispatch(context: Context) -> None:
        data: Any = interaction.data
        campaign, verb, *words = f"{data['custom_id']}:".split(":")
        verb, _, home = verb.partition(AT)
        if verb == FOLDED:
            verb, *words = f"{''.join(data.pop('values', ()))}:".split(":")
        handler = CONTROLS.get(verb)
        kinds = _kinds(handler) if handler else []
        if handler is None or not "".join(words).isprintable() or len(words) != len(kinds) + 1:
            raise UnknownControl
        context.wanted = number(campaign.rpartition(OPENING)[2])
        if context.on_private_message and home.isprintable() and home.partition("/")[0] in SOURCES:
            context.reply.home, context.reply.campaign = home, context.wanted
        read = [number(word) if kind is int else word for word, kind in zip(words, kinds, strict=False)]
        try:
            await handler(context, *read)
        except Refused:
            # Play may have overtaken the home that offered this. A menu or a draft in its place is kept.
            if context.reply.home and any(f":{FOLDED}{AT}" in each for each in context.controls):
                with suppress(Refused, StoreError):
                    await redraw_home(context)
            raise

    await serve(interaction, dispatch)
