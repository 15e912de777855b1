"""Whatever a command or a control does, the person gets an answer. Errors are handled here and only here."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.cards.card import Card
from bot.cards.forms import returned_form
from bot.cards.notices import say
from bot.delivery.messages import typed_in
from bot.store.trouble import StoreTrouble
from bot.visit import Visit
from engine import Refused
from engine.refusals import NotInThisGame
from engine.text import listed

log = logging.getLogger(__name__)


async def serve(interaction: discord.Interaction, handler: Callable[[Visit], Awaitable[None]]) -> None:
    visit = Visit(interaction)
    services, reply = visit.services, visit.reply
    if interaction.id in services.in_flight:
        await reply.finish()  # Delivered twice. The first is being answered.
        return
    services.in_flight.add(interaction.id)
    try:
        if services.closing:
            raise Refused("The bot is restarting, so nothing changed. Try again in a moment.")
        await handler(visit)
    except Exception as error:
        await reply.private(_apology(visit, _explain(visit, error)))
    finally:
        await reply.finish()
        services.in_flight.discard(interaction.id)


def _explain(visit: Visit, error: Exception) -> str:
    """Log lines never say who asked: the safety tools come this way too."""
    if isinstance(error, NotInThisGame):
        others = [game.name for game in visit.services.campaigns.games.values() if game.has(error.part)]
        return f"{error}{f' It is for {listed(others)}.' if others else ''} /help lists what this one has."
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, StoreTrouble) and not visit.saved:
        log.error("%s", error)
        return error.for_players
    log.error("Unexpected error.", exc_info=error)
    outcome = (
        "That was saved, but I failed to show it: see /pending and /log"
        if visit.saved
        else "Nothing was changed"
    )
    return f"Something went wrong on my side. {outcome}. The host's log has the cause."


def _apology(visit: Visit, text: str) -> Card:
    if visit.interaction.type is discord.InteractionType.modal_submit and not visit.saved:
        return returned_form(text, typed_in(visit.interaction))
    return say(text)
