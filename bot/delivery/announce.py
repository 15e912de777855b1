"""Shows the table a change that has been saved. Whatever fails here, the change stands."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.cards import items, notices
from bot.cards.board import link
from bot.cards.card import Card
from bot.cards.markup import mention
from bot.cards.narrator import Narrator
from bot.cards.notices import say
from bot.delivery import channels
from bot.delivery.redraws import Change, Redraw, redraws
from bot.store import cards
from bot.store.campaign import Campaign, Posted
from bot.store.trouble import StoreTrouble
from bot.visit import Visit
from engine.state import Item

log = logging.getLogger(__name__)


async def announce(visit: Visit, change: Change) -> None:
    campaign, reply, drawn = change.after, visit.reply, redraws(change)
    async with visit.services.order.hold(campaign.id, [redraw.item.id for redraw in drawn]):
        posted: dict[str, Posted] = {}
        pressed = next((redraw for redraw in drawn if redraw.item.id == visit.card), None)
        if visit.menu:
            await reply.update(say("Done."))
        elif pressed and await reply.update(pressed.card):
            posted[pressed.item.id] = visit.message
        if change.deed is None:
            await reply.public(notices.undo_notice(campaign, change.line))
        elif notice := notices.notice(campaign, change.line, change.deed):
            await (reply.private if isinstance(change.deed, notices.PRIVATE) else reply.public)(notice)
        await show(visit, campaign, drawn, posted)
    if not reply.answered:
        await reply.private(say("Done."))


async def show(
    visit: Visit, campaign: Campaign, drawn: Sequence[Redraw], shown: dict[str, Posted]
) -> dict[str, Posted]:
    """Edit each card that isn't `shown` yet, and post the new and the lost. Returns the new messages."""
    fresh: dict[str, Posted] = {}
    for redraw in drawn:
        if redraw.new:
            await _post(visit, redraw, fresh)
    old = [redraw for redraw in drawn if not redraw.new and redraw.item.id not in shown]
    known = await find(visit, campaign, [redraw.item.id for redraw in old]) if old else {}
    for redraw in old:
        posted = known.get(redraw.item.id)
        if posted and await _edit(visit, posted, redraw.card):
            shown[redraw.item.id] = posted
        elif redraw.live:
            await _post(visit, redraw, fresh)
    for redraw in drawn:
        if redraw.ping and redraw.item.id in shown:
            await visit.reply.public(nudge(campaign, redraw.item, redraw.ping, shown[redraw.item.id]))
    if fresh:
        try:
            await visit.services.batches.run(visit, lambda db: cards.remember(db, campaign.id, fresh))
        except StoreTrouble as trouble:
            log.error("%s A card's place wasn't saved; /pending will post it again.", trouble)
    return fresh


async def find(visit: Visit, campaign: Campaign, keys: Sequence[str]) -> dict[str, Posted]:
    try:
        async with visit.services.database.reading() as db:
            return await cards.find(db, campaign.id, keys)
    except StoreTrouble as trouble:
        log.error("%s", trouble)
        return {}


async def _post(visit: Visit, redraw: Redraw, fresh: dict[str, Posted]) -> None:
    card = replace(redraw.card, content=" ".join(map(mention, redraw.ping)), ping=redraw.ping)
    if posted := await visit.reply.public(card):
        fresh[redraw.item.id] = posted


async def _edit(visit: Visit, posted: Posted, card: Card) -> bool:
    try:
        await channels.edit(visit.interaction.client, posted, card)
    except discord.Forbidden as error:
        reason = channels.why(error, visit.interaction, "view_channel", "embed_links")
        await visit.reply.private(say(f"That stands, but I couldn't edit its earlier card. {reason}"))
    except channels.FAILURES:
        pass  # Deleted, in an archived thread, or Discord is down: a new card serves for each.
    else:
        return True
    return False


def nudge(
    campaign: Campaign, item: Item, people: Sequence[str], posted: Posted | None, opening: str = "over to you"
) -> Card:
    """An edit notifies nobody, so this does."""
    what = Narrator(campaign.game, campaign.state.names).title(item)
    where = f"[Go to the card]({link(campaign, posted)})" if posted else "`/pending` has the card."
    return Card(content=f"{' '.join(map(mention, people))}, {opening}: {what}. {where}", ping=people)


async def show_again(visit: Visit, campaign: Campaign, wanted: Sequence[Item]) -> dict[str, Posted]:
    """Bring open items' cards in line with the store, posting any that are lost."""
    keys = [item.id for item in wanted if items.has_card(item)]
    async with visit.services.order.hold(campaign.id, keys):
        # Read again, now that nothing else can draw these cards: play may have moved on.
        campaign = await visit.campaign()
        drawn = [
            Redraw(item, items.open_card(campaign, item)) for item in campaign.state.open if item.id in keys
        ]
        return await show(visit, campaign, drawn, {})
