"""How much history and undo one server may store. Only an import is refused for it, never play."""

from sqlalchemy import Column, Select, func, select

from bot.store.db.connections import Db, OpenReader
from bot.store.exports.bounds import weight
from bot.store.exports.pages import stored_bytes
from bot.store.tables.schema import appearances, campaigns, journal, pieces, snapshots
from engine import Refused
from engine.files import size

HISTORY_BYTES = 250 * 1024**2  # Room for two of the largest exports.
_ENTRIES_AT_ONCE = 5000


async def stored(reading: OpenReader, guild: int) -> int:
    async with reading() as db:
        found = await db.execute(select(campaigns.c.id, campaigns.c.revision).filter_by(guild_id=guild))
    total = 0
    for campaign, last in found:
        for start in range(1, last + 1, _ENTRIES_AT_ONCE):
            some = journal.c.revision.between(start, start + _ENTRIES_AT_ONCE - 1)
            async with reading() as db:
                query = _size(db, campaign, journal.c.entry).where(some)
                total += weight(await db.scalar(query) or 0, 0)
        async with reading() as db:
            count = select(func.count()).where(appearances.c.campaign_id == campaign)
            total += weight(0, await db.scalar(count) or 0)
            for column in (snapshots.c.state, pieces.c.piece):
                total += await db.scalar(_size(db, campaign, column)) or 0
    return total


def _size(db: Db, campaign: int, column: Column[str]) -> Select[int]:
    return select(func.sum(stored_bytes(db, column))).where(column.table.c.campaign_id == campaign)


async def check_history_quota(reading: OpenReader, guild: int, more: int, quota: int) -> None:
    used = await stored(reading, guild)
    if used + more > quota:
        raise Refused(
            f"That campaign has {_shown(more)} of history. This server has {_shown(used)} already, and may "
            f"store {size(quota)}. Nothing was imported. "
            "/campaign delete makes room, or the host can allow more."
        )


def _shown(count: int) -> str:
    return size(count) if count >= 1024**2 else f"{count / 1024:.0f} KB"
