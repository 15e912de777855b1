"""The client as a host runs it: it knows the host's policy, and notes which servers have removed it."""

import logging
from collections.abc import Collection

import discord

from bot.client import CAMPAIGNS_PER_SERVER, HooksAndPacts
from bot.delivery.channels import FAILURES
from bot.host import network
from bot.settings import HostSettings
from bot.store.db.errors import StoreError
from bot.store.forgetting import servers

log = logging.getLogger(__name__)


class Hosted(HooksAndPacts):
    def __init__(self, settings: HostSettings) -> None:
        super().__init__(
            settings.database,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            campaigns_per_server=settings.campaigns_per_server or CAMPAIGNS_PER_SERVER,
            connector=network.connector(),
        )
        if settings.history_mb_per_server:
            self.services.history_quota = settings.history_mb_per_server * 1024**2
        self.privacy_url = settings.privacy_url
        self._heard_from: set[int] = set()  # Servers whose departure, if any, an interaction has cleared.

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await super().on_interaction(interaction)
        server = interaction.guild_id
        if server and server not in self._heard_from and not self.services.closing:
            self._heard_from.add(server)
            try:
                await self._note_back({server})
            except StoreError as error:
                self._heard_from.discard(server)
                log.warning("%s", error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_back({guild.id})
        await super().on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_gone(guild.id)

    async def on_shard_ready(self, shard: int) -> None:
        """Catches up on what happened while the bot was down. A server in an outage is still listed."""
        async with self.services.database.reading() as db:
            stored = await servers.with_campaigns(db)
        listed = {guild.id for guild in self.guilds}
        await self._note_back(listed)
        await super().on_shard_ready(shard)
        for server in stored - listed:
            if (server >> 22) % (self.shard_count or 1) == shard and not self.services.closing:
                await self._ask_after(server)

    async def _ask_after(self, server: int) -> None:
        """Find out whether an unlisted server still has the app, by asking for its commands."""
        self._heard_from.discard(server)
        try:
            await self.tree.fetch_commands(guild=discord.Object(server))
        except (discord.Forbidden, discord.NotFound):
            if server not in self._heard_from and not self.get_guild(server):  # Not back meanwhile.
                await self._note_gone(server)
        except FAILURES:
            pass  # No answer is no reason to erase anything. The next start asks again.
        else:
            await self._note_back({server})

    async def _note_gone(self, server: int) -> None:
        async with self.services.database.writing() as db:
            await servers.note_gone(db, [server], int(self.services.clock()))
        self._heard_from.discard(server)

    async def _note_back(self, present: Collection[int]) -> None:
        async with self.services.database.reading() as db:
            back = [server for server in await servers.departed(db) if server in present]
        if back:
            async with self.services.database.writing() as db:
                await servers.note_back(db, back)
