"""Brings a database's tables up to date, after a backup."""

import logging
from pathlib import Path

from bot.store.address import Address
from bot.store.maintenance.backups import back_up, beside
from bot.store.maintenance.revisions import SCRIPTS, upgrade

log = logging.getLogger(__name__)


async def migrate(address: Address, scripts: str = SCRIPTS, to: str | None = None) -> None:
    async def keep(revision: str) -> Path:
        file = beside(address, f"before-migration-{revision}")
        await back_up(address, file, scripts)
        log.info("Saved a copy of the database at %s before migrating it.", file)
        return file

    await upgrade(address, scripts, to, keep)
