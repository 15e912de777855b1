"""Shows the table a change that has been saved. Whatever fails here, the change stands."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.campaign import Campaign, Posted
from bot.cards import items, notices
from bot.cards.kit.card import Card
from bot.cards.kit.markup import mention
from bot.cards.notices import nudge, say
from bot.delivery import channels
from bot.delivery.redraws import Change, Redraw, redraws
from bot.interaction.context import Context
from bot.store import cards
from bot.store.db.errors import StoreError
from engine.state import Item

log = logging.getLogger(__name__)


async def announce(context: Context, change: Change, *, over_menu: bool, card: str) -> None:
    campaign, reply, drawn = change.after, context.reply, redraws(change)
    async with context.services.order.hold(campaign.id, [redraw.item.id for redraw in drawn]):
        posted: dict[str, Posted] = {}
        pressed = next((redraw for redraw in drawn if redraw.item.id == card), None)
        if over_menu:
            await reply.dismiss()
        elif pressed and await reply.update(pressed.card):
            posted[pressed.item.id] = context.message
        if change.deed is None:
            await reply.public(notices.undo_notice(campaign, change.record))
        elif notice := notices.notice(campaign, change.record, change.deed):
            await (reply.private if isinstance(change.deed, notices.PRIVATE) else reply.public)(notice)
        await show(context, campaign, drawn, posted)
    if not reply.answered:
        await reply.dismiss()


async def show(
    context: Context, campaign: Campaign, drawn: Sequence[Redraw], shown: dict[str, Posted]
) -> dict[str, Posted]:
    """Edit each card that isn't `shown` yet, and post the new and the lost. Returns the new messages."""
    fresh: dict[str, Posted] = {}
    for redraw in drawn:
        if redraw.new:
            await _post(context, redraw, fresh)
    old = [redraw for redraw in drawn if not redraw.new and redraw.item.id not in shown]
    known = await find(context, campaign, [redraw.item.id for redraw in old]) if old else {}
    for redraw in old:
        posted = known.get(redraw.item.id)
        if posted and await _edit(context, posted, redraw.card):
            shown[redraw.item.id] = posted
        elif redraw.live:
            await _post(context, redraw, fresh)
    for redraw in drawn:
        if redraw.ping and redraw.item.id in shown:
            await context.reply.public(nudge(campaign, redraw.item, redraw.ping, shown[redraw.item.id]))
    if fresh:
        try:
            await context.batched(lambda db: cards.remember(db, campaign.id, fresh))
        except StoreError as error:
            log.error("%s A card's place wasn't saved; /pending will post it again.", error)
    return fresh


async def find(context: Context, campaign: Campaign, keys: Sequence[str]) -> dict[str, Posted]:
    try:
        async with context.services.database.reading() as db:
            return await cards.find(db, campaign.id, keys)
    except StoreError as error:
        log.error("%s", error)
        return {}


async def _post(context: Context, redraw: Redraw, fresh: dict[str, Posted]) -> None:
    card = replace(redraw.card, content=" ".join(map(mention, redraw.ping)), ping=redraw.ping)
    if posted := await context.reply.public(card):
        fresh[redraw.item.id] = posted


async def _edit(context: Context, posted: Posted, card: Card) -> bool:
    try:
        await channels.edit(context.interaction.client, posted, card)
    except discord.Forbidden as error:
        reason = channels.why(error, context.interaction, "view_channel", "embed_links")
        await context.reply.private(say(f"That stands, but I couldn't edit its earlier card. {reason}"))
    except channels.FAILURES:
        pass  # Deleted, in an archived thread, or Discord is down: a new card serves for each.
    else:
        return True
    return False


async def show_again(context: Context, campaign: Campaign, wanted: Sequence[Item]) -> dict[str, Posted]:
    """Bring open items' cards in line with the store, posting any that are lost."""
    keys = [item.id for item in wanted if items.has_card(item)]
    async with context.services.order.hold(campaign.id, keys):
        # Read again, now that nothing else can draw these cards: play may have moved on.
        campaign = await context.campaign()
        drawn = [
            Redraw(item, items.open_card(campaign, item)) for item in campaign.state.open if item.id in keys
        ]
        return await show(context, campaign, drawn, {})
