"""Whether an interaction's place is a private one, and who of the campaign can see it."""

import asyncio

import discord

from bot.campaign import Campaign
from bot.delivery.channels import can_see
from bot.interaction.context import Context
from bot.store import channels
from engine.state import Privacy


def may_be_private(context: Context, campaign: Campaign) -> bool:
    return _in_private_thread(context) or _linked_as_private(context, campaign)


def _in_private_thread(context: Context) -> bool:
    return isinstance(channel := context.interaction.channel, discord.Thread) and channel.is_private()


def _linked_as_private(context: Context, campaign: Campaign) -> bool:
    return any(place in campaign.settings.private for place in (context.channel, context.parent))


async def is_private(context: Context, campaign: Campaign) -> bool:
    """A private thread that is the campaign's only place is its table, and hides nothing from it."""
    if _linked_as_private(context, campaign) or not _in_private_thread(context):
        return _linked_as_private(context, campaign)
    async with context.services.database.reading() as db:
        return await channels.of(db, campaign.id) != [context.channel]


async def privacy(context: Context, campaign: Campaign) -> Privacy | None:
    """Discord is asked afresh each time, as pinging someone who has left a private thread would bring them
    back.
    """
    if not await is_private(context, campaign):
        return None
    people = list(
        {*campaign.settings.gms, *(c.player for c in campaign.state.in_play if c.player)} - {context.person}
    )
    seeing = await asyncio.gather(*(can_see(context.interaction.channel, person) for person in people))
    present = sorted([context.person, *(person for person, sees in zip(people, seeing, strict=True) if sees)])
    return Privacy(context.person, str(context.channel), tuple(present), str(context.parent or ""))


async def home(context: Context, campaign: Campaign) -> int | None:
    """The campaign's first ordinary channel."""
    async with context.services.database.reading() as db:
        linked = await channels.of(db, campaign.id)
    return next((channel for channel in linked if channel not in campaign.settings.private), None)
