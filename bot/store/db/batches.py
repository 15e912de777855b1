"""Lets actions on different servers share one SQLite transaction.

Each trip to SQLite's thread, and each sync, then serves many tables. Nobody waits for a batch to
fill: it is whoever arrived during the last one. PostgreSQL has parallel writers, and needs none of it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.db.database import Database
from bot.store.db.prepared import SharedDb
from engine import Refused

T = TypeVar("T")

_LARGEST = 64


@dataclass(eq=False)
class _Job:
    key: Hashable
    work: Callable[[SharedDb], Awaitable[Any]]
    done: "asyncio.Future[Any]"


def _spoils(result: object, db: SharedDb) -> bool:
    """Only a refusal that has written nothing leaves the transaction fit to commit."""
    return isinstance(result, BaseException) and (db.wrote or not isinstance(result, Refused))


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Job] = []
        self._runner: asyncio.Task[None] | None = None

    async def run(self, key: Hashable, work: Callable[[SharedDb], Awaitable[T]]) -> T:
        """The result of `work`, once it is durable. Works with one key run in turn, in the order they came.

        If another in its batch fails, `work` is rolled back and run again: it must change nothing else.
        """
        if self._database.address.file is None:
            async with self._database.writing() as db:
                return await work(SharedDb(db))
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(key, work, done))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._drain())
        return await asyncio.shield(done)

    async def _drain(self) -> None:
        while self._waiting:
            batch: dict[Hashable, _Job] = {}
            waiting, self._waiting = self._waiting, []
            for job in waiting:
                if job.key in batch or len(batch) == _LARGEST:
                    self._waiting.append(job)
                else:
                    batch[job.key] = job
            await self._commit(list(batch.values()))

    async def _commit(self, jobs: list[_Job]) -> None:
        results: list[Any] = []
        spoilers: list[BaseException] = []
        try:
            async with self._database.writing() as db:
                shares = {job: SharedDb(db) for job in jobs}
                results = await asyncio.gather(
                    *(job.work(shares[job]) for job in jobs), return_exceptions=True
                )
                spoilers = [
                    result for job, result in zip(jobs, results, strict=True) if _spoils(result, shares[job])
                ]
                if spoilers:
                    raise spoilers[0]
        except Exception as error:
            if len(jobs) > 1 and spoilers:
                # All of it was rolled back. Alone, each stands or falls by itself.
                for job in jobs:
                    await self._commit([job])
                return
            results = [error] * len(jobs)
        for job, result in zip(jobs, results, strict=True):
            if isinstance(result, BaseException):
                job.done.set_exception(result)
            else:
                job.done.set_result(result)
