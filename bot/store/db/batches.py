"""Lets the writes that arrive during one of SQLite's commits share the next.

One sync of the disk then serves many tables. PostgreSQL has parallel writers, and needs none of that.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from bot.store.db.errors import LOCKED, StoreError
from bot.store.db.prepared import Commit

_LARGEST = 64


_Waiting = tuple[Commit, asyncio.Future[None]]


class Batches:
    def __init__(self, transact: Callable[[Sequence[Commit]], Awaitable[None]]) -> None:
        self._transact = transact
        self._waiting: list[_Waiting] = []
        self._runner: asyncio.Task[None] | None = None

    async def add(self, commit: Commit) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, done))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._drain())
        return await asyncio.shield(done)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST], self._waiting[_LARGEST:]
            await self._settle(batch)

    async def _settle(self, batch: list[_Waiting]) -> None:
        try:
            await self._transact([commit for commit, _ in batch])
        except Exception as error:
            # It was all rolled back, so each tries alone. But each would wait for a lock in its turn.
            locked = isinstance(error, StoreError) and error.problem == LOCKED[0]
            for each in batch:
                if locked or len(batch) == 1:
                    each[1].set_exception(error)
                else:
                    await self._settle([each])
        else:
            for _, done in batch:
                done.set_result(None)
