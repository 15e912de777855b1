"""Tells Discord of the commands, but only when they differ from what it has."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = ("type", "name", "description", "required", "autocomplete", "value", "channel_types")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


def _shape(part: Any) -> object:
    """What a player would notice of a command, without the defaults that Discord adds or drops."""
    return (
        [part.get(key) or None for key in _COMPARED],
        [part.get(key) for key in _BOUNDS],
        [_shape(child) for child in (*(part.get("options") or ()), *(part.get("choices") or ()))],
    )


def definitions(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    return sorted(
        (command.to_dict(tree) for command in tree.get_commands()), key=lambda command: command["name"]
    )


async def are_registered(tree: app_commands.CommandTree[Any]) -> bool:
    with suppress(discord.NotFound):
        theirs = sorted(
            (command.to_dict() for command in await tree.fetch_commands()), key=lambda c: c["name"]
        )
        return list(map(_shape, theirs)) == list(map(_shape, definitions(tree)))
    return False


async def register_if_changed(tree: app_commands.CommandTree[Any]) -> None:
    if not await are_registered(tree):
        await tree.sync()
        log.info("Registered the slash commands.")
