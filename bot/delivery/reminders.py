"""One reminder for each question that has waited too long, at tables that asked for them; and the end of a
finished move's buttons, or of an absence.
"""

import logging
from collections.abc import Container
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.play.items import finished_card, has_card, open_card
from bot.cards.story.notices import nudge
from bot.delivery import channels, letters, news, private_places, reach
from bot.delivery.boards import Boards
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.tables import campaigns, cards
from bot.store.tables import channels as links
from engine import limits
from engine.model.open_items import OpenItem
from engine.queries import expired, question

log = logging.getLogger(__name__)

CHECK_SECONDS = 10


def _serves(client: discord.AutoShardedClient, guild: int) -> bool:
    """Whether this process has that server now. No other can tell who sees its channels."""
    if known := client.get_guild(guild):
        return not known.unavailable
    return client.shard_ids is None or (guild >> 22) % (client.shard_count or 1) in client.shard_ids


async def send_due(
    client: discord.AutoShardedClient,
    database: Database,
    loader: campaigns.Campaigns,
    boards: Boards,
    now: int,
) -> None:
    if not client.is_ready():
        return
    try:
        async with database.reading() as db:
            due = await campaigns.with_reminders_due(db, now)
    except StoreError as error:
        log.error("%s", error)
        return
    for key in due:
        try:
            await _remind(client, database, loader, boards, key, now)
        except Exception:
            log.exception("A campaign's reminders couldn't be sent.")


async def _remind(
    client: discord.AutoShardedClient,
    database: Database,
    loader: campaigns.Campaigns,
    boards: Boards,
    key: int,
    now: int,
) -> None:
    # Claimed before it is sent, so that neither a restart nor a second process sends it again.
    async with database.writing() as db:
        campaign = await loader.by_id(db, key, lock=True)
        if campaign is None or not _serves(client, campaign.guild):
            return
        late = [finished for finished in campaign.state.recent if finished.until <= now]
        before, campaign = campaign, replace(campaign, state=expired(campaign.state, now))
        back = before.state.away.keys() - campaign.state.away.keys()
        handed_back = [
            item
            for item in campaign.state.open
            if back and has_card(item) and open_card(before, item) != open_card(campaign, item)
        ]
        items = [item for due, item in campaign.reminders() if due <= now]
        tokens = (*campaign.settings.reminded, *(item.token for item in items))
        # Answered questions stay listed for a while, as an undo can ask them again.
        asking = {item.token for item in campaign.state.open}
        kept = tuple(token for token in tokens if token in asking or token in tokens[-limits.UNDO_STEPS :])
        await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, reminded=kept)))
        posted, linked = (
            await cards.find(db, key, [item.id for item in (*items, *handed_back, *(f.move for f in late))]),
            await links.of(db, key),
        )
    for finished in late:
        if place := posted.get(finished.move.id):
            with suppress(*channels.FAILURES):  # A late press is explained all the same.
                await channels.edit(client, place, finished_card(campaign, finished))
    if back:
        boards.touch(campaign)
    for item in handed_back:
        if place := posted.get(item.id):
            with suppress(*channels.FAILURES):
                await channels.edit(client, place, open_card(campaign, item))
        if item not in items:
            await _nudge(client, campaign, item, place, linked, only=back)
    for item in items:
        for letter in news.reminders(campaign, item):
            await letters.deliver(client, client.get_guild(campaign.guild), key, letter)
        await _nudge(client, campaign, item, posted.get(item.id), linked)


async def _nudge(
    client: discord.Client,
    campaign: Campaign,
    item: OpenItem,
    card: Posted | None,
    linked: list[int],
    only: Container[str] = (),
) -> None:
    """Ping whoever is waited for, in the first place that they can see and that will take it."""
    asked, settings = question(campaign.game, campaign.state, item), campaign.settings
    if asked is None:  # A fight's card changes when someone is back, though it asks nothing.
        return
    waited_for = [who for who in campaign.people_for(asked.who, item.privacy) if not only or who in only]
    if not waited_for:
        return
    if item.privacy:
        places = [int(item.privacy.place)] if item.privacy.place else []
    else:
        homes = await private_places.ordinary(client, settings, linked) or linked
        places = [card.channel, *homes] if card else homes
    for channel in dict.fromkeys(places):
        place = await private_places.find(client, channel)
        if people := await reach.may_ping(place, settings, waited_for, closed=bool(item.privacy)):
            try:
                await channels.post(client, channel, nudge(campaign, item, people, card, again=True))
                return
            except channels.FAILURES as error:
                log.warning("A reminder couldn't be posted (%s).", type(error).__name__)
