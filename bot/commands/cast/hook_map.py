"""/map."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.sheets.hooks import map_card
from bot.interaction.context import Context
from bot.interaction.jobs import in_worker
from bot.interaction.routing.registry import slash, source
from bot.store.db.connections import Db
from engine import Refused
from engine.model.state import State
from engine.refusals import NotInThisGame


@slash(None, "map")
async def hook_map(context: Context) -> None:
    """A picture of who holds Hooks in whom"""
    campaign = (await context.campaign()).seen_by(context.table)
    if not campaign.game.hooks:
        raise NotInThisGame(campaign.game.name, "Hooks")
    if not campaign.state.characters:
        raise Refused("There is nobody to draw yet. Begin with /character create.")
    if context.interaction.app_permissions.attach_files:
        cast = replace(campaign, state=State(campaign.state.characters))  # Less to send.
        card = await in_worker(context, map_card, cast, True)
    else:
        words = "I am missing the Attach Files permission, so here it is in words."
        card = replace(map_card(campaign, picture=False), content=words)
    await context.reply.public(card)


@source("map")
async def map_again(context: Context, _: Db, campaign: Campaign, __: str) -> Card:
    return map_card(campaign.seen_by(context.table), picture=False)
