"""A game's file, attached to a command."""

import discord

from bot.commands.options import uploads
from bot.interaction.context import Context
from bot.interaction.jobs import job
from engine.files import read_text
from engine.rulebook.loader import load_new_game
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.sizes import GAME_BYTES


async def uploaded_game(context: Context, file: discord.Attachment) -> tuple[str, Game]:
    """An uploaded game's text as it will be stored, and the game that it makes."""
    uploads.check_size(file, GAME_BYTES)
    async with job(context) as (worker, _):
        text = read_text(await uploads.read(file, GAME_BYTES))
        return text, await worker.call(load_new_game, text.encode())
