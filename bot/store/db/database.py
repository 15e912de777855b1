"""The open database: a connection to read with, or a transaction to write in."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from sqlalchemy import Connection, exc, text

from bot.store.address import Address
from bot.store.db import connections, sqlite_file
from bot.store.db.batches import Batches
from bot.store.db.connections import Db
from bot.store.db.errors import StoreError
from bot.store.db.pools import PostgresPool, SqlitePool
from bot.store.db.prepared import Commit, run_writes

_SCRUB_TRIES = 20


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._scrub_due = False
        self._batches = Batches(self._transact)
        self._writers: SqlitePool | PostgresPool
        self._readers: SqlitePool | PostgresPool
        if address.file:
            # One writer, with a fair queue, is far faster than several fighting for the lock.
            self._writers = SqlitePool(
                address, address.file, 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
            )
            self._readers = SqlitePool(address, address.file, 3, "query_only=ON")
        else:
            self._writers = PostgresPool(address, 10)
            self._readers = PostgresPool(address, 5)

    async def is_at(self, revision: str) -> bool:
        if self.address.file and not sqlite_file.holds_data(self.address.file):
            return False
        try:
            async with self.reading() as db:
                await db.run_sync(lambda connection: connections.check_encoding(connection, self.address))
                return bool(await db.scalar(text("SELECT version_num FROM alembic_version")) == revision)
        except exc.DBAPIError:
            return False
        finally:
            await self._readers.close()  # A migration may follow, and wants the file to itself.

    def reading(self) -> AbstractAsyncContextManager[Db]:
        return self._readers.lend()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Db]:
        """One transaction: durable when the block ends, and gone without trace if it raises."""
        async with self._writers.lend() as db:
            await db.run_sync(connections.begin)
            yield db
            await db.run_sync(connections.commit)
        await self._scrub_if_due()

    async def commit(self, commit: Commit) -> None:
        """Make its writes: all of them by the time that it returns, and none if it raises."""
        await (self._batches.add(commit) if self.address.file else self._transact([commit]))

    async def _transact(self, commits: Sequence[Commit]) -> None:
        loop, works = asyncio.get_running_loop(), [each.meanwhile for each in commits if each.meanwhile]

        def transaction(connection: Connection) -> None:
            connections.begin(connection)
            run_writes(connection, [write for each in commits for write in each.writes])
            if works:  # No sooner, or SQLite's thread would have to wait its turn for Python.
                loop.call_soon_threadsafe(lambda: [work() for work in works])
            connections.commit(connection)

        async with self._writers.lend() as db:
            await db.run_sync(transaction)
        await self._scrub_if_due()

    async def scrub(self) -> None:
        """Leave erased text in no file. Call it after the transaction that erased it. It never fails.

        SQLite's log can't be emptied while a backup reads it. Then each later write tries again.
        """
        self._scrub_due = self.address.file is not None
        for _ in range(_SCRUB_TRIES):
            await self._scrub_if_due()
            if not self._scrub_due:
                return
            await asyncio.sleep(0.025)

    async def _scrub_if_due(self) -> None:
        if self._scrub_due:
            with suppress(StoreError):
                async with self._writers.lend() as db:
                    self._scrub_due = not await db.run_sync(_empty_log)

    async def close(self) -> None:
        await self._readers.close()
        await self._writers.close()


def _empty_log(connection: Connection) -> bool:
    """Empty SQLite's log, or return False if a reader still needs it. To wait would hold up every write."""
    connection.exec_driver_sql("PRAGMA busy_timeout=0")
    busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    connection.exec_driver_sql(f"PRAGMA busy_timeout={connections.LOCK_SECONDS * 1000}")
    return not busy
