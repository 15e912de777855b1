"""Whether a campaign's history holds anything that only its GMs and a few others may read."""

from sqlalchemy import select

from bot.store.db.connections import Db
from bot.store.tables.schema import journal


async def exists(db: Db, campaign: int) -> bool:
    marked = journal.c.secret_of.is_not(None) | journal.c.entry.contains('"privacy":{')
    query = select(journal.c.revision).where(journal.c.campaign_id == campaign, marked).limit(1)
    return await db.scalar(query) is not None
