"""Connections to each kind of database, set up so that no write is lost or half made."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import NullPool, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address
from bot.store.db.prepared import driver
from bot.store.db.sqlite_file import identity

Db = AsyncConnection

LOCK_SECONDS = 5
SILENCE_SECONDS = 15


def connect(address: Address, *pragmas: str, playing: bool = False, **options: Any) -> AsyncEngine:
    if address.file is None:
        settings = {"lock_timeout": f"{LOCK_SECONDS}s", "application_name": "hooks-and-pacts"}
        arguments: dict[str, object] = {"timeout": SILENCE_SECONDS, "server_settings": settings}
        if playing:
            # A connection that goes silent must neither hang an action nor keep its campaign locked.
            arguments["command_timeout"] = SILENCE_SECONDS
            settings["idle_in_transaction_session_timeout"] = f"{2 * SILENCE_SECONDS}s"
        return create_async_engine(address.url, hide_parameters=True, connect_args=arguments, **options)
    # `begin` opens each transaction. But SQLite ends one by itself when the disk fills, and in play other
    # writes may be queued behind that. IMMEDIATE has the driver open another for them, to be rolled back.
    arguments = {"timeout": LOCK_SECONDS, "isolation_level": "IMMEDIATE" if playing else None}
    engine = create_async_engine(address.url, hide_parameters=True, connect_args=arguments, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")

    return engine


async def begin(db: Db) -> None:
    """Take SQLite's write lock before reading. On PostgreSQL, reads lock their own rows."""
    if db.dialect.name == "sqlite":
        await driver(db).execute_fetchall("BEGIN IMMEDIATE")


async def freeze(db: Db) -> None:
    """Have every read from here on see one moment."""
    if db.dialect.name == "sqlite":
        await db.exec_driver_sql("BEGIN")
    else:
        await db.execution_options(isolation_level="REPEATABLE READ")


class SqliteConnections:
    """Kept open and lent in turn: a trip through SQLAlchemy's pool costs more than most actions' queries."""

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
                await driver(db).execute_fetchall(f"PRAGMA busy_timeout={LOCK_SECONDS * 1000}")
        return not busy

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop()[0].close()


class PostgresConnections:
    def __init__(self, address: Address, count: int, **options: str) -> None:
        self._engine = connect(
            address, playing=True, pool_size=count, max_overflow=0, pool_pre_ping=True, **options
        )

    def lend(self, *, write: bool) -> AbstractAsyncContextManager[Db]:
        return self._engine.begin() if write else self._engine.connect()

    async def close(self) -> None:
        await self._engine.dispose()
