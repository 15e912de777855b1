"""Connections to each kind of database, set up so that no write is lost or half made."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from sqlalchemy import NullPool, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address
from bot.store.hot import driver

Db = AsyncConnection


LOCK_SECONDS = 5


def connect(address: Address, *pragmas: str, **options: Any) -> AsyncEngine:
    if address.file is None:
        settings = {"lock_timeout": f"{LOCK_SECONDS}s", "application_name": "hooks-and-pacts"}
        arguments = {"timeout": 10, "server_settings": settings}
        return create_async_engine(address.url, hide_parameters=True, connect_args=arguments, **options)
    # With no isolation level the driver opens no transactions of its own: see `begin`.
    arguments = {"timeout": LOCK_SECONDS, "isolation_level": None}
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

    def __init__(self, address: Address, count: int, *pragmas: str) -> None:
        self.engine = connect(address, *pragmas, poolclass=NullPool)
        self._turns, self._idle = asyncio.Semaphore(count), list[Db]()

    @asynccontextmanager
    async def lend(self, *, write: bool) -> AsyncIterator[Db]:
        async with self._turns:
            db = self._idle.pop() if self._idle else await self.engine.connect()
            try:
                if write:
                    await begin(db)
                yield db
                if write:
                    await driver(db).commit()
            finally:
                if not db.invalidated:
                    if driver(db).in_transaction:
                        await driver(db).rollback()
                    self._idle.append(db)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()


class PostgresConnections:
    def __init__(self, address: Address, count: int, **options: str) -> None:
        self.engine = connect(address, pool_size=count, max_overflow=0, pool_pre_ping=True, **options)

    def lend(self, *, write: bool) -> AbstractAsyncContextManager[Db]:
        return self.engine.begin() if write else self.engine.connect()

    async def close(self) -> None:
        await self.engine.dispose()
