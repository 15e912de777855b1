"""Characters' secrets, which stay out of the history."""

from sqlalchemy import select

from bot.store.db.connections import Db
from bot.store.tables.schema import secrets


async def of(db: Db, campaign: int) -> dict[str, str]:
    rows = await db.execute(select(secrets).where(secrets.c.campaign_id == campaign))
    return {row.character_id: row.secret for row in rows}


async def put(db: Db, campaign: int, character: str, secret: str) -> None:
    await db.execute(
        secrets.delete().where(secrets.c.campaign_id == campaign, secrets.c.character_id == character)
    )
    if secret:
        await db.execute(
            secrets.insert(), {"campaign_id": campaign, "character_id": character, "secret": secret}
        )
