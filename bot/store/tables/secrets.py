"""Characters' secrets, which stay out of the history."""

from sqlalchemy import bindparam, select

from bot.store.db.connections import Db
from bot.store.tables.schema import secrets

_OF = select(secrets).where(secrets.c.campaign_id == bindparam("campaign"))


async def of(db: Db, campaign: int) -> dict[str, str]:
    rows = await db.execute(_OF, {"campaign": campaign})
    return {row.character_id: row.secret for row in rows}


async def authors(db: Db, campaign: int) -> dict[str, str]:
    """Who wrote each, by character, where that is known."""
    rows = await db.execute(_OF, {"campaign": campaign})
    return {row.character_id: row.author for row in rows if row.author}


async def put(db: Db, campaign: int, character: str, secret: str, author: str | None) -> bool:
    """Store a secret, and say whether that erased an earlier one. An unchanged one keeps its author."""
    this = {"campaign_id": campaign, "character_id": character}
    earlier = await db.scalar(select(secrets.c.secret).filter_by(**this))
    if earlier == secret:
        return False
    await db.execute(secrets.delete().filter_by(**this))
    if secret:
        await db.execute(secrets.insert(), this | {"secret": secret, "author": author})
    return earlier is not None
