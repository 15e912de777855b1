"""Direct messages. News that none can bring waits in the store until its person next plays."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.campaign import Campaign, Settings
from bot.cards.story import news
from bot.delivery.letters import Letter, deliver
from bot.interaction.context import Context
from bot.interaction.telling.current import card_of
from bot.store.tables import campaigns


async def send(context: Context, campaign: Campaign, letters: Sequence[Letter]) -> None:
    if not letters:
        return
    wanted = [letter for letter in letters if campaign.takes_letters(letter.person)]
    client, guild = context.interaction.client, context.interaction.guild
    sent = await asyncio.gather(*(deliver(client, guild, campaign.id, letter) for letter in wanted))
    closed = [letter for letter, arrived in zip(wanted, sent, strict=True) if not arrived]
    # A GM who turned them off has /pending. A player would have no other sign of her answer.
    unheard = closed + [letter for letter in letters if letter not in wanted and not letter.to_gm]

    def keep(settings: Settings) -> Settings:
        for letter in unheard:
            settings = settings.with_unheard(letter.person, letter.key)
        return settings

    if unheard:
        await change_settings(context, campaign.id, keep)
    if closed and len(closed) == len(wanted):
        await context.reply.private(news.unreached(gms=closed[0].to_gm))


async def catch_up(context: Context, campaign: Campaign) -> None:
    """Show this person, privately, what no direct message could."""
    keys = campaign.settings.unheard.get(context.person)
    if not keys:
        return
    async with context.services.database.reading() as db:
        campaign = await context.load(db)
        gm = context.is_gm(campaign.settings)
        cards = [
            await card_of(context, db, campaign, key) if key else news.IN_THE_LOG
            for key in keys
            if not (gm and key) or campaign.state.item(key) or campaign.to_narrate(key)
        ]
    for card in cards:
        await context.reply.private(replace(card, content=news.UNDELIVERED))
    await change_settings(context, campaign.id, lambda settings: settings.having_heard(context.person, keys))


async def change_settings(context: Context, key: int, change: Callable[[Settings], Settings]) -> None:
    """Change a campaign's settings by its id, as a direct message has no channel that plays it."""
    async with context.transaction(incidental=True) as db:
        if campaign := await context.services.campaigns.by_id(db, key, lock=True):
            await campaigns.update(db, replace(campaign, settings=change(campaign.settings)))
