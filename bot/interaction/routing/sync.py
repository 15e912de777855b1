"""Tells Discord of the commands, but only when they differ from what it has, and learns their ids."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = ("type", "name", "description", "required", "autocomplete", "value", "channel_types")
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value
_PLACES = ("contexts", "integration_types")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")


def _shape(part: Any) -> object:
    """What a player would notice of a command, without the defaults that Discord adds or drops."""
    return (
        [part.get(key) or None for key in _COMPARED],
        [part.get(key) for key in _BOUNDS],
        [sorted(part.get(key) or ()) for key in _PLACES],
        [_shape(child) for child in (*(part.get("options") or ()), *(part.get("choices") or ()))],
    )


def definitions(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    return sorted(
        (command.to_dict(tree) for command in tree.get_commands()), key=lambda command: command["name"]
    )


async def registered(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """The commands that Discord has, as raw JSON: discord.py's objects lose their contexts and installs."""
    with suppress(discord.NotFound):
        return await tree.client.http.get_global_commands(tree.client.application_id)  # type: ignore[no-any-return]
    return []


def match(tree: app_commands.CommandTree[Any], commands: list[Any]) -> bool:
    theirs = sorted(commands, key=lambda command: command["name"])
    return bool(theirs) and list(map(_shape, theirs)) == list(map(_shape, definitions(tree)))


async def are_registered(tree: app_commands.CommandTree[Any]) -> bool:
    return match(tree, await registered(tree))


async def register_if_changed(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """Register the commands if they differ from Discord's, and return those that it then has."""
    commands = await registered(tree)
    if match(tree, commands):
        return commands
    synced = await tree.sync()
    log.info("Registered the slash commands.")
    return [command.to_dict() for command in synced]


def ids_of(commands: list[Any]) -> dict[str, int]:
    """Each command's id, by the whole name that runs it, such as "gm heat"."""
    ids: dict[str, int] = {}
    for command in commands:
        if command["type"] == discord.AppCommandType.chat_input.value:
            name, options = command["name"], command.get("options") or ()
            parts = [f"{name} {option['name']}" for option in options if option["type"] == _SUBCOMMAND]
            ids |= dict.fromkeys(parts or [name], int(command["id"]))
    return ids
