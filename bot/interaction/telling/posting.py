"""Getting each open item's card to its own place: editing it there, or posting it if it is new or lost."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.kit.markup import mention
from bot.cards.play import items
from bot.cards.sheets.board import moved_card
from bot.cards.story.notices import nudge, say
from bot.delivery import channels, private_places, reach
from bot.delivery.redraws import Redraw
from bot.interaction import places
from bot.interaction.context import Context
from bot.store.db.errors import StoreError
from bot.store.db.prepared import Commit
from bot.store.tables import cards
from engine.model.open_items import Crisis, Fight, OpenItem
from engine.sight import is_secret

log = logging.getLogger(__name__)


async def show(
    context: Context,
    campaign: Campaign,
    drawn: Sequence[Redraw],
    shown: dict[str, Posted],
    fresh: dict[str, Posted] | None = None,
) -> dict[str, Posted]:
    """Edit each card that isn't `shown` yet, and post the new and the lost. Returns the new messages."""
    fresh, moving = fresh or {}, [redraw.item.id for redraw in drawn if redraw.moves]
    left = await find(context, campaign, moving) if moving else {}
    for redraw in drawn:
        if is_secret(redraw.item.privacy):
            if redraw.live and context.viewer(campaign).sees(redraw.item.privacy):
                await context.reply.private(redraw.card)
        elif redraw.new:
            await _post(context, campaign, redraw, fresh)
    for key in left.keys() & fresh.keys():
        with suppress(*channels.FAILURES):
            await channels.edit(context.interaction.client, left[key], moved_card(campaign, fresh[key]))
    old = [r for r in drawn if not r.new and r.item.id not in shown and not is_secret(r.item.privacy)]
    known = await find(context, campaign, [redraw.item.id for redraw in old]) if old else {}
    for redraw in old:
        posted = known.get(redraw.item.id)
        if posted and await _edit(context, posted, redraw):
            shown[redraw.item.id] = posted
        elif redraw.live:
            await _post(context, campaign, redraw, fresh)
    for redraw in drawn:
        if redraw.ping and (posted := shown.get(redraw.item.id)):
            channel = (
                posted.channel if redraw.item.privacy or context.privacy or redraw.news else context.channel
            )
            if people := await _in_sight(context, campaign, channel, redraw.ping):
                await send(context, nudge(campaign, redraw.item, people, posted, redraw.news), channel)
    if fresh:
        try:
            await context.commit(Commit(cards.remembering(campaign.id, fresh)))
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


async def _post(context: Context, campaign: Campaign, redraw: Redraw, fresh: dict[str, Posted]) -> None:
    item, channel = redraw.item, context.channel
    if item.privacy:
        channel = int(item.privacy.place)
    elif isinstance(item, Crisis | Fight) and redraw.new and not redraw.here and item.place.isdigit():
        channel = int(item.place)  # Its scene's, unless that has since become private.
        if not await places.is_ordinary(context, campaign, channel):
            channel = await places.home(context, campaign) or channel
    elif context.privacy:
        channel = await places.home(context, campaign) or channel
    people = await _in_sight(context, campaign, channel, redraw.ping)
    why = f", {redraw.news}" if people and redraw.news else ""
    card = replace(redraw.card, content=" ".join(map(mention, people)) + why, ping=people)
    posted = await send(context, card, channel)
    if posted is None and channel != context.channel and not item.privacy and not context.privacy:
        posted = await context.reply.public(card)
    if posted:
        fresh[item.id] = posted


async def _in_sight(
    context: Context, campaign: Campaign, channel: int, people: Sequence[str]
) -> Sequence[str]:
    place: object = context.interaction.channel
    people = campaign.here(people)
    if people and channel != context.channel:
        place = await private_places.find(context.interaction.client, channel)
    return await reach.may_ping(place, campaign.settings, people)


async def send(context: Context, card: Card, channel: int) -> Posted | None:
    if channel == context.channel:
        return await context.reply.public(card)
    try:
        return await channels.post(context.interaction.client, channel, card)
    except channels.FAILURES as error:
        log.warning("A card couldn't be posted in its own place (%s). /pending has it.", type(error).__name__)
        return None


async def _edit(context: Context, posted: Posted, redraw: Redraw) -> bool:
    try:
        await channels.edit(context.interaction.client, posted, redraw.card)
    except discord.Forbidden as error:
        if not redraw.quiet and context.table.sees(redraw.item.privacy):
            reason = channels.why(error, context.interaction, "view_channel", "embed_links")
            await context.reply.private(say(f"That stands, but I couldn't edit its earlier card. {reason}"))
    except channels.FAILURES:
        pass  # Deleted, in an archived thread, or Discord is down: a new card serves for each.
    else:
        return True
    return False


async def show_again(context: Context, campaign: Campaign, wanted: Sequence[OpenItem]) -> dict[str, Posted]:
    """Bring open items' cards in line with the store, posting any that are lost."""
    keys = [item.id for item in wanted if items.has_card(item) and not is_secret(item.privacy)]
    context.privacy = await places.privacy(context, campaign) if keys else None
    async with context.services.order.hold(campaign.id, keys):
        # Read again, now that nothing else can draw these cards: play may have moved on.
        async with context.services.database.reading() as db:
            campaign = await context.load(db)
        drawn = [
            Redraw(item, items.open_card(campaign, item)) for item in campaign.state.open if item.id in keys
        ]
        return await show(context, campaign, drawn, {})
