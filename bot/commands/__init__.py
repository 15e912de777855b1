"""Slash commands and controls. They are thin: read the options, name a deed, and take the road."""

from importlib import import_module
from pkgutil import iter_modules

import discord
from discord import app_commands

from bot.commands.registry import COMMANDS
from bot.commands.router import route
from bot.serving import serve
from bot.visit import Visit
from engine import Refused

__all__ = ["build_tree", "route"]


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """For what goes wrong before a command's own code runs."""

        async def explain(_: Visit) -> None:
            if isinstance(error, app_commands.TransformerError):
                raise Refused(
                    f"I can't use “{str(error.value)[:60]}” there. Pick from the list that Discord shows."
                )
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refused("Your Discord has an old copy of that command. Reload Discord, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await serve(interaction, explain)


def build_tree(client: discord.Client) -> Tree:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")  # Its decorators register it.
    tree = Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    for command in COMMANDS:
        tree.add_command(command)
    return tree
