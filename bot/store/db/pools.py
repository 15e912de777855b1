"""Lends a `Db` from one of SQLAlchemy's pools, first come first served. What it left open is rolled back."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, exc

from bot.store.address import Address
from bot.store.db.connections import Db, Work, roll_back
from bot.store.db.engines import postgres_engine, sqlite_engine
from bot.store.db.errors import explained
from bot.store.db.sqlite_file import identity


class SqlitePool:
    """Lends SQLite connections. Their calls block, so all but look-ups run in order on the pool's thread."""

    def __init__(self, address: Address, file: Path, size: int, *pragmas: str) -> None:
        self._engine = sqlite_engine(address, file, size, *pragmas)
        self._turns, self._thread = asyncio.Semaphore(size), ThreadPoolExecutor(1, "sqlite")
        self._address, self._file = address, file
        self._spare: Connection | None = None  # The last one used, as borrowing costs more than a look-up.

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Db]:
        with explained(self._address):
            async with self._turns:
                connection = self._borrow()
                try:
                    yield Db(
                        connection.dialect,
                        partial(self._on_thread, connection),
                        partial(_at_once, connection),
                    )
                except Exception:
                    self._give_back(connection)
                    raise
                except BaseException:
                    self._thread.submit(connection.close)  # It was cancelled, and may still be in use there.
                    raise
                self._give_back(connection)

    def _give_back(self, connection: Connection) -> None:
        if self._spare or connection.invalidated or connection.connection.in_transaction:
            connection.close()
        else:
            self._spare = connection

    def _borrow(self) -> Connection:
        spare, self._spare = self._spare, None
        if spare and spare.info["file"] == identity(self._file):
            return spare
        if spare:
            spare.close()
        return self._engine.connect()

    def _on_thread(self, connection: Connection, work: Work) -> Awaitable[Any]:
        return asyncio.get_running_loop().run_in_executor(self._thread, _run, connection, work)

    async def close(self) -> None:
        if self._spare:
            self._spare.close()
        self._spare = None
        await asyncio.wrap_future(self._thread.submit(self._engine.dispose))


async def _at_once(connection: Connection, work: Work) -> Any:
    return _run(connection, work)  # A reader waits for no lock, and one row takes less than the trip would.


def _run(connection: Connection, work: Work) -> Any:
    try:
        return work(connection)
    except (sqlite3.OperationalError, exc.OperationalError):
        connection.invalidate()  # One that opened read-only stays so, whatever the host mends.
        raise


class PostgresPool:
    def __init__(self, address: Address, size: int) -> None:
        self._engine, self._turns = postgres_engine(address, size), asyncio.Semaphore(size)
        self._address = address

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Db]:
        with explained(self._address):
            async with self._turns:
                connection = await self._engine.connect()
                driver: Any = (await connection.get_raw_connection()).driver_connection
                try:
                    yield Db(self._engine.dialect, connection.run_sync)
                except (OSError, asyncio.CancelledError):
                    driver.terminate()  # It may be in the middle of anything.
                    raise
                except Exception as error:
                    if driver.is_closed():
                        raise ConnectionError from error
                    raise
                finally:
                    if not driver.is_closed() and driver.is_in_transaction():
                        with suppress(Exception):
                            await connection.run_sync(roll_back)
                    if driver.is_closed() or driver.is_in_transaction():
                        driver.terminate()
                        await connection.invalidate()
                    await connection.close()

    async def close(self) -> None:
        await self._engine.dispose()
