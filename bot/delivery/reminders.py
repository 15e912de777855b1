"""One reminder for each question that has waited too long, at tables that asked for them."""

import logging

import discord
from msgspec.structs import replace

from bot.cards.notices import nudge
from bot.delivery import channels
from bot.store import campaigns, cards
from bot.store import channels as links
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from engine import limits, question

log = logging.getLogger(__name__)

CHECK_SECONDS = 20


async def send_due(client: discord.Client, database: Database, loader: campaigns.Campaigns, now: int) -> None:
    try:
        async with database.reading() as db:
            due = await campaigns.with_reminders_due(db, now)
    except StoreError as error:
        log.error("%s", error)
        return
    for key in due:
        try:
            await _remind(client, database, loader, key, now)
        except Exception:
            log.exception("A campaign's reminders couldn't be sent.")


async def _remind(
    client: discord.Client, database: Database, loader: campaigns.Campaigns, key: int, now: int
) -> None:
    # Claimed before it is sent, so that neither a restart nor a second process sends it again.
    async with database.writing() as db:
        campaign = await loader.by_id(db, key, lock=True)
        if campaign is None:
            return
        items = [item for due, item in campaign.reminders() if due <= now]
        tokens = (*campaign.settings.reminded, *(item.token for item in items))
        # Answered questions stay listed for a while, as an undo can ask them again.
        asking = {item.token for item in campaign.state.open}
        kept = tuple(token for token in tokens if token in asking or token in tokens[-limits.UNDO_STEPS :])
        await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, reminded=kept)))
        posted, homes = await cards.find(db, key, [item.id for item in items]), await links.of(db, key)
    for item in items:
        asked, card = question(campaign.game, campaign.state, item), posted.get(item.id)
        assert asked
        reminder = nudge(campaign, item, campaign.people_for(asked.who), card, "this still waits for you")
        for channel in dict.fromkeys([card.channel, *homes] if card else homes):
            try:
                await channels.post(client, channel, reminder)
                break
            except channels.FAILURES as error:
                log.warning("A reminder couldn't be posted (%s).", type(error).__name__)
