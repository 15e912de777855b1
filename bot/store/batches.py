"""Lets actions on different servers share one SQLite transaction.

Each trip to SQLite's thread, and each sync, then serves many tables. Nobody waits for a batch to
fill: it is whoever arrived during the last one. PostgreSQL has parallel writers, and needs none of it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.connections import Db
from bot.store.database import Database
from engine import Refused

T = TypeVar("T")

_LARGEST = 64


@dataclass
class _Job:
    key: Hashable
    work: Callable[[Db], Awaitable[Any]]
    done: "asyncio.Future[Any]"


def _spoils(result: object) -> bool:
    return isinstance(result, BaseException) and not isinstance(result, Refused)


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Job] = []
        self._runner: asyncio.Task[None] | None = None

    async def run(self, key: Hashable, work: Callable[[Db], Awaitable[T]]) -> T:
        """The result of `work`, once it is durable. Works with one key run in turn, in the order they came.

        `work` may use only `Hot` statements, must raise any `Refused` before it writes, and may be run twice.
        """
        if self._database.address.file is None:
            async with self._database.writing() as db:
                return await work(db)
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
        try:
            async with self._database.writing() as db:
                results = await asyncio.gather(*(job.work(db) for job in jobs), return_exceptions=True)
                for result in results:
                    if _spoils(result):
                        raise result
        except Exception as error:
            if len(jobs) > 1 and any(_spoils(result) for result in results):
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
