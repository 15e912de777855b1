"""Slash commands and controls. They are thin: read the options, name a deed, and play it."""

from importlib import import_module
from pkgutil import walk_packages

import discord
from discord import app_commands

from bot.interaction.routing.errors import Tree
from bot.interaction.routing.registry import COMMANDS


def build_tree(client: discord.Client) -> Tree:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)  # Its decorators register it.
    tree = Tree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )
    for command in COMMANDS:
        tree.add_command(command)
    return tree
