"""Connections to each kind of database, set up so that no write is lost or half made."""

from typing import Any

from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address

Db = AsyncConnection

LOCK_SECONDS = 5
SILENCE_SECONDS = 15


def connect(address: Address, *pragmas: str, playing: bool = False, **options: Any) -> AsyncEngine:
    if address.file is None:
        return _connect_postgres(address, playing, options)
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


def _connect_postgres(address: Address, playing: bool, options: dict[str, Any]) -> AsyncEngine:
    """Behind PgBouncer each transaction may get another session, so nothing is kept in one."""
    arguments: dict[str, object] = {
        "timeout": SILENCE_SECONDS,
        "server_settings": {"application_name": "hooks-and-pacts"},
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if playing:
        arguments["command_timeout"] = SILENCE_SECONDS
        options["isolation_level"] = "AUTOCOMMIT"  # `begin` opens each transaction.
    engine = create_async_engine(address.url, hide_parameters=True, connect_args=arguments, **options)
    if not playing:

        @event.listens_for(engine.sync_engine, "begin")
        def limit_waits(connection: Connection) -> None:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")

    return engine


def driver(db: Db) -> Any:
    """The connection as aiosqlite or asyncpg has it."""
    assert db.sync_connection
    return db.sync_connection.connection.driver_connection


def _playing(db: Db) -> bool:
    assert db.sync_connection
    return bool(db.sync_connection.connection.autocommit)


async def _begin_in_play(db: Db, isolation: str) -> None:
    # A connection that goes silent must not keep its campaign locked.
    await driver(db).execute(
        f"BEGIN ISOLATION LEVEL {isolation}; SET LOCAL lock_timeout = '{LOCK_SECONDS}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '{2 * SILENCE_SECONDS}s'"
    )


async def begin(db: Db) -> None:
    """Take SQLite's write lock before reading. On PostgreSQL, reads lock their own rows."""
    if db.dialect.name == "sqlite":
        await driver(db).execute_fetchall("BEGIN IMMEDIATE")
    elif _playing(db):
        await _begin_in_play(db, "READ COMMITTED")


async def freeze(db: Db) -> None:
    """Have every read from here on see one moment."""
    if db.dialect.name == "sqlite":
        await db.exec_driver_sql("BEGIN")
    elif _playing(db):
        await _begin_in_play(db, "REPEATABLE READ")
    else:
        await db.execution_options(isolation_level="REPEATABLE READ")
