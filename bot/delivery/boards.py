"""Keeps each pinned board current, behind play: no move waits for it, or fails with it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted, Settings
from bot.cards.kit.card import Card
from bot.cards.sheets.board import board_card
from bot.cards.sheets.board_notices import ended_card, stuck_card
from bot.delivery import channels
from bot.store.db.database import Database
from bot.store.tables import campaigns

log = logging.getLogger(__name__)

# The first change is drawn at once. All that follow within this many seconds share one edit.
GAP = 2.0
# A channel gets about three edits in six seconds to messages over an hour old, and its cards need some too.
OLD_GAP, _OLD = 6.0, timedelta(hours=1)


class _Stuck(NamedTuple):
    guild: int
    settings: Settings
    warning: Card


def gap_for(board: Posted) -> float:
    return OLD_GAP if discord.utils.utcnow() - discord.utils.snowflake_time(board.message) > _OLD else GAP


def _cure(error: Exception) -> str:
    """What a GM can do about a failed edit, or nothing if it will pass by itself."""
    if isinstance(error, discord.HTTPException) and error.code in (channels.ARCHIVED, channels.LOCKED):
        return "Its thread is closed, and I can't open it. Ask a moderator to."
    if isinstance(error, discord.Forbidden):
        return (
            "I need View Channel and Embed Links there, and in a thread Send Messages in Threads too. "
            "Ask a server admin for them. In a private thread, mention me."
        )
    return ""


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
        self._stuck: set[int] = set()
        self._untold: dict[int, _Stuck] = {}

    def touch(self, campaign: Campaign) -> None:
        if board := campaign.settings.board:
            self._behind.add(campaign.id)
            if campaign.id not in self._followers:
                self._followers[campaign.id] = asyncio.create_task(self._follow(campaign.id, board))

    async def drain(self) -> None:
        await asyncio.gather(*self._followers.values())

    def warnings(self, guild: int | None, is_gm: Callable[[Settings], bool]) -> list[Card]:
        """The warnings of stuck boards that this person is a GM of. Each is given out once."""
        keys = [key for key, stuck in self._untold.items() if stuck.guild == guild and is_gm(stuck.settings)]
        return [self._untold.pop(key).warning for key in keys]

    def unstuck(self, key: int) -> None:
        self._stuck.discard(key)
        self._untold.pop(key, None)

    async def end(self, key: int, board: Posted | None, why: str) -> None:
        """Replace and unpin a board that the store no longer has."""
        if board is None:
            return
        if follower := self._followers.get(key):
            await follower  # It may have an edit on its way.
        self.unstuck(key)
        self._drawn.pop(key, None)
        with suppress(*channels.FAILURES):
            await self._edit(board, ended_card(why))
        with suppress(*channels.FAILURES):
            await channels.message_at(self._client, board).unpin()

    async def _edit(self, board: Posted, card: Card) -> None:
        try:
            await channels.edit(self._client, board, card)
        except discord.HTTPException as error:
            if error.code != channels.ARCHIVED:
                raise
            # Edits don't keep a thread from archiving.
            thread = await self._client.fetch_channel(board.channel)
            if isinstance(thread, discord.Thread):
                await thread.edit(archived=False)
            await channels.edit(self._client, board, card)

    async def _follow(self, key: int, board: Posted) -> None:
        try:
            while key in self._behind:
                gap = gap_for(board)
                wait = self._drawn.get(key, (-gap, 0))[0] + gap - self._clock()
                await asyncio.sleep(min(max(wait, 0), gap))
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
            await self._edit(board, card)
            self.unstuck(key)
        except discord.NotFound:
            self.unstuck(key)
            await self._forget(key, board)
        except channels.FAILURES as error:
            log.warning(
                "A board couldn't be edited (%s). It will catch up at the next change.", type(error).__name__
            )
            look = 0
            if (cure := _cure(error)) and key not in self._stuck:
                self._stuck.add(key)
                self._untold[key] = _Stuck(
                    campaign.guild, campaign.settings, stuck_card(campaign, board, cure)
                )
        self._drawn[key] = (self._clock(), look)

    async def _forget(self, key: int, board: Posted) -> None:
        async with self._database.writing() as db:
            campaign = await self._loader.by_id(db, key, lock=True)
            if campaign and campaign.settings.board == board:
                await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, board=None)))
