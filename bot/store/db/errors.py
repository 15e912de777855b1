"""The store's failures, told once for a player and once for the host."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from sqlalchemy import exc

UNREACHABLE = (
    "can't be reached",
    "Check that the server runs, and its address in DATABASE_URL.",
)
LOCKED = ("is locked by another program", "Close whatever else has it open for writing.")
READ_ONLY = (
    "is read-only",
    "Give the bot's user write access to it, and for SQLite to its folder, -wal and -shm.",
)
FULL = ("is on a full disk", "Free some space. The bot carries on by itself.")
DAMAGED = ("is damaged", "Stop the bot, and put a backup back with: hooks-and-pacts restore FILE")

_SQLITE = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: ("couldn't be read or written", "Check the disk: it may be full or failing."),
    sqlite3.SQLITE_CANTOPEN: (
        "can't be opened",
        "Check that the file is there, and that its folder is writable.",
    ),
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_FILES = {errno.EACCES: READ_ONLY, errno.EPERM: READ_ONLY, errno.EROFS: READ_ONLY, errno.ENOSPC: FULL}
# By the start of the SQLSTATE.
_POSTGRES = {
    "55P03": LOCKED,
    "40": LOCKED,
    "25006": READ_ONLY,
    "42501": READ_ONLY,
    "53100": FULL,
    "XX": DAMAGED,
    "28": ("refused the bot's sign-in", "Check the user and password in DATABASE_URL."),
    "3D": ("doesn't exist", "Create it on the server, or check its name in DATABASE_URL."),
    **dict.fromkeys(("08", "25P03", "53300", "57"), UNREACHABLE),
}


class StoreError(Exception):
    def __init__(self, problem: str, remedy: str, where: object = "") -> None:
        super().__init__(f"The database{f' at {where}' if where else ''} {problem}. {remedy}")
        self.problem = problem

    @property
    def for_players(self) -> str:
        # A connection can be lost after the server has committed.
        lost = self.problem == UNREACHABLE[0]
        outcome = (
            "that may not have been saved: check /log before you repeat it" if lost else "nothing was changed"
        )
        return (
            f"The bot's database {self.problem}, so {outcome}. Try again soon, and tell the host if it lasts."
        )


@contextmanager
def explained(where: object) -> Iterator[None]:
    """Turn a driver's error into `StoreError`, if it is the database's fault and not a bug."""
    try:
        yield
    except Exception as error:
        if cause := _cause(error):
            raise StoreError(*cause, where) from error
        raise


def _cause(error: BaseException) -> tuple[str, str] | None:
    if isinstance(error, exc.DBAPIError) and error.orig:
        return UNREACHABLE if error.connection_invalidated else _cause(error.orig)
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return next((cause for start, cause in _POSTGRES.items() if state.startswith(start)), None)
    if isinstance(error, msgspec.DecodeError):
        return DAMAGED
    if isinstance(error, OSError) and error.errno in _FILES:
        return _FILES[error.errno]
    return UNREACHABLE if isinstance(error, OSError | exc.TimeoutError) else None
