"""What the bot may do in a server, and in each place where a campaign plays."""

from collections.abc import AsyncIterator, Mapping

import discord
from discord.abc import GuildChannel

from bot.delivery.channels import NEEDED
from bot.host.doctor.findings import Finding
from engine.text import listed

_IN_SETTINGS = "Allow them in that channel's settings."


async def examine_server(
    client: discord.Client, key: int, campaigns: Mapping[int, str], invite: str
) -> AsyncIterator[Finding]:
    """Check the bot's permissions in a server. `campaigns` has their names, by channel or thread."""
    assert client.user
    server = await client.fetch_guild(key)
    me = await server.fetch_member(client.user.id)
    yield _permitted(server.name, me.guild_permissions, f"Invite it again with: {invite}")
    # Discord's list has no threads, and may leave out a channel that the bot can't view.
    channels = {channel.id: channel for channel in await server.fetch_channels()}
    for place, campaign in campaigns.items():
        plays = f"“{campaign}” in {server.name} plays in"
        try:
            channel = channels.get(place) or await server.fetch_channel(place)
        except discord.NotFound:
            yield Finding("note", f"{plays} a channel that has been deleted ({place}).")
            continue
        except discord.Forbidden:
            yield Finding(
                "PROBLEM",
                f"{plays} a channel or thread that the bot can't see ({place}). "
                "Allow it View Channel there, or mention it in a private thread to add it.",
            )
            continue
        if not isinstance(channel, discord.Thread):
            yield _permitted(f"#{channel.name} in {server.name}", channel.permissions_for(me), _IN_SETTINGS)
        elif channel.locked:
            yield Finding("PROBLEM", f"{plays} the thread “{channel.name}”, which is locked. Unlock it.")
        else:
            parent = channels.get(channel.parent_id)
            # Without what follows from lacking Send Messages, for which a thread has its own permission.
            allowed = GuildChannel.permissions_for(parent, me) if parent else discord.Permissions.none()
            allowed.send_messages = True
            remedy = "Allow them in the settings of the channel that it is in."
            yield _permitted(f"the thread “{channel.name}” in {server.name}", allowed, remedy)


def _permitted(place: str, allowed: discord.Permissions, remedy: str) -> Finding:
    missing = [name for key, name in NEEDED.items() if not getattr(allowed, key)]
    if missing:
        return Finding("PROBLEM", f"In {place} the bot lacks {listed(missing)}. {remedy}")
    return Finding("ok", f"The bot has its permissions in {place}")
