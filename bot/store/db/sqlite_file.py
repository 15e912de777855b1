"""A SQLite file before SQLite touches it. Opening one that has been emptied would delete its log."""

import os
from pathlib import Path

from bot.store.db.errors import DAMAGED, READ_ONLY, StoreError


def parts(file: Path) -> list[Path]:
    return [file.with_name(file.name + suffix) for suffix in ("", "-wal", "-shm")]


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def holds_data(file: Path) -> bool:
    """Whether the file has a database in it. Raises for one that has lost its contents."""
    if _size(file):
        return True
    if _size(parts(file)[1]):
        raise StoreError(*DAMAGED, file)
    return False


def check_writable(file: Path) -> None:
    # os.path's tests answer False, where Path's raise, inside a folder that this user may not enter.
    folder = next(parent for parent in file.parents if os.path.exists(parent))  # noqa: PTH110
    there = [path for path in (folder, *parts(file)) if os.path.exists(path)]  # noqa: PTH110
    if not folder.is_dir():
        raise StoreError("can't be created", f"{folder} is a file, not a folder. Check DATABASE_URL.", file)
    if not all(os.access(path, os.W_OK) for path in there):
        raise StoreError(*READ_ONLY, file)


def create(file: Path) -> None:
    """Create the file, readable only by its owner: it will hold the tables' secrets."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600)


def identity(file: Path) -> int | None:
    """The file's inode, which changes when it is deleted or replaced. None if it is missing."""
    try:
        return file.stat().st_ino
    except OSError:
        return None
