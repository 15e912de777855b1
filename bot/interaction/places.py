"""Whether an interaction's place is a private one, and who of the campaign can see it."""

import discord

from bot.campaign import Campaign
from bot.delivery import private_places
from bot.delivery.channels import FAILURES
from bot.interaction.context import Context
from bot.store.tables import channels
from engine.model.privacy import Privacy


def may_be_private(context: Context, campaign: Campaign) -> bool:
    return private_places.is_closed(context.interaction.channel, campaign.settings)


async def _linked(context: Context, campaign: Campaign) -> list[int]:
    async with context.services.database.reading() as db:
        return await channels.of(db, campaign.id)


async def is_private(context: Context, campaign: Campaign) -> bool:
    """Whether play here is hidden from the table. It isn't in a campaign's only place, even a thread."""
    if not may_be_private(context, campaign):
        return False
    return context.channel in campaign.settings.private or await _linked(context, campaign) != [
        context.channel
    ]


async def privacy(context: Context, campaign: Campaign) -> Privacy | None:
    """Who can see this place, if it is a private one. Discord is asked afresh, as someone may have left."""
    if not await is_private(context, campaign):
        return None
    people = {*campaign.settings.gms, *(c.player for c in campaign.state.in_play if c.player)}
    others = await private_places.readers(context.interaction.channel, list(people - {context.person}))
    present = tuple(sorted([context.person, *others]))
    return Privacy(context.person, str(context.channel), present, str(context.parent or ""))


async def is_ordinary(context: Context, campaign: Campaign, channel: int) -> bool:
    return bool(await private_places.ordinary(context.interaction.client, campaign.settings, [channel]))


async def home(context: Context, campaign: Campaign) -> int | None:
    """The campaign's first ordinary channel."""
    for channel in await _linked(context, campaign):
        if await is_ordinary(context, campaign, channel):
            return channel
    return None


async def scenes_gone(context: Context) -> tuple[str, ...]:
    """The places with a scene of their own where the campaign can be played no more."""
    campaign, client = await context.campaign(), context.interaction.client
    others = [int(place) for place in campaign.state.scenes if place != str(context.channel)]
    linked, gone = await _linked(context, campaign) if others else [], []
    for key in (key for key in others if key not in linked):
        try:
            place = client.get_channel(key) or await client.fetch_channel(key)
        except (discord.NotFound, discord.Forbidden):
            place = None
        except FAILURES:
            continue
        if getattr(place, "parent_id", None) not in linked:
            gone.append(str(key))
    return tuple(gone)


async def called(context: Context, campaign: Campaign) -> dict[str, Privacy]:
    """The campaign's private places that this person is known to see, by name."""
    guild, member, linked = (
        context.interaction.guild,
        context.interaction.user,
        await _linked(context, campaign),
    )
    if guild is None or not isinstance(member, discord.Member):
        return {}
    found = {}
    for place in (*guild.channels, *guild.threads):
        parent = getattr(place, "parent_id", None)
        ours = (place.id in linked or parent in linked) and not isinstance(place, discord.ForumChannel)
        closed = private_places.is_closed(place, campaign.settings)
        if ours and closed and place.permissions_for(member).view_channel:
            found[f"#{place.name}"] = Privacy(place=str(place.id), within=str(parent or ""))
    return found


async def is_private_table(context: Context, campaign: Campaign) -> bool:
    """Whether the campaign plays only where not all of the server can see."""
    client = context.interaction.client
    found = [await private_places.find(client, key) for key in await _linked(context, campaign)]
    return not any(map(private_places.is_open, found))
