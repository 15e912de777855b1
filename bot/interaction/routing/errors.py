"""Whatever a command or a control does, the person gets an answer. Errors are handled here and only here."""

import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.cards.kit.card import Card
from bot.cards.setup.forms import returned_form
from bot.cards.story.notices import say
from bot.delivery.messages import typed_in
from bot.interaction.context import Context
from bot.interaction.routing.warnings import after_answering
from bot.store.db.errors import StoreError
from engine import Refused, built_in_games
from engine.refusals import NotInThisGame
from engine.text import listed

log = logging.getLogger(__name__)


async def serve(interaction: discord.Interaction, handler: Callable[[Context], Awaitable[None]]) -> None:
    context = Context(interaction)
    services, reply, command = context.services, context.reply, interaction.command
    if interaction.id in services.in_flight:
        await reply.finish()  # Delivered twice. The first is being answered.
        return
    services.in_flight.add(interaction.id)
    try:
        # The X-card needs no database, and is never refused.
        if services.closing and not (command and command.name == "x-card"):
            raise Refused("The bot is restarting, so nothing changed. Try again in a moment.")
        await handler(context)
        if reply.answered:
            await after_answering(context)
    except Exception as error:
        await reply.private(_apology(context, _explain(context, error)))
    finally:
        await reply.finish()
        services.in_flight.discard(interaction.id)


def _explain(context: Context, error: Exception) -> str:
    """What to tell the person. Its log lines never say who asked: the safety tools come this way too."""
    if isinstance(error, NotInThisGame):
        games = built_in_games().values()
        if error.game not in [game.name for game in games]:  # A table's own game hears of no other.
            return f"{error.game} doesn't use that command. /help lists those that it does."
        others = [game.name for game in games if game.has(error.part)]
        if error.game in others:
            return (
                f"The {error.part} of {error.game} are unofficial, and hidden here. See /campaign settings."
            )
        return f"{error}{f' It is for {listed(others)}.' if others else ''} /help lists what this one has."
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, StoreError) and not context.saved:
        log.error("%s", error)
        return error.for_players
    log.error("Unexpected error.", exc_info=error)
    outcome = (
        "That was saved, but I failed to show it: see /pending and /log"
        if context.saved
        else "Nothing was changed"
    )
    return f"Something went wrong on my side. {outcome}. The host's log has the cause."


def _apology(context: Context, text: str) -> Card:
    if context.interaction.type is discord.InteractionType.modal_submit and not context.saved:
        return returned_form(text, typed_in(context.interaction))
    return say(text)


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """For what goes wrong before a command's own code runs."""

        async def explain(_: Context) -> None:
            if isinstance(error, app_commands.TransformerError):
                raise Refused(
                    f"I can't use “{str(error.value)[:60]}” there. Pick from the list that Discord shows."
                )
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refused("Your Discord has an old copy of that command. Reload Discord, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await serve(interaction, explain)
