"""A backup is one SQLite file, whichever database it came from."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.folders import data_folder
from bot.store.address import Address
from bot.store.db import sqlite_file
from bot.store.db.connections import LOCK_SECONDS
from bot.store.db.errors import DAMAGED, StoreError, explained
from bot.store.maintenance import drafts
from bot.store.maintenance.copying import copy
from bot.store.maintenance.revisions import SCRIPTS, plainly, revision_of


def _open(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True, timeout=LOCK_SECONDS))


def check_whole(file: Path, shown: object) -> None:
    with explained(shown), _open(file) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StoreError(*DAMAGED, shown)


async def back_up(address: Address, file: Path, scripts: str = SCRIPTS) -> None:
    """Write one moment of the database to `file`, which appears only once it is whole."""
    if address.file and not sqlite_file.holds_data(address.file):
        raise StoreError("is empty", "There is nothing to back up. Check DATABASE_URL.", address)
    file.parent.mkdir(parents=True, exist_ok=True)
    drafts.sweep(address)
    with drafts.draft_folder(address, file.parent) as folder:
        draft = folder / "backup.db"
        sqlite_file.create(draft)
        if address.file:
            with (
                explained(f"{address}, or its copy at {file},"),
                _open(address.file) as live,
                _open(draft) as target,
            ):
                live.backup(target)
        else:
            await copy(address, Address.of_file(draft), scripts=scripts)
        with explained(file), _open(draft) as db:
            db.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        check_whole(draft, address)
        draft.replace(file)


async def restore(file: Path, address: Address) -> Path | None:
    """Put a backup back. Returns where what it replaced was kept."""
    backup = Address.of_file(file)
    try:
        check_whole(file, file)
    except StoreError as error:
        raise StoreError(error.problem, "Nothing was restored. Try another backup.", file) from error
    async with plainly(backup) as db:
        if await db.run_sync(revision_of, backup) is None:
            raise StoreError("is empty", "Nothing was restored. Try another backup.", file)
    if address.file is None:
        await copy(backup, address)
        return None
    sqlite_file.check_writable(address.file)
    with explained(address):
        kept = await _keep(address, address.file)
        sqlite_file.create(address.file)
    # Through SQLite, not by copying the file: a running bot then sees the change as one transaction.
    with explained(address), _open(file) as source, _open(address.file) as live:
        live.execute("BEGIN IMMEDIATE")  # The backup call would wait for a lock for ever.
        live.rollback()
        source.backup(live)
        live.execute("PRAGMA journal_mode=WAL")
    return kept


async def _keep(address: Address, file: Path) -> Path | None:
    kept = beside(address, "before-restore")
    try:
        if not sqlite_file.holds_data(file):
            return None
        await back_up(address, kept)
    except StoreError as error:
        if error.problem != DAMAGED[0]:
            raise
        return _move_aside(file, kept)
    return kept


def _move_aside(file: Path, kept: Path) -> Path | None:
    """Rename a database to `kept`, with its log, which SQLite would replay over the restored data."""
    for part, place in zip(sqlite_file.parts(file), sqlite_file.parts(kept), strict=True):
        if part.exists():
            part.rename(place)
    return kept if kept.exists() else None


def beside(address: Address, label: str) -> Path:
    """A new name for a safety copy of this database."""
    base = address.file or data_folder() / f"{address.url.database}.db"
    return base.with_name(f"{base.stem}.{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")
