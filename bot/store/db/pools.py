"""Connections kept open and lent in turn. SQLAlchemy's pool costs more than most actions' queries."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import NullPool, exc

from bot.store.address import Address
from bot.store.db import connections
from bot.store.db.connections import Db, begin, connect, driver
from bot.store.db.sqlite_file import identity

_TRUSTED_SECONDS = 10  # A connection that has been idle for longer is tried before it is lent.


class SqlitePool:
    def __init__(self, address: Address, file: Path, count: int, *pragmas: str) -> None:
        self._engine = connect(address, *pragmas, playing=True, poolclass=NullPool)
        self._file, self._turns = file, asyncio.Semaphore(count)
        self._idle: list[tuple[Db, int | None]] = []

    @asynccontextmanager
    async def lend(self, *, write: bool) -> AsyncIterator[Db]:
        async with self._turns:
            # An open connection would go on writing to a file that was deleted or moved aside.
            file = identity(self._file)
            while self._idle and self._idle[-1][1] != file:
                await self._idle.pop()[0].close()
            db = self._idle.pop()[0] if self._idle else await self._engine.connect()
            try:
                if write:
                    await begin(db)
                yield db
                if write:
                    await driver(db).commit()
            except (sqlite3.OperationalError, exc.OperationalError):
                await db.invalidate()  # One that opened read-only stays so, whatever the host mends.
                raise
            finally:
                if db.invalidated:
                    await db.close()
                else:
                    if driver(db).in_transaction:
                        await driver(db).rollback()
                    self._idle.append((db, file))

    async def empty_log(self) -> bool:
        """False if a reader still needs it. It waits for none, as every table's writes would wait too."""
        async with self.lend(write=False) as db:
            await driver(db).execute_fetchall("PRAGMA busy_timeout=0")
            try:
                ((busy, _, _),) = await driver(db).execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await driver(db).execute_fetchall(f"PRAGMA busy_timeout={connections.LOCK_SECONDS * 1000}")
        return not busy

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop()[0].close()


class PostgresPool:
    def __init__(self, address: Address, count: int) -> None:
        self._engine = connect(address, playing=True, poolclass=NullPool)
        self._turns = asyncio.Semaphore(count)
        self._idle: list[tuple[Db, float]] = []

    @asynccontextmanager
    async def lend(self, *, write: bool) -> AsyncIterator[Db]:
        async with self._turns:
            db = await self._live()
            raw = driver(db)
            try:
                if write:
                    await begin(db)
                yield db
                if write:
                    await raw.execute("COMMIT")
            except (OSError, asyncio.CancelledError):
                raw.terminate()  # It may be in the middle of anything.
                raise
            except Exception as error:
                if raw.is_closed():
                    raise ConnectionError from error
                raise
            finally:
                await self._take_back(db)

    async def _live(self) -> Db:
        while self._idle:
            db, since = self._idle.pop()
            if time.monotonic() - since > _TRUSTED_SECONDS and not await _succeeds(db, "SELECT 1"):
                await self.close()  # The rest have been idle for longer.
            if not driver(db).is_closed():
                return db
            await _drop(db)
        return await self._engine.connect()

    async def _take_back(self, db: Db) -> None:
        live = not db.invalidated and not driver(db).is_closed()
        if live and (not driver(db).is_in_transaction() or await _succeeds(db, "ROLLBACK")):
            self._idle.append((db, time.monotonic()))
        else:
            await _drop(db)

    async def close(self) -> None:
        while self._idle:
            await _drop(self._idle.pop()[0])


async def _succeeds(db: Db, statement: str) -> bool:
    """If not, the connection is closed."""
    with suppress(Exception):
        await driver(db).execute(statement)
        return True
    driver(db).terminate()
    return False


async def _drop(db: Db) -> None:
    if not db.invalidated:
        driver(db).terminate()  # It says goodbye, and waits for no answer.
        await db.invalidate()
    await db.close()
