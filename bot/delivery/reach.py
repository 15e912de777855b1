"""Whether the bot can post by itself in a place, and whom it may ping there."""

from collections.abc import Sequence

import discord

from bot.campaign import Settings
from bot.delivery import channels, private_places
from bot.delivery.channels import is_private_thread

_NEEDS = ("send_messages", "embed_links")


async def may_ping(
    place: object, settings: Settings, people: Sequence[str], *, closed: bool = False
) -> Sequence[str]:
    """Those of `people` who can see the place. `closed` is for one that was private, whatever it is now."""
    if place and not (closed or private_places.is_closed(place, settings)):
        return people
    return await private_places.readers(place, people)


async def obstacle_here(interaction: discord.Interaction) -> str:
    """What is in the way and its cure, or nothing. Commands work regardless, so nobody would know."""
    if names := channels.missing(interaction, *_NEEDS):
        return channels.ask_for(names)
    place = interaction.channel
    if is_private_thread(place) and await _shut_out(interaction, place.id):
        return channels.NOT_IN_THREAD
    return ""


async def obstacle_in(interaction: discord.Interaction, channel: int) -> str:
    if channel == interaction.channel_id:
        return await obstacle_here(interaction)
    guild, names = interaction.guild, []
    if guild and guild.me and (place := guild.get_channel(channel)):
        forum = isinstance(place, discord.ForumChannel)
        names = channels.lacking(place.permissions_for(guild.me), *_NEEDS, thread=forum)
    elif await _shut_out(interaction, channel):
        names = [channels.NEEDED["view_channel"]]
    return channels.ask_for(names) if names else ""


async def _shut_out(interaction: discord.Interaction, channel: int) -> bool:
    try:
        await interaction.client.fetch_channel(channel)
    except channels.FAILURES as error:
        return isinstance(error, discord.Forbidden)
    return False
