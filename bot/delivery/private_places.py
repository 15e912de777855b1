"""Which places not everyone can read, and who can. A ping in a private thread brings its person in."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.campaign import Settings
from bot.delivery.channels import FAILURES, is_private_thread


def is_closed(place: object, settings: Settings) -> bool:
    """A private thread, a channel linked as private, or a thread of one."""
    keys = (getattr(place, "id", None), getattr(place, "parent_id", None))
    return is_private_thread(place) or any(key in settings.private for key in keys)


async def find(client: discord.Client, channel: int) -> object | None:
    with suppress(*FAILURES):
        return client.get_channel(channel) or await client.fetch_channel(channel)
    return None


async def ordinary(client: discord.Client, settings: Settings, linked: Iterable[int]) -> list[int]:
    """The `linked` channels that are open to the table. Only Discord knows which threads are private."""
    found = {channel: await find(client, channel) for channel in linked}
    return [channel for channel, place in found.items() if place and not is_closed(place, settings)]


async def _can_see(place: object, person: str) -> bool:
    with suppress(*FAILURES, discord.ClientException):
        if is_private_thread(place):
            await place.fetch_member(int(person))
            return True
        if isinstance(place, discord.Thread | discord.abc.GuildChannel):
            return place.permissions_for(await place.guild.fetch_member(int(person))).view_channel
    return False


async def readers(place: object, people: Sequence[str]) -> list[str]:
    """Those of `people` who can see the place now. In doubt, they can't."""
    seeing = await asyncio.gather(*(_can_see(place, person) for person in people))
    return [person for person, sees in zip(people, seeing, strict=True) if sees]


def _channel_of(place: object) -> discord.abc.GuildChannel | None:
    channel = place.parent if isinstance(place, discord.Thread) else place
    return channel if isinstance(channel, discord.abc.GuildChannel) else None


def is_open(place: object) -> bool:
    """Whether the server's @everyone role can see it."""
    channel = None if is_private_thread(place) else _channel_of(place)
    if channel is None or channel.guild.get_role(channel.guild.id) is None:
        return False  # Just after a start, Discord may not have sent the server's roles yet.
    return channel.permissions_for(channel.guild.default_role).view_channel


async def takes_in(old: object, new: object) -> bool:
    """Whether all who can see the `new` place can see the `old`. In doubt, they can't."""
    was, now = _channel_of(old), _channel_of(new)
    if was is None or is_private_thread(old):
        return False
    if is_open(was) and not any(overwrite.view_channel is False for overwrite in was.overwrites.values()):
        return True
    if now is None:
        return False
    if now == was or now.overwrites == was.overwrites:
        return True
    roles = [role for role in now.guild.roles if now.permissions_for(role).view_channel]
    named = {str(who.id) for who in (*now.overwrites, *was.overwrites) if not now.guild.get_role(who.id)}
    people = await readers(now, list(named))
    return all(was.permissions_for(role).view_channel for role in roles) and people == await readers(
        was, people
    )
