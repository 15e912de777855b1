"""The least that a discord.py bot can do: answer with one embed, and store nothing."""

import os
import sys

import discord
from discord import app_commands

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop


class Baseline(discord.Client):
    async def setup_hook(self) -> None:
        await tree.sync()


client = Baseline(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command(description="Answer with one embed")
async def move(interaction: discord.Interaction, name: str) -> None:
    await interaction.response.send_message(embed=discord.Embed(title=name, description="3 + 3 + 2 = 8"))


if __name__ == "__main__":
    run_loop(client.start(os.environ["DISCORD_TOKEN"]))
