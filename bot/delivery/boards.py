"""Keeps each pinned board current, behind play: no move waits for it, or fails with it."""

import asyncio
import logging
from collections.abc import Callable

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.board import board_card
from bot.delivery import channels
from bot.store import campaigns
from bot.store.db.database import Database

log = logging.getLogger(__name__)

# The first change is drawn at once. All that follow within this many seconds share one edit.
GAP = 2.0


class Boards:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        loader: campaigns.Campaigns,
        clock: Callable[[], float],
    ) -> None:
        self._client, self._database, self._loader, self._clock = client, database, loader, clock
        self._behind: set[int] = set()
        self._followers: dict[int, asyncio.Task[None]] = {}
        self._drawn: dict[int, tuple[float, int]] = {}  # When, and a hash of what.

    def touch(self, campaign: Campaign) -> None:
        if campaign.settings.board:
            self._behind.add(campaign.id)
            if campaign.id not in self._followers:
                self._followers[campaign.id] = asyncio.create_task(self._follow(campaign.id))

    async def drain(self) -> None:
        await asyncio.gather(*self._followers.values())

    async def _follow(self, key: int) -> None:
        try:
            while key in self._behind:
                wait = self._drawn.get(key, (-GAP, 0))[0] + GAP - self._clock()
                await asyncio.sleep(min(max(wait, 0), GAP))
                self._behind.discard(key)
                await self._draw(key)
        except Exception:
            log.exception("A board couldn't be drawn.")
        finally:
            del self._followers[key]

    async def _draw(self, key: int) -> None:
        async with self._database.reading() as db:
            campaign = await self._loader.by_id(db, key)
        if campaign is None or (board := campaign.settings.board) is None:
            return
        card = board_card(campaign)
        look = hash(repr((board, card)))
        if self._drawn.get(key, (0, 0))[1] == look:
            return
        try:
            await channels.edit(self._client, board, card)
        except discord.NotFound:
            await self._forget(key, board)
        except channels.FAILURES as error:
            log.warning(
                "A board couldn't be edited (%s). It will catch up at the next change.", type(error).__name__
            )
            look = 0
        self._drawn[key] = (self._clock(), look)

    async def _forget(self, key: int, board: Posted) -> None:
        async with self._database.writing() as db:
            campaign = await self._loader.by_id(db, key, lock=True)
            if campaign and campaign.settings.board == board:
                await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, board=None)))
