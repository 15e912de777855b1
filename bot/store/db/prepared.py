"""The few statements that every action runs: compiled by SQLAlchemy once, and run on the driver's cursor.

SQLAlchemy's execution layer costs several times what such a statement does. Skipping it converts no
values, so they must be integers, booleans, text or None.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, Select, TextClause, Update

from bot.store.db.connections import Db, Values


class Overtaken(Exception):
    """A guarded UPDATE found no row: someone else has changed it since it was read."""


class Duplicate(Exception):
    """A write broke a constraint, such as a unique key."""


class Prepared:
    def __init__(self, statement: Select[Any] | Insert | Update | TextClause, *columns: str) -> None:
        """`columns` are those that an UPDATE sets."""
        self._statement, self._columns = statement, list(columns) or None
        self._compiled: dict[str, tuple[str, list[str], Values]] = {}

    def _bound(self, connection: Connection, rows: Sequence[Values]) -> tuple[str, list[list[object]]]:
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            made: Any = self._statement.compile(dialect=dialect, column_keys=self._columns)
            constants = {name: bind.value for name, bind in made.binds.items() if not bind.required}
            self._compiled[dialect.name] = str(made), made.positiontup, constants
        sql, names, fixed = self._compiled[dialect.name]
        return sql, [[row[name] if name in row else fixed[name] for name in names] for row in rows]

    async def first(self, db: Db, values: Values) -> Sequence[Any] | None:
        def fetch(connection: Connection) -> Sequence[Any] | None:
            sql, (arguments,) = self._bound(connection, [values])
            with closing(connection.connection.cursor()) as cursor:
                cursor.execute(sql, arguments)
                return cursor.fetchone()

        return await db.look_up(fetch)

    async def run(self, db: Db, *rows: Values) -> None:
        await write(db, [Write(self, rows)])

    def change(self, connection: Connection, rows: Sequence[Values]) -> int:
        """Run it once for each row of values, and return how many rows it changed."""
        sql, arguments = self._bound(connection, rows)
        with closing(connection.connection.cursor()) as cursor:
            try:
                if len(rows) == 1:
                    cursor.execute(sql, arguments[0])
                else:
                    cursor.executemany(sql, arguments)
            except connection.dialect.loaded_dbapi.IntegrityError as error:
                raise Duplicate from error
            return cursor.rowcount


class Write(NamedTuple):
    """A statement and its rows of values, not yet run."""

    statement: Prepared
    rows: Sequence[Values]
    guarded: bool = False  # It must change a row. At most one to a `Commit`, as PostgreSQL counts no more.


class Commit(NamedTuple):
    """Writes that are all known beforehand, and stand or fall together."""

    writes: Sequence[Write]
    meanwhile: Callable[[], None] | None = None  # Work to get on with while the disk syncs them.


def run_writes(connection: Connection, writes: Sequence[Write]) -> None:
    """Run each statement once, with the rows of all its writes, in the order that they first come."""
    gathered: dict[tuple[Prepared, bool], list[Values]] = {}
    for statement, rows, guarded in writes:
        gathered.setdefault((statement, guarded), []).extend(rows)
    for (statement, guarded), rows in gathered.items():
        if rows and statement.change(connection, rows) < len(rows) and guarded:
            raise Overtaken


async def write(db: Db, writes: Sequence[Write]) -> None:
    """Within `db`'s transaction."""
    await db.run_sync(lambda connection: run_writes(connection, writes))
