"""What a table keeps out of its history: characters' secrets, and lines and veils."""

from typing import Literal

from sqlalchemy import select

from bot.store.connections import Db
from bot.store.schema import lines, secrets

Kind = Literal["line", "veil"]


async def all_secrets(db: Db, campaign: int) -> dict[str, str]:
    rows = await db.execute(select(secrets).where(secrets.c.campaign_id == campaign))
    return {row.character_id: row.secret for row in rows}


async def set_secret(db: Db, campaign: int, character: str, secret: str) -> None:
    await db.execute(
        secrets.delete().where(secrets.c.campaign_id == campaign, secrets.c.character_id == character)
    )
    if secret:
        await db.execute(
            secrets.insert(), {"campaign_id": campaign, "character_id": character, "secret": secret}
        )


async def all_lines(db: Db, campaign: int) -> dict[str, Kind]:
    rows = await db.execute(select(lines).where(lines.c.campaign_id == campaign))
    return dict(sorted((row.subject, row.kind) for row in rows))


async def set_line(db: Db, campaign: int, subject: str, kind: Kind | None) -> None:
    await db.execute(lines.delete().where(lines.c.campaign_id == campaign, lines.c.subject == subject))
    if kind:
        await db.execute(lines.insert(), {"campaign_id": campaign, "subject": subject, "kind": kind})
