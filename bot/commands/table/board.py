"""/board."""

from contextlib import suppress

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.sheets.board import board_card
from bot.cards.story.notices import say
from bot.delivery import channels
from bot.interaction.context import Context
from bot.interaction.routing.registry import slash, source
from bot.store.db.connections import Db
from bot.store.tables import campaigns


@slash()
async def board(context: Context) -> None:
    """Pin a card of the whole table, which keeps itself up to date"""
    client = context.interaction.client
    posted = await context.reply.public(board_card(shown := await context.campaign()))
    if posted is None:
        return
    async with context.writing() as (db, campaign):
        old = campaign.settings.board
        campaign = replace(campaign, settings=replace(campaign.settings, board=posted))
        await campaigns.update(db, campaign)
    context.services.boards.unstuck(campaign.id)
    if campaign.revision != shown.revision:
        context.services.boards.touch(campaign)
    if old:
        with suppress(*channels.FAILURES):
            await channels.message_at(client, old).delete()
    try:
        await channels.message_at(client, posted).pin()
    except channels.FAILURES as error:
        reason = channels.why(error, context.interaction, "pin_messages", "read_message_history")
        await context.reply.private(
            say(f"The board is up, and will follow play, but I couldn't pin it. {reason}")
        )


@source("board")
async def board_again(_: Context, __: Db, campaign: Campaign, ___: str) -> Card:
    return board_card(campaign)
