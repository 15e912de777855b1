"""The host's commands `backup`, `restore` and `copy`."""

import asyncio
from pathlib import Path

from tqdm import tqdm

from bot.settings import BadSetting, address_from, load_settings
from bot.store.address import Address
from bot.store.db import sqlite_file
from bot.store.maintenance import backups, copying


def existing_store() -> Address:
    address = load_settings().database
    if address.file and not sqlite_file.holds_data(address.file):
        raise BadSetting(
            f"There is no database at {address}. If the bot keeps it elsewhere, set DATABASE_URL."
        )
    return address


def backup(file: Path, *, force: bool) -> int:
    address, file = existing_store(), file.expanduser().resolve()
    if file == address.file or file.is_dir():
        raise BadSetting(
            f"{file} is {'a folder' if file.is_dir() else 'the database itself'}. Name a new file."
        )
    if file.exists() and not force:
        raise BadSetting(f"{file} exists. Name a new file, or add --force to replace it.")
    try:
        asyncio.run(backups.back_up(address, file))
    except OSError as error:
        raise BadSetting(
            f"{file} can't be written ({error.strerror}). Name a file in another folder."
        ) from None
    print(f"Backed up {address} to {file}. It holds the tables' secrets, so keep it private.")
    return 0


def restore(file: Path) -> int:
    address, file = load_settings().database, file.expanduser().resolve()
    if not file.is_file() or file == address.file:
        raise BadSetting(f"There is no backup at {file}. Name a file that `hooks-and-pacts backup` wrote.")
    kept = asyncio.run(backups.restore(file, address))
    print(f"Restored {file} to {address}." + (f" What it replaced is in {kept}." if kept else ""))
    return 0


def copy(url: str) -> int:
    source, target = existing_store(), address_from(url, Path.cwd(), "The target")
    with tqdm(desc="Copying", unit=" rows", delay=0.001) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        rows = asyncio.run(copying.copy(source, target, show))
    print(f"Copied and verified {rows} rows. {source} is unchanged. Set DATABASE_URL to use {target}.")
    return 0
