"""Which revision a database's tables are at, and raising it."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.address import Address
from bot.store.db import sqlite_file
from bot.store.db.connections import check_encoding
from bot.store.db.engines import maintenance_engine
from bot.store.db.errors import StoreError, explained

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
_MIGRATION_LOCK = 0x486F6F6B73  # Any number, so long as every process uses it.


@asynccontextmanager
async def plainly(address: Address, *, any_encoding: bool = False) -> AsyncIterator[AsyncConnection]:
    """A connection outside play. Foreign keys are off, or a batch migration would delete child rows."""
    engine = maintenance_engine(address)
    with explained(address):
        async with engine.connect() as db:
            if not any_encoding:
                await db.run_sync(check_encoding, address)
                await db.rollback()
            yield db


def _config(scripts: str, connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", scripts)
    return config


def revision_of(connection: Connection, address: Address, scripts: str = SCRIPTS) -> str | None:
    """A database's revision, or None if it is empty. Raises for one that this release must leave alone."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = [script.revision for script in ScriptDirectory.from_config(_config(scripts)).walk_revisions()]
    if revision is not None and revision not in known:
        raise StoreError("is from a newer release", "It was left untouched. Upgrade the bot.", address)
    if revision is None and inspect(connection).get_table_names():
        raise StoreError(
            "holds another program's tables", "It was left untouched. Check DATABASE_URL.", address
        )
    return revision


async def _exclude_other_starts(db: AsyncConnection) -> None:
    if db.dialect.name == "sqlite":
        await db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        await db.execute(text("SET LOCAL lock_timeout = 0"))
        await db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})


async def upgrade(
    address: Address,
    scripts: str = SCRIPTS,
    to: str | None = None,
    keep: Callable[[str], Awaitable[Path]] | None = None,
) -> None:
    """Run the migrations, whole or not at all. `keep` first saves a copy of the revision that it is given."""
    to = to or ScriptDirectory.from_config(_config(scripts)).get_current_head() or "head"
    if address.file and not sqlite_file.holds_data(address.file):
        with explained(address):
            sqlite_file.create(address.file)
    async with plainly(address) as db:
        if address.file and await db.run_sync(revision_of, address, scripts) != to:
            await db.exec_driver_sql("PRAGMA journal_mode=WAL")
        await _exclude_other_starts(db)
        revision = await db.run_sync(revision_of, address, scripts)
        if revision == to:
            return
        kept = await keep(revision) if keep and revision else None
        try:
            await db.run_sync(lambda connection: command.upgrade(_config(scripts, connection), to))
            await db.commit()
        except Exception as error:
            if kept is None:
                raise
            remedy = (
                f"It is as it was, and a copy is at {kept}. Go back to the last release, and report this."
            )
            raise StoreError(f"couldn't be migrated ({error})", remedy, address) from error
        log.info("Migrated the database." if revision else "Made a new, empty database.")
