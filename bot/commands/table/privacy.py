"""/privacy. It needs no campaign, and its controls act only on whoever presses them."""

import logging
from contextlib import suppress

from bot.cards.setup import privacy as cards
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, slash
from bot.interaction.routing.router import UnknownControl
from bot.store.db.errors import StoreError
from bot.store.forgetting.held import Held, held_about
from bot.store.forgetting.people import forget_person
from engine import Refused

log = logging.getLogger(__name__)


async def _held(context: Context) -> list[Held]:
    return await held_about(context.services.database.reading, context.person, context.guild)


@slash()
@control("privacy")
async def privacy(context: Context) -> None:
    """See what the bot stores about you, and have it forget you"""
    policy = getattr(context.interaction.client, "privacy_url", "")
    await context.look_up(cards.privacy_card(await _held(context), policy))


@control("forget-me")
async def ask(context: Context) -> None:
    await context.look_up(cards.confirmation_card(await _held(context), context.person))


@control("forget-me-now")
async def forget(context: Context, asked: str) -> None:
    if asked != context.person:
        raise UnknownControl
    services, held = context.services, await _held(context)
    await context.look_up(cards.FORGETTING)  # A long history takes a while.
    try:
        await forget_person(context.stepwise(), context.person, context.guild)
    except StoreError as error:
        log.error("%s", error)
        await context.reply.amend(cards.UNFINISHED)
        return
    await context.reply.amend(cards.FORGOTTEN)
    async with services.database.reading() as db:
        for each in held:
            with suppress(Refused):  # Its game is one that this bot lacks.
                if campaign := await services.campaigns.by_id(db, each.campaign):
                    services.boards.touch(campaign)
