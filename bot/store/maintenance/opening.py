"""Getting a database ready for play."""

import asyncio
import logging

from bot.store.db import sqlite_file
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.exports import erasing
from bot.store.forgetting.signing import sign_all
from bot.store.maintenance import drafts
from bot.store.tables.schema import REVISION

log = logging.getLogger(__name__)


async def open_database(database: Database) -> None:
    """Create or migrate the tables if need be, and sweep up after a kill.

    Raises `StoreError` for a database that it won't use.
    """
    if database.address.file:
        sqlite_file.check_writable(database.address.file)
    if not await database.is_at(REVISION):
        from bot.store.maintenance.migrate import migrate  # An ordinary start is spared Alembic's import.

        await asyncio.to_thread(asyncio.run, migrate(database.address))
        await sign_all(database)
    drafts.sweep(database.address)
    try:
        await erasing.sweep(database)
    except StoreError as error:  # Play can begin without it.
        log.warning("%s", error)
