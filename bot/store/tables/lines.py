"""Lines and veils, with no author, time or order."""

from sqlalchemy import select

from bot.store.db.connections import Db
from bot.store.tables.line_kinds import LineKind
from bot.store.tables.schema import lines


async def of(db: Db, campaign: int) -> dict[str, LineKind]:
    rows = await db.execute(select(lines).where(lines.c.campaign_id == campaign))
    return dict(sorted((row.subject, row.kind) for row in rows))


async def put(db: Db, campaign: int, subject: str, kind: LineKind | None) -> None:
    await db.execute(lines.delete().where(lines.c.campaign_id == campaign, lines.c.subject == subject))
    if kind:
        await db.execute(lines.insert(), {"campaign_id": campaign, "subject": subject, "kind": kind})
