"""The few statements that every action runs.

On SQLite, SQLAlchemy's async layer costs about six times what such a statement does. So these are
compiled by SQLAlchemy once, and handed straight to its aiosqlite connection. Their values must be
ones that need no conversion: integers, text and None.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from aiosqlite import Connection
from sqlalchemy import Insert, Select, TextClause, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

Values = Mapping[str, object]


def driver(db: AsyncConnection) -> Connection:
    assert db.sync_connection
    connection: Connection = db.sync_connection.connection.driver_connection  # type: ignore[assignment]
    return connection


class SharedDb:
    """One job's share of a transaction. Only a `Prepared` statement can use it."""

    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.wrote = False


AnyDb = AsyncConnection | SharedDb


def _connection(db: AnyDb) -> AsyncConnection:
    return db.connection if isinstance(db, SharedDb) else db


class Prepared:
    def __init__(self, statement: Select[Any] | Insert | Update | TextClause, *columns: str) -> None:
        """`columns` are those that an UPDATE sets."""
        compiled = statement.compile(
            dialect=sqlite.dialect(paramstyle="named"), column_keys=list(columns) or None
        )
        self._statement, self._sql = statement, str(compiled)
        self._constants = {name: bind.value for name, bind in compiled.binds.items()}

    async def first(self, db: AnyDb, values: Values) -> Sequence[Any] | None:
        db = _connection(db)
        if db.dialect.name != "sqlite":
            return (await db.execute(self._statement, values)).first()
        return next(iter(await driver(db).execute_fetchall(self._sql, {**self._constants, **values})), None)

    async def run(self, db: AnyDb, *rows: Values) -> None:
        await self._run(_connection(db), rows)
        if isinstance(db, SharedDb):
            db.wrote = True

    async def _run(self, db: AsyncConnection, rows: Sequence[Values]) -> None:
        if db.dialect.name != "sqlite":
            await db.execute(self._statement, rows)
        elif len(rows) == 1:
            await driver(db).execute_fetchall(self._sql, rows[0])
        else:
            # Closed on SQLite's thread. Collected on this one, it would reset a statement in use there.
            await (await driver(db).executemany(self._sql, rows)).close()
