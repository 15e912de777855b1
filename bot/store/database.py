"""Connections and transactions, set up so that no write is lost or half made."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from sqlalchemy import NullPool, event, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address
from bot.store.hot import driver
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
        await driver(db).execute_fetchall("BEGIN IMMEDIATE")


async def freeze(db: Db) -> None:
    """Have every read from here on see one moment."""
    if db.dialect.name == "sqlite":
        await db.exec_driver_sql("BEGIN")
    else:
        await db.execution_options(isolation_level="REPEATABLE READ")


class _SqliteConnections:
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


class _PostgresConnections:
    def __init__(self, address: Address, count: int, **options: str) -> None:
        self.engine = connect(address, pool_size=count, max_overflow=0, pool_pre_ping=True, **options)

    def lend(self, *, write: bool) -> AbstractAsyncContextManager[Db]:
        return self.engine.begin() if write else self.engine.connect()

    async def close(self) -> None:
        await self.engine.dispose()


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._writers: _SqliteConnections | _PostgresConnections
        self._readers: _SqliteConnections | _PostgresConnections
        if address.file:
            # One writer, with a fair queue, is far faster than several fighting for the lock.
            self._writers = _SqliteConnections(
                address, 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
            )
            self._readers = _SqliteConnections(address, 3, "query_only=ON")
        else:
            self._writers = _PostgresConnections(address, 10)
            self._readers = _PostgresConnections(address, 5, isolation_level="AUTOCOMMIT")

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
        finally:
            await self._readers.close()  # A migration may follow, and wants the file to itself.

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Db]:
        with explained(self.address):
            async with self._readers.lend(write=False) as db:
                yield db

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Db]:
        """One transaction: durable when the block ends, and gone without trace if it raises."""
        with explained(self.address):
            async with self._writers.lend(write=True) as db:
                yield db

    async def close(self) -> None:
        await self._readers.close()
        await self._writers.close()
