"""The client as a host runs it: it knows the host's policy, and notes which servers have removed it."""

import discord

from bot.client import CAMPAIGNS_PER_SERVER, HooksAndPacts
from bot.settings import HostSettings
from bot.store.forgetting import servers


class Hosted(HooksAndPacts):
    def __init__(self, settings: HostSettings) -> None:
        super().__init__(
            settings.database,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            campaigns_per_server=settings.campaigns_per_server or CAMPAIGNS_PER_SERVER,
        )
        if settings.history_mb_per_server:
            self.services.history_quota = settings.history_mb_per_server * 1024**2
        self.privacy_url = settings.privacy_url

    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self.services.database.writing() as db:
            await servers.note_back(db, [guild.id])
        await super().on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self.services.database.writing() as db:
            await servers.note_gone(db, [guild.id], int(self.services.clock()))

    async def on_shard_ready(self, shard: int) -> None:
        """Catches up on what happened while the bot was down. A server in an outage is still listed."""
        async with self.services.database.reading() as db:
            stored, departed = await servers.with_campaigns(db), await servers.departed(db)
        here = {guild.id for guild in self.guilds}
        ours = {server for server in stored if (server >> 22) % (self.shard_count or 1) == shard}
        gone, back = ours - here - departed.keys(), here & departed.keys()
        if gone or back:
            async with self.services.database.writing() as db:
                await servers.note_gone(db, gone, int(self.services.clock()))
                await servers.note_back(db, back)
        await super().on_shard_ready(shard)
