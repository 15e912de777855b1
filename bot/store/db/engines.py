"""SQLAlchemy's engines for each kind of database, set up so that no write is lost or half made."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Engine, NullPool, create_engine, event, exc

from bot.store.address import Address
from bot.store.db import connections
from bot.store.db.sqlite_file import identity

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

_TRUSTED_SECONDS = 10  # A connection that has been idle for longer is tried before it is lent.


def _sqlite_arguments() -> dict[str, object]:
    # With no isolation level, the driver begins no transaction by itself: `connections.begin` does.
    return {"timeout": connections.LOCK_SECONDS, "isolation_level": None}


def _postgres_arguments() -> dict[str, object]:
    # Behind PgBouncer each transaction may get another session, so no statement is kept in one.
    return {
        "timeout": connections.SILENCE_SECONDS,
        "server_settings": {"application_name": "hooks-and-pacts"},
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }


def sqlite_engine(address: Address, file: Path, size: int, *pragmas: str) -> Engine:
    url = address.url.set(drivername="sqlite")
    # `SqlitePool` bounds how many are lent, so borrowing one never has to wait.
    engine = create_engine(
        url, hide_parameters=True, connect_args=_sqlite_arguments(), pool_size=size, max_overflow=-1
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, record: Any) -> None:
        record.info["file"] = identity(file)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "checkout")
    def check_file(_: Any, record: Any, __: Any) -> None:
        # An open connection would go on writing to a file that was deleted or moved aside.
        if record.info["file"] != identity(file):
            raise exc.DisconnectionError

    return engine


def _async_engine(address: Address, **options: Any) -> "AsyncEngine":
    from sqlalchemy.ext.asyncio import create_async_engine  # It imports the ORM, which SQLite never needs.

    return create_async_engine(address.url, hide_parameters=True, **options)


def postgres_engine(address: Address, size: int) -> "AsyncEngine":
    engine = _async_engine(
        address,
        connect_args=_postgres_arguments() | {"command_timeout": connections.SILENCE_SECONDS},
        isolation_level="AUTOCOMMIT",  # A lone read needs no transaction.
        pool_size=size,
        pool_use_lifo=True,
    )

    @event.listens_for(engine.sync_engine, "checkin")
    def note_time(_: Any, record: Any) -> None:
        record.info["used"] = time.monotonic()

    @event.listens_for(engine.sync_engine, "checkout")
    def check_alive(connection: Any, record: Any, _: Any) -> None:
        idle = time.monotonic() - record.info.get("used", time.monotonic())
        if idle > _TRUSTED_SECONDS or record.driver_connection.is_closed():
            try:
                connection.run_async(lambda driver: driver.execute("SELECT 1"))
            except Exception as error:
                raise exc.InvalidatePoolError from error

    return engine


def maintenance_engine(address: Address) -> "AsyncEngine":
    """For long work outside play: it keeps no connection, and a statement may take any time."""
    arguments = _sqlite_arguments() if address.file else _postgres_arguments()
    engine = _async_engine(address, connect_args=arguments, poolclass=NullPool)
    if not address.file:

        @event.listens_for(engine.sync_engine, "begin")
        def limit_waits(connection: Connection) -> None:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{connections.LOCK_SECONDS}s'")

    return engine
