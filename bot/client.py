"""The gateway client: it wires the parts together, and starts and stops them."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import aiohttp
import discord
from discord.ext import tasks

from bot.cards.setup.guides import welcome_card
from bot.commands import build_tree
from bot.delivery import channels, reminders
from bot.delivery.anonymous import XCards
from bot.delivery.boards import Boards
from bot.delivery.deleted_channels import DeletedChannels
from bot.interaction.routing import sync
from bot.interaction.routing.router import route
from bot.interaction.services import Services
from bot.store.address import Address
from bot.store.db.database import Database
from bot.store.maintenance.opening import open_database
from bot.store.tables.campaigns import Campaigns
from engine import built_in_games
from engine.rulebook.schema.rules import Game
from engine.typed.dice import Dice

log = logging.getLogger(__name__)

CAMPAIGNS_PER_SERVER = 50
_DRAIN_SECONDS = 25


class HooksAndPacts(discord.AutoShardedClient):
    def __init__(
        self,
        database: Address,
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
        games: Mapping[str, Game] | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        campaigns_per_server: int = CAMPAIGNS_PER_SERVER,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            connector=connector,
            max_messages=None,
            max_ratelimit_timeout=30.0,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        store, loader = Database(database), Campaigns(games or built_in_games())
        self.services = Services(
            store,
            loader,
            Boards(self, store, loader, clock),
            dice or secrets.SystemRandom(),
            clock,
            XCards(clock),
            DeletedChannels(self, store, loader),
            campaigns_per_server,
        )
        self.tree = build_tree(self)
        self.command_ids: dict[str, int] = {}
        self._wants_ids = True
        self._reminding = asyncio.Lock()

    async def setup_hook(self) -> None:
        await open_database(self.services.database)
        if not self.shard_ids or 0 in self.shard_ids:
            self.command_ids = sync.ids_of(await sync.register_if_changed(self.tree))
            self._wants_ids = False
        self._remind.start()

    async def _learn_ids(self) -> None:
        commands = await sync.registered(self.tree)
        self.command_ids = sync.ids_of(commands)
        # Until the process with shard 0 has registered these commands, the others ask again.
        self._wants_ids = not sync.match(self.tree, commands)

    @tasks.loop(seconds=reminders.CHECK_SECONDS)
    async def _remind(self) -> None:
        if self._wants_ids:
            with suppress(*channels.FAILURES):
                await self._learn_ids()
        async with self._reminding:
            services = self.services
            await reminders.send_due(
                self, services.database, services.campaigns, services.boards, int(services.clock())
            )

    @_remind.before_loop
    async def _once_ready(self) -> None:
        await self.wait_until_ready()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await route(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            allowed = channel.permissions_for(guild.me)
            if allowed.view_channel and allowed.send_messages and allowed.embed_links:
                with suppress(*channels.FAILURES):
                    await channels.post(
                        self, channel.id, welcome_card(self.services.campaigns.games.values())
                    )
                break
        await self.services.deleted_channels.look_for(guild.id)  # It may have been here before.

    async def on_shard_ready(self, shard: int) -> None:
        for guild in [guild.id for guild in self.guilds if guild.shard_id == shard]:
            if not self.services.closing:
                await self.services.deleted_channels.look_for(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.deleted_channels.unlink(channel.id)
        await self.services.deleted_channels.look_for(channel.guild.id)  # Its threads go too, unannounced.

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.services.deleted_channels.unlink(payload.thread_id)

    async def close(self) -> None:
        """Finish what is in flight, then leave."""
        services = self.services
        services.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS), self._reminding:
                while services.in_flight:  # noqa: ASYNC110 (once, at shutdown)
                    await asyncio.sleep(0.01)
                await services.boards.drain()
        self._remind.cancel()
        await super().close()
        await services.database.close()
