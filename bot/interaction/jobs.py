"""An interaction's heavy work: it waits for a worker, and the person is told how it stands."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple

import discord

from bot.cards.story.notices import say
from bot.delivery.channels import FAILURES
from bot.interaction.context import Context
from bot.interaction.workers.worker import Worker
from engine import Refused

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

TELL_EVERY_SECONDS = 3.0


def _check_running(context: Context) -> None:
    if context.services.closing:
        raise Refused("The bot is restarting, so nothing changed. Try again in a moment.")


class Progress:
    """One private message, made only if there is something to wait for."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._editable = False
        self._last: float | None = None

    async def tell(self, text: str) -> None:
        reply = self._context.reply
        if self._editable:
            await reply.amend(say(text))
        elif not reply.answered:
            interaction = self._context.interaction
            if interaction.message:
                # Only the first response can be edited or taken away: it must stay the control's message.
                with suppress(discord.InteractionResponded, *FAILURES):
                    await interaction.response.defer()
            await reply.private(say(text))
            self._editable = interaction.message is None

    async def show(self, text: str) -> None:
        """Tell how far the job is, at most every few seconds. If the bot is stopping, end the job."""
        now = time.monotonic()
        if self._last is None:
            self._last = now
        elif now - self._last >= TELL_EVERY_SECONDS:
            self._last = now
            _check_running(self._context)
            await self.tell(text)

    async def end(self) -> None:
        if self._editable:
            await self._context.reply.amend(say("The wait is over."))


@asynccontextmanager
async def job(context: Context, *, long: bool = False) -> AsyncIterator[tuple[Worker, Progress]]:
    """A turn with a worker. Hold no connection while waiting for it, and download a file only inside it."""
    services, progress = context.services, Progress(context)
    queue = services.jobs.long if long else services.jobs.short
    try:
        async with queue.turn(
            context.guild, lambda: progress.tell("Yours is queued, and will start by itself.")
        ) as worker:
            _check_running(context)
            yield worker, progress
    finally:
        await progress.end()


async def in_worker(context: Context, function: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
    """A short job of one call."""
    async with job(context) as (worker, _):
        return await worker.call(function, *arguments)
