"""/pending, and posting a card again."""

from contextlib import suppress

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.play import items
from bot.cards.sheets.board import moved_card, pending_card, pending_page, proposal_key
from bot.delivery import channels
from bot.delivery.redraws import Redraw
from bot.interaction import places
from bot.interaction.announce import find, show, show_again
from bot.interaction.context import Context
from bot.interaction.registry import control, slash, source
from bot.interaction.router import number
from bot.store.db.connections import Db
from bot.store.tables import cards, menus
from engine import Refused


@source("pending")
async def pending_again(context: Context, db: Db, campaign: Campaign, start: str) -> Card:
    keys = [item.id for item in (*campaign.state.open, *campaign.state.unnarrated)]
    first = max(number(start), 0)
    proposed = await menus.proposed(db, campaign.id, None if campaign.viewer.gm else context.person)
    posted = await cards.find(db, campaign.id, [*keys, *map(proposal_key, proposed)])
    return pending_card(campaign, first if first < len(keys) else 0, posted, proposed)


@slash()
async def pending(context: Context) -> None:
    """Who owes what, with links. It posts any lost card again"""
    await _list_and_mend(context, 0)


@control("pending")
async def _list_and_mend(context: Context, start: int) -> None:
    async with context.reading() as (db, campaign):
        card = await pending_again(context, db, campaign, str(start))
    await context.look_up(card)
    if await show_again(context, campaign, pending_page(campaign, start)):
        async with context.reading() as (db, campaign):
            card = await pending_again(context, db, campaign, str(start))
        await context.reply.amend(card)


async def _moved(context: Context, campaign: Campaign, old: Posted, new: Posted) -> None:
    with suppress(*channels.FAILURES):
        await channels.edit(context.interaction.client, old, moved_card(campaign, new))


@control("repost")
async def repost(context: Context) -> None:
    key = "".join(context.values)
    async with context.services.order.hold(context.wanted or 0, [key]):
        async with context.services.database.reading() as db:
            campaign = await context.load(db)
        item = campaign.seen_by(context.viewer(campaign)).state.item(key)
        if item is None or not items.has_card(item):
            raise Refused("That is over now. /pending shows what is still open.")
        here = str(context.channel) if await places.is_private(context, campaign) else None
        if (item.privacy.place if item.privacy else None) != here:
            # Neither is a private card published, nor a public one taken out of sight.
            await context.reply.private(items.open_card(campaign, item))
            return
        old = await find(context, campaign, [key])
        new = await show(
            context, campaign, [Redraw(item, items.open_card(campaign, item), new=True, here=True)], {}
        )
        if old and new:
            await _moved(context, campaign, old[key], new[key])
