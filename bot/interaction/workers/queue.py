"""Queues of jobs that wait for a worker."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from bot.interaction.workers.worker import Worker
from engine import Refused

JOBS_PER_SERVER = 10
WAIT_SECONDS = 10 * 60  # Discord takes no reply after 15 minutes.


class Queue:
    """One job at a time, by server in turn. Its worker ends with the last, so it needs no closing."""

    def __init__(self, worker: Worker | None = None) -> None:
        self._worker, self._running = worker or Worker(), asyncio.Lock()
        self._jobs: Counter[int] = Counter()
        self._servers: dict[int, asyncio.Lock] = {}

    @asynccontextmanager
    async def turn(self, server: int, queued: Callable[[], Awaitable[None]]) -> AsyncIterator[Worker]:
        """Wait for a turn with the worker. `queued` is called if there will be a wait."""
        if self._jobs[server] >= JOBS_PER_SERVER:
            raise Refused(
                f"This server has {JOBS_PER_SERVER} files or pictures in hand, which is the most. "
                "Nothing changed: try again when they are done."
            )
        self._jobs[server] += 1
        try:
            if self._jobs.total() > 1:
                await queued()
            async with AsyncExitStack() as held:
                try:
                    async with asyncio.timeout(WAIT_SECONDS):
                        await held.enter_async_context(self._servers.setdefault(server, asyncio.Lock()))
                        await held.enter_async_context(self._running)
                except TimeoutError:
                    raise Refused("I have been too busy to start that. Nothing changed: try later.") from None
                yield self._worker
        finally:
            self._jobs[server] -= 1
            if not self._jobs[server]:
                del self._jobs[server]
                self._servers.pop(server, None)
            if not self._jobs:
                await self._worker.stop()


@dataclass
class Jobs:
    """Two queues, so that a map never waits for a whole campaign to be imported."""

    short: Queue = field(default_factory=Queue)
    long: Queue = field(default_factory=Queue)
