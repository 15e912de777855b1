"""`Db`, the connection that the tables' functions are handed, and how its transactions begin and end."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, CursorResult, Dialect, Executable, ScalarResult

from bot.store.db.errors import StoreError

T = TypeVar("T")
Values = Mapping[str, object]
Work = Callable[[Connection], Any]
_Call = Callable[[Work], Awaitable[Any]]

LOCK_SECONDS = 5
SILENCE_SECONDS = 15


class Db:
    """A borrowed SQLAlchemy connection, whose calls are awaited so that none blocks the event loop."""

    def __init__(self, dialect: Dialect, call: _Call, quick_call: _Call | None = None):
        self.dialect, self._call, self._quick_call = dialect, call, quick_call or call

    async def run_sync(self, work: Callable[[Connection], T]) -> T:
        """Run a plain function of the connection. On SQLite, that is one trip to its thread."""
        return cast(T, await self._call(work))

    async def look_up(self, work: Callable[[Connection], T]) -> T:
        """`run_sync`, for reading one row by its key."""
        return cast(T, await self._quick_call(work))

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        def fetched(connection: Connection) -> Any:
            result = connection.execute(statement, values)
            return result.freeze()() if result.returns_rows else result

        return cast(CursorResult[*tuple[Any, ...]], await self.run_sync(fetched))

    async def scalar(self, statement: Executable) -> Any:
        return (await self.execute(statement)).scalar()

    async def scalars(self, statement: Executable) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()


OpenReader = Callable[[], AbstractAsyncContextManager[Db]]  # `Database.reading`, for work that only reads.


def _send(connection: Connection, sql: str) -> None:
    """Send SQL straight to the driver, which takes several statements in one trip to PostgreSQL."""
    raw: Any = connection.connection.dbapi_connection
    if connection.dialect.name == "sqlite":
        raw.execute(sql)
    else:
        raw.run_async(lambda driver: driver.execute(sql))


def _begin_on_postgres(isolation: str) -> str:
    # A connection that goes silent must not keep its campaign locked.
    return (
        f"BEGIN ISOLATION LEVEL {isolation}; SET LOCAL lock_timeout = '{LOCK_SECONDS}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '{2 * SILENCE_SECONDS}s'"
    )


def begin(connection: Connection) -> None:
    """Begin to write. SQLite's one lock is taken now; on PostgreSQL, each row has its own."""
    sqlite = connection.dialect.name == "sqlite"
    _send(connection, "BEGIN IMMEDIATE" if sqlite else _begin_on_postgres("READ COMMITTED"))


def commit(connection: Connection) -> None:
    _send(connection, "COMMIT")


def roll_back(connection: Connection) -> None:
    _send(connection, "ROLLBACK")


async def freeze(db: Db) -> None:
    """Have every read from here on see one moment."""
    sql = "BEGIN" if db.dialect.name == "sqlite" else _begin_on_postgres("REPEATABLE READ")
    await db.run_sync(lambda connection: _send(connection, sql))


def check_encoding(connection: Connection, where: object) -> None:
    """Refuse a PostgreSQL database that can't hold every alphabet. SQL_ASCII keeps any bytes, so it can."""
    if connection.dialect.name == "postgresql":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreError(
                f"is in the {encoding} encoding, which can't hold emoji or most alphabets",
                "Make one in UTF-8, with: createdb --encoding=UTF8 --template=template0 NAME. "
                "`hooks-and-pacts copy` moves any campaigns into it.",
                where,
            )
