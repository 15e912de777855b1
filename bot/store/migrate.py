"""Brings a database's tables up to date: after a backup, and whole or not at all."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, inspect, text

from bot.folders import data_folder
from bot.store import files
from bot.store.address import Address
from bot.store.connections import Db, begin, connect
from bot.store.trouble import StoreTrouble, explained

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
_MIGRATION_LOCK = 0x486F6F6B73  # Any number, so long as every process uses it.


@asynccontextmanager
async def plainly(address: Address) -> AsyncIterator[Db]:
    """A connection outside play. Foreign keys are off, or a batch migration would delete child rows."""
    engine = connect(address, poolclass=NullPool)
    with explained(address):
        async with engine.connect() as db:
            yield db


def _config(scripts: str, connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", scripts)
    return config


def revision_of(connection: Connection, address: Address, scripts: str = SCRIPTS) -> str | None:
    """None for an empty database. Raises for one that this release must leave alone."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = [script.revision for script in ScriptDirectory.from_config(_config(scripts)).walk_revisions()]
    if revision is not None and revision not in known:
        raise StoreTrouble("is from a newer release", "It was left untouched. Upgrade the bot.", address)
    if revision is None and inspect(connection).get_table_names():
        raise StoreTrouble(
            "holds another program's tables", "It was left untouched. Check DATABASE_URL.", address
        )
    return revision


async def migrate(address: Address, scripts: str = SCRIPTS, to: str | None = None) -> None:
    to = to or ScriptDirectory.from_config(_config(scripts)).get_current_head() or "head"
    if address.file and not files.holds_data(address.file):
        with explained(address):
            files.create(address.file)
    async with plainly(address) as db:
        if address.file and await db.run_sync(revision_of, address, scripts) != to:
            await db.exec_driver_sql("PRAGMA journal_mode=WAL")
        await _exclude_other_starts(db)
        revision = await db.run_sync(revision_of, address, scripts)
        if revision == to:
            return
        kept = await _back_up(address, revision, scripts) if revision else None
        try:
            await db.run_sync(lambda connection: command.upgrade(_config(scripts, connection), to))
            await db.commit()
        except Exception as error:
            if kept is None:
                raise
            remedy = (
                f"It is as it was, and a copy is at {kept}. Go back to the last release, and report this."
            )
            raise StoreTrouble(f"couldn't be migrated ({error})", remedy, address) from error
        log.info("Migrated the database." if revision else "Made a new, empty database.")


async def _exclude_other_starts(db: Db) -> None:
    await begin(db)
    if db.dialect.name == "postgresql":
        await db.execute(text("SET LOCAL lock_timeout = 0"))
        await db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})


def beside(address: Address, label: str) -> Path:
    """A new name for a safety copy of this database."""
    base = address.file or data_folder() / f"{address.url.database}.db"
    return base.with_name(f"{base.stem}.{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")


async def _back_up(address: Address, revision: str, scripts: str) -> Path:
    from bot.store.backups import back_up  # It migrates the copy that it makes of a PostgreSQL store.

    file = beside(address, f"before-migration-{revision}")
    await back_up(address, file, scripts)
    log.info("Saved a copy of the database at %s before migrating it.", file)
    return file
