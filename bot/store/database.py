"""Connections and transactions, set up so that no write is lost or half made."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import event, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address
from bot.store.schema import REVISION
from bot.store.trouble import explained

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
        await db.exec_driver_sql("BEGIN IMMEDIATE")


async def freeze(db: Db) -> None:
    """Have every read from here on see one moment."""
    if db.dialect.name == "sqlite":
        await db.exec_driver_sql("BEGIN")
    else:
        await db.execution_options(isolation_level="REPEATABLE READ")


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._queue: AbstractAsyncContextManager[None]
        if address.file:
            # One writer, with a fair queue, is far faster than several fighting for the lock.
            pragmas = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
            self._writer = connect(address, *pragmas, pool_size=1, max_overflow=0)
            self._reader = connect(address, "query_only=ON", pool_size=3, max_overflow=0)
            self._queue = asyncio.Lock()
        else:
            self._writer = connect(address, pool_size=10, max_overflow=0, pool_pre_ping=True)
            self._reader = connect(address, pool_size=5, max_overflow=0, pool_pre_ping=True)
            self._queue = nullcontext()

    async def open(self) -> None:
        """Create or migrate the tables if need be. Raises `StoreTrouble` for a database it won't use."""
        if await self._is_current():
            return
        from bot.store.migrate import migrate

        await asyncio.to_thread(asyncio.run, migrate(self.address))

    async def _is_current(self) -> bool:
        if self.address.file and not self.address.file.exists():
            return False
        try:
            async with self.reading() as db:
                return bool(await db.scalar(text("SELECT version_num FROM alembic_version")) == REVISION)
        except exc.DBAPIError:
            return False

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Db]:
        with explained(self.address):
            async with self._reader.connect() as db:
                yield db

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Db]:
        """One transaction: durable when the block ends, and gone without trace if it raises."""
        with explained(self.address):
            async with self._queue, self._writer.begin() as db:
                await begin(db)
                yield db

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
