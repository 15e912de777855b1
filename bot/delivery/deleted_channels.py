"""Unlinks channels that are gone. A campaign left with none is shelved, and can be resumed."""

from contextlib import suppress

import discord
from msgspec import DecodeError

from bot.delivery.channels import FAILURES
from bot.store.db.database import Database
from bot.store.tables import channels, placing
from bot.store.tables.campaigns import Campaigns
from engine import Refused

_UNKNOWN_CHANNEL = 10003


class DeletedChannels:
    def __init__(self, client: discord.Client, database: Database, loader: Campaigns) -> None:
        self._client, self._database, self._loader = client, database, loader

    async def unlink(self, channel: int) -> None:
        async with self._database.writing() as db:
            if key := await channels.campaign_in(db, channel):
                with suppress(Refused, DecodeError):  # One that can't be loaded still loses its channel.
                    if campaign := await self._loader.by_id(db, key, lock=True):
                        await placing.leave(db, campaign, [channel])
                await channels.unlink(db, channel)

    async def look_for(self, guild: int) -> None:
        """Find those whose deletion the bot never heard of."""
        async with self._database.reading() as db:
            linked = await channels.linked_on(db, guild)
        for channel in linked:
            if await is_gone(self._client, channel):
                await self.unlink(channel)


async def is_gone(client: discord.Client, channel: int) -> bool:
    # A hidden channel or an archived thread is missing from the list too, so only Discord's word counts.
    try:
        if client.get_channel(channel) is None:
            await client.fetch_channel(channel)
    except FAILURES as error:
        return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
    return False
