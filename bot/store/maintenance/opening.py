"""Getting a database ready for play."""

import asyncio

from bot.store.db import sqlite_file
from bot.store.db.database import Database
from bot.store.schema import REVISION


async def open_database(database: Database) -> None:
    """Create or migrate the tables if need be. Raises `StoreError` for a database it won't use."""
    if database.address.file:
        sqlite_file.check_writable(database.address.file)
    if not await database.is_at(REVISION):
        from bot.store.maintenance.migrate import migrate  # An ordinary start is spared Alembic's import.

        await asyncio.to_thread(asyncio.run, migrate(database.address))
