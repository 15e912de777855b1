"""Keeps two processes on one SQLite file from serving the same servers.

Each shard in use is an empty file that SQLite holds locked, which ends with its process on any system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from math import gcd
from pathlib import Path

from bot.settings import HostSettings
from bot.store.db import sqlite_file
from bot.store.db.errors import StoreError, explained


@contextmanager
def claimed(settings: HostSettings) -> Iterator[None]:
    with ExitStack() as locks:
        if file := settings.database.file:
            sqlite_file.check_writable(file)
            count = settings.shard_count if settings.shard_ids else 1  # With no SHARD_IDS, it serves all.
            with explained(file):
                _claim(locks, file, settings.shard_ids or [0], count or 1)
        yield


def _claim(locks: ExitStack, database: Path, shards: list[int], count: int) -> None:
    folder = database.with_name(f"{database.name}-shards")
    folder.mkdir(parents=True, exist_ok=True)
    mine = [folder / f"{shard}-of-{count}" for shard in shards]
    for file in mine:
        locks.enter_context(_locked(file, database))
    for file in set(folder.glob("[0-9]*-of-*[0-9]")) - set(mine):
        other, others = map(int, file.name.split("-of-"))
        # Shards of different counts share servers if they agree modulo what the counts have in common.
        if any((shard - other) % gcd(count, others) == 0 for shard in shards):
            with _locked(file, database):
                pass


@contextmanager
def _locked(file: Path, database: Path) -> Iterator[None]:
    with closing(sqlite3.connect(file, timeout=0.5, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            remedy = "Stop that one first, or give each process its own SHARD_IDS."
            raise StoreError("is in use by a bot that is already running", remedy, database) from None
        yield
