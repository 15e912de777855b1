"""The few statements that every action runs.

SQLAlchemy's async layer costs about six times what such a statement does. So these are compiled by
SQLAlchemy once, and handed straight to its driver. Their values must be ones that need no conversion:
integers, booleans, text and None.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Dialect, Insert, Select, TextClause, Update

from bot.store.db.connections import Db, driver

Values = Mapping[str, object]
_KEPT_ON_A_CONNECTION = 64


class Sql:
    """A statement in one database's own words."""

    def __init__(self, text: str, names: Sequence[str], constants: Values) -> None:
        self.text, self.names, self._constants = text, names, constants

    def arguments(self, values: Values) -> list[object]:
        return [values[name] if name in values else self._constants[name] for name in self.names]


class SharedDb(ABC):
    """One job's share of a transaction. Only a `Prepared` statement can use it."""

    @abstractmethod
    async def first(self, statement: "Prepared", values: Values) -> Sequence[Any] | None: ...

    @abstractmethod
    async def run(self, statement: "Prepared", rows: Sequence[Values]) -> None: ...


AnyDb = Db | SharedDb


class Prepared:
    def __init__(self, statement: Select[Any] | Insert | Update | TextClause, *columns: str) -> None:
        """`columns` are those that an UPDATE sets."""
        self.statement, self._columns = statement, list(columns) or None
        self._compiled: dict[str, Sql] = {}

    def sql(self, dialect: Dialect) -> Sql:
        if dialect.name not in self._compiled:
            made: Any = self.statement.compile(dialect=dialect, column_keys=self._columns)
            constants = {name: bind.value for name, bind in made.binds.items() if not bind.required}
            self._compiled[dialect.name] = Sql(str(made), made.positiontup, constants)
        return self._compiled[dialect.name]

    async def first(self, db: AnyDb, values: Values) -> Sequence[Any] | None:
        if isinstance(db, SharedDb):
            return await db.first(self, values)
        sql = self.sql(db.dialect)
        if db.dialect.name != "sqlite":
            return await fetch_row(db, sql.text, sql.arguments(values))
        return next(iter(await driver(db).execute_fetchall(sql.text, sql.arguments(values))), None)

    async def run(self, db: AnyDb, *rows: Values) -> None:
        if isinstance(db, SharedDb):
            await db.run(self, rows)
        elif db.dialect.name != "sqlite":
            await db.execute(self.statement, rows)
        else:
            sql = self.sql(db.dialect)
            # Closed on SQLite's thread. Collected on this one, it would reset a statement in use there.
            await (await driver(db).executemany(sql.text, list(map(sql.arguments, rows)))).close()


async def fetch_row(db: Db, text: str, arguments: Sequence[object]) -> Sequence[Any] | None:
    """On PostgreSQL, in one round trip. We remember the statement's types, and the server nothing."""
    known: dict[str, Any] = db.info.setdefault("described", {})
    if text not in known:
        if len(known) == _KEPT_ON_A_CONNECTION:
            known.clear()
        known[text] = await driver(db).prepare(text, name="")
    rows = await known[text].fetch(*arguments)
    return rows[0] if rows else None
