"""Which message shows which move, offer or Crisis."""

from collections.abc import Iterable

from sqlalchemy import select, text

from bot.store.campaign import Posted
from bot.store.database import Db
from bot.store.schema import cards

# Through campaigns, so that a campaign deleted since the card was posted is no error.
_REMEMBER = text(
    "INSERT INTO cards (campaign_id, item, channel_id, message_id) "
    "SELECT id, :item, :channel, :message FROM campaigns WHERE id = :campaign "
    "ON CONFLICT (campaign_id, item) "
    "DO UPDATE SET channel_id = excluded.channel_id, message_id = excluded.message_id"
)


async def remember(db: Db, campaign: int, posted: dict[str, Posted]) -> None:
    rows = [
        {"campaign": campaign, "item": k, "channel": p.channel, "message": p.message}
        for k, p in posted.items()
    ]
    await db.execute(_REMEMBER, rows)


async def find(db: Db, campaign: int, items: Iterable[str]) -> dict[str, Posted]:
    query = select(cards).where(cards.c.campaign_id == campaign, cards.c.item.in_(list(items)))
    return {row.item: Posted(row.channel_id, row.message_id) for row in await db.execute(query)}


async def forget(db: Db, campaign: int, channel: int | None = None) -> None:
    """For cards in a channel where the campaign no longer plays; all of them if none is named."""
    query = cards.delete().where(cards.c.campaign_id == campaign)
    await db.execute(query if channel is None else query.where(cards.c.channel_id == channel))
