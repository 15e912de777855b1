"""A backup's unfinished file, which holds secrets and must not outlast a kill.

It can be in any folder, so a note beside the database says where. The note is a SQLite file, for its
lock: the system lets go of that when the process dies, and so a backup that is still running is left alone.
"""

import logging
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.folders import data_folder
from bot.store.address import Address

log = logging.getLogger(__name__)

_PREFIX = ".hooks-and-pacts-backup-"


def _notes(address: Address) -> Path:
    return address.file.parent if address.file else data_folder()


def _locked(note: Path) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(note, timeout=0)
    db.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=OFF")
    return closing(db)


@contextmanager
def draft_folder(address: Address, within: Path) -> Iterator[Path]:
    folder = within.resolve() / f"{_PREFIX}{secrets.token_hex(8)}"
    note = _notes(address) / f"{folder.name}.note"
    try:
        with ExitStack() as held:
            with suppress(OSError, sqlite3.Error):  # A user who may only read can still back up.
                note.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(_locked(note)).execute("CREATE TABLE draft AS SELECT ?", [bytes(folder)])
            folder.mkdir(0o700)
            held.callback(shutil.rmtree, folder)
            yield folder
    finally:
        with suppress(OSError):
            note.unlink()


def sweep(address: Address) -> None:
    for note in _notes(address).glob(f"{_PREFIX}*.note"):
        try:
            with _locked(note) as db:
                folder = Path(os.fsdecode(db.execute("SELECT * FROM draft").fetchone()[0]))
            if folder.name == note.stem and folder.exists():
                shutil.rmtree(folder)
                log.info("Removed %s, an unfinished backup.", folder)
            note.unlink(missing_ok=True)
        except sqlite3.Error:
            pass  # Its backup is running.
        except OSError as error:
            log.warning("An unfinished backup holds secrets, and I couldn't remove it: %s", error)
