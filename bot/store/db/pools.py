"""Lends a `Db` from one of SQLAlchemy's pools, first come first served. What it left open is rolled back."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, exc

from bot.store.address import Address
from bot.store.db.connections import Db, roll_back
from bot.store.db.engines import postgres_engine, sqlite_engine
from bot.store.db.sqlite_file import identity


class SqlitePool:
    """Lends SQLite connections. Their calls block, so all but look-ups run in order on the pool's thread."""

    def __init__(self, address: Address, file: Path, size: int, *pragmas: str) -> None:
        self._engine = sqlite_engine(address, file, size, *pragmas)
        self._turns, self._thread = asyncio.Semaphore(size), ThreadPoolExecutor(1, "sqlite")
        self._file = file
        self._for_look_ups: Connection | None = None  # Kept, as borrowing one costs more than a look-up.

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Db]:
        connection: Connection | None = None

        def use(work: Callable[[Connection], Any]) -> Any:
            nonlocal connection
            connection = connection or self._engine.connect()
            return _run(work, connection)

        async def at_once(work: Callable[[Connection], Any]) -> Any:
            # A reader waits for no lock, and one row takes less than the trip would.
            return _run(work, connection or self._kept_connection())

        def give_back() -> None:
            if connection:
                connection.close()

        async with self._turns:
            try:
                yield Db(self._engine.dialect, lambda work: self._on_thread(use, work), at_once)
            except BaseException:
                self._thread.submit(give_back)  # After whatever is still running there.
                raise
            give_back()

    def _kept_connection(self) -> Connection:
        kept = self._for_look_ups
        if kept is None or kept.invalidated or kept.info["file"] != identity(self._file):
            self._give_back_kept()
            kept = self._for_look_ups = self._engine.connect()
        return kept

    def _give_back_kept(self) -> None:
        if self._for_look_ups:
            self._for_look_ups.close()
        self._for_look_ups = None

    def _on_thread(self, function: Callable[..., Any], *arguments: object) -> Awaitable[Any]:
        return asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)

    async def close(self) -> None:
        self._give_back_kept()
        await self._on_thread(self._engine.dispose)


def _run(work: Callable[[Connection], Any], connection: Connection) -> Any:
    try:
        return work(connection)
    except (sqlite3.OperationalError, exc.OperationalError):
        connection.invalidate()  # One that opened read-only stays so, whatever the host mends.
        raise


class PostgresPool:
    def __init__(self, address: Address, size: int) -> None:
        self._engine, self._turns = postgres_engine(address, size), asyncio.Semaphore(size)

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Db]:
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
