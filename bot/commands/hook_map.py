"""/map."""

import asyncio
from dataclasses import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.interaction.context import Context
from bot.interaction.registry import slash, source
from bot.store.db.connections import Db
from engine import Refused
from engine.refusals import NotInThisGame


def _map_card(campaign: Campaign, *, picture: bool) -> Card:
    from bot.cards.hooks import map_card  # Pillow is loaded only at a table that wants a map.

    return map_card(campaign, picture=picture)


@slash(None, "map")
async def hook_map(context: Context) -> None:
    """A picture of who holds Hooks in whom"""
    campaign = await context.campaign()
    if not campaign.game.hooks:
        raise NotInThisGame(campaign.game.name, "Hooks")
    if not campaign.state.characters:
        raise Refused("There is nobody to draw yet. Begin with /character create.")
    card = await asyncio.to_thread(
        _map_card, campaign, picture=context.interaction.app_permissions.attach_files
    )
    if card.upload is None:
        card = replace(card, content="I am missing the Attach Files permission, so here it is in words.")
    await context.reply.public(card)


@source("map")
async def map_again(_: Context, __: Db, campaign: Campaign, ___: str) -> Card:
    return await asyncio.to_thread(_map_card, campaign, picture=False)
