"""Erases deleted and half-imported campaigns, in short transactions. Both kinds are on no server."""

import asyncio
import logging

from sqlalchemy import Table, select, true, tuple_

from bot.store.db.database import Database
from bot.store.exports.pages import next_page
from bot.store.tables.schema import appearances, campaigns, cards, journal

log = logging.getLogger(__name__)

NO_SERVER = 0
WATCH_SECONDS = 3.0  # A live import writes many times a second.
_ABANDONED = -1
_ROWS_AT_ONCE = 500


async def erase(database: Database, campaign: int) -> None:
    """Erase a campaign that is on no server. It does nothing to one that is on a server."""
    this = (campaigns.c.id == campaign) & (campaigns.c.guild_id == NO_SERVER)
    async with database.writing() as db:
        if not (await db.execute(campaigns.update().where(this).values(revision=_ABANDONED))).rowcount:
            return
    end: int | None = 0
    while end is not None:
        async with database.writing() as db:
            await db.execute(
                journal.delete().filter_by(campaign_id=campaign).where(journal.c.revision <= end)
            )
            end = await next_page(db, campaign, end)
    for table in (appearances, cards):
        while await _erase_some(database, table, campaign):
            pass
    async with database.writing() as db:
        await db.execute(campaigns.delete().where(this))
    await database.scrub()


async def _erase_some(database: Database, table: Table, campaign: int) -> bool:
    """Erase some of a campaign's rows, and say if more are left. By range: `IN` would read them all."""
    key, its = list(table.primary_key)[1:], table.c.campaign_id == campaign
    async with database.writing() as db:
        end = (
            await db.execute(select(*key).where(its).order_by(*key).offset(_ROWS_AT_ONCE).limit(1))
        ).first()
        await db.execute(table.delete().where(its, tuple_(*key) < tuple(end) if end else true()))
    return end is not None


async def sweep(database: Database) -> None:
    """Erase what a killed process left half imported, and spare what a live one is importing."""
    before = await _unfinished(database)
    if any(revision != _ABANDONED for _, revision in before):
        await asyncio.sleep(WATCH_SECONDS)
    for campaign, _ in before & await _unfinished(database) if before else ():
        await erase(database, campaign)
        log.info("Erased a campaign that was half imported or half deleted when the bot last stopped.")


async def _unfinished(database: Database) -> set[tuple[int, int]]:
    async with database.reading() as db:
        rows = await db.execute(select(campaigns.c.id, campaigns.c.revision).filter_by(guild_id=NO_SERVER))
        return {(key, revision) for key, revision in rows}
