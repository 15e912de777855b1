"""Autocomplete's two directions: suggestions out, and a suggestion's label back in place of its value."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.cards.kit import markup
from bot.cards.kit.card import SELECT_OPTIONS
from bot.interaction.context import Context
from bot.store.db.errors import StoreError
from engine import Refused
from engine.text import plain

log = logging.getLogger(__name__)

Suggester = Callable[[Context, str], Awaitable[Iterable[tuple[str, str]]]]  # Gives (label, value).

_BARE_NAME = re.compile(r"[\w '-]*")


async def _offered(context: Context, suggester: Suggester, typed: str) -> list[tuple[str, str]]:
    """The suggestions for what is typed, cut to length as Discord shows and sends them."""
    try:
        found = await suggester(context, typed)
    except (Refused, StoreError):
        return []  # The command itself will say why.
    return [(markup.label(label, 100), markup.clip(value, 100).rstrip("…")) for label, value in found]


def completer(suggester: Suggester) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await _offered(Context(interaction), suggester, typed)
        except Exception:
            log.exception("Unexpected error in an autocomplete.")
            return []
        return [app_commands.Choice(name=label, value=value) for label, value in found[:SELECT_OPTIONS]]

    return complete


async def picked(context: Context, suggester: Suggester, typed: str) -> str | None:
    """The value of the suggestion that `typed` is. Discord sometimes sends the label instead."""
    if _BARE_NAME.fullmatch(typed):  # Commands look those up anyway, so most are spared this read.
        return None
    offered = await _offered(context, suggester, "")
    if any(typed == value for _, value in offered):
        return typed
    offered += await _offered(context, suggester, typed.rstrip("…"))
    values = {value for label, value in offered if typed == label != value}
    values = values or {value for label, value in offered if _was_label(typed, label, value)}
    return values.pop() if len(values) == 1 else None


def _was_label(typed: str, label: str, value: str) -> bool:
    """Whether it is this label, but cut short or with numbers that have since changed."""
    if not (typed.startswith(value) and label.startswith(value)):
        return False
    sent, shown = (re.sub(r"[+-]?\d+", "0", plain(text[len(value) :].rstrip("…"))) for text in (typed, label))
    return bool(sent) and (sent == shown or (len(sent.split()) > 2 and shown.startswith(sent)))
