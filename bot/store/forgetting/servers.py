"""Which servers have removed the bot, and erasing a server's campaigns."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.exports.erasing import NO_SERVER, erase
from bot.store.tables.campaigns import move
from bot.store.tables.channels import unlink_all
from bot.store.tables.entries import JournalEntry
from bot.store.tables.schema import campaigns, departures, journal
from engine import load


class Erasable(NamedTuple):
    """A campaign, as it is listed before being erased."""

    id: int
    name: str
    entries: int


async def campaigns_on(db: Db, server: int) -> list[Erasable]:
    query = select(*campaigns.c["id", "name", "revision"]).filter_by(guild_id=server).order_by("id")
    return [Erasable(*row) for row in await db.execute(query)]


async def with_campaigns(db: Db) -> set[int]:
    return set(
        await db.scalars(select(campaigns.c.guild_id).where(campaigns.c.guild_id != NO_SERVER).distinct())
    )


async def departed(db: Db) -> dict[int, int]:
    """When each server was first seen to have removed the bot, by its id."""
    return {row.guild_id: row.at for row in await db.execute(select(departures).order_by("at"))}


async def last_played(db: Db, server: int) -> int:
    """When the latest action in any of its campaigns was taken, or 0."""
    latest = select(journal.c.entry).join(campaigns).where(journal.c.revision == campaigns.c.revision)
    return max(
        (
            load(entry, JournalEntry).at
            for entry in await db.scalars(latest.where(campaigns.c.guild_id == server))
        ),
        default=0,
    )


async def note_gone(db: Db, servers: Iterable[int], now: int) -> None:
    known = await departed(db)
    for server in servers:
        if server not in known and await campaigns_on(db, server):
            await db.execute(departures.insert(), {"guild_id": server, "at": now})


async def note_back(db: Db, servers: Iterable[int]) -> None:
    for server in servers:
        await db.execute(departures.delete().filter_by(guild_id=server))


async def forget_server(database: Database, server: int) -> None:
    """Erase a server's campaigns. All leave it at once, and if cut short, the next start finishes it."""
    async with database.writing() as db:
        stored = await campaigns_on(db, server)
        for campaign in stored:
            await unlink_all(db, campaign.id)
            await move(db, campaign.id, NO_SERVER, str(campaign.id))
        await db.execute(departures.delete().filter_by(guild_id=server))
    for campaign in stored:
        await erase(database, campaign.id)
