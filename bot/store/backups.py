"""A backup is one SQLite file, whichever database it came from."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files
from bot.store.address import Address
from bot.store.connections import LOCK_SECONDS
from bot.store.copying import copy
from bot.store.migrate import SCRIPTS, beside, plainly, revision_of
from bot.store.trouble import DAMAGED, StoreTrouble, explained


def _open(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True, timeout=LOCK_SECONDS))


def check_whole(file: Path, shown: object) -> None:
    with explained(shown), _open(file) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StoreTrouble(*DAMAGED, shown)


async def back_up(address: Address, file: Path, scripts: str = SCRIPTS) -> None:
    """Write one moment of the database to `file`, which appears only once it is whole."""
    if address.file and not files.holds_data(address.file):
        raise StoreTrouble("is empty", "There is nothing to back up. Check DATABASE_URL.", address)
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, "backup.db")
        files.create(draft)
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
        draft.replace(file)  # noqa: ASYNC240 (no other work shares this loop)


async def restore(file: Path, address: Address) -> Path | None:
    """Put a backup back. Returns where what it replaced was kept."""
    backup = Address.of_file(file)
    try:
        check_whole(file, file)
    except StoreTrouble as trouble:
        raise StoreTrouble(trouble.problem, "Nothing was restored. Try another backup.", file) from trouble
    async with plainly(backup) as db:
        if await db.run_sync(revision_of, backup) is None:
            raise StoreTrouble("is empty", "Nothing was restored. Try another backup.", file)
    if address.file is None:
        await copy(backup, address)
        return None
    files.check_writable(address.file)
    with explained(address):
        kept = await _keep(address, address.file)
        files.create(address.file)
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
        if not files.holds_data(file):
            return None
        await back_up(address, kept)
    except StoreTrouble as trouble:
        if trouble.problem != DAMAGED[0]:
            raise
        return _move_aside(file, kept)
    return kept


def _move_aside(file: Path, kept: Path) -> Path | None:
    """With its log, which SQLite would otherwise replay over the restored data."""
    for part, place in zip(files.parts(file), files.parts(kept), strict=True):
        if part.exists():
            part.rename(place)
    return kept if kept.exists() else None
