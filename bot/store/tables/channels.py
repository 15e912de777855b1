"""Which channel plays which campaign. A campaign with none is shelved."""

from typing import NamedTuple

from msgspec import DecodeError
from sqlalchemy import func, select

from bot.campaign import Settings
from bot.store.db.connections import Db
from bot.store.tables.schema import campaigns, channels
from engine import load

PLAYING = select(channels.c.id).where(channels.c.campaign_id == campaigns.c.id).exists()


class Listed(NamedTuple):
    id: int
    name: str
    settings: Settings
    shelved: bool


async def on_server(db: Db, guild: int, *, lock: bool = False) -> list[Listed]:
    """A server's campaigns. `lock` keeps others from naming or placing one until the transaction ends."""
    if lock and db.dialect.name == "postgresql":
        await db.execute(select(func.pg_advisory_xact_lock(guild)))
    query = select(campaigns.c.id, campaigns.c.name, campaigns.c.settings, PLAYING.label("playing"))
    rows = await db.execute(query.where(campaigns.c.guild_id == guild).order_by(campaigns.c.id))
    return [Listed(row.id, row.name, _settings(row.settings), not row.playing) for row in rows]


def _settings(text: str) -> Settings:
    """A campaign's settings. Damaged ones come back with no GM, so that the rest of its server is listed."""
    try:
        return load(text, Settings)
    except DecodeError:
        return Settings(())


async def of(db: Db, campaign: int) -> list[int]:
    query = select(channels.c.id).where(channels.c.campaign_id == campaign).order_by(channels.c.id)
    return list(await db.scalars(query))


async def linked_on(db: Db, guild: int) -> list[int]:
    return list(await db.scalars(select(channels.c.id).join(campaigns).where(campaigns.c.guild_id == guild)))


async def campaign_in(db: Db, channel: int) -> int | None:
    key: int | None = await db.scalar(select(channels.c.campaign_id).where(channels.c.id == channel))
    return key


async def link(db: Db, channel: int, campaign: int) -> None:
    await db.execute(channels.insert(), {"id": channel, "campaign_id": campaign})


async def unlink(db: Db, channel: int) -> None:
    await db.execute(channels.delete().where(channels.c.id == channel))


async def unlink_all(db: Db, campaign: int) -> None:
    await db.execute(channels.delete().where(channels.c.campaign_id == campaign))
