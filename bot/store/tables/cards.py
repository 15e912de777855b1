"""Which message shows which move, offer or Crisis."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select, text

from bot.campaign import Posted
from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared, Write, write
from bot.store.tables.schema import cards

# Through campaigns, so that a campaign deleted since the card was posted is no error.
_REMEMBER = Prepared(
    text(
        "INSERT INTO cards (campaign_id, item, channel_id, message_id) "
        "SELECT id, :item, :channel, :message FROM campaigns WHERE id = :campaign "
        "ON CONFLICT (campaign_id, item) "
        "DO UPDATE SET channel_id = excluded.channel_id, message_id = excluded.message_id"
    )
)
_FIND = Prepared(
    select(cards.c.channel_id, cards.c.message_id).where(
        cards.c.campaign_id == bindparam("campaign"), cards.c.item == bindparam("item")
    )
)


def remembering(campaign: int, posted: dict[str, Posted]) -> list[Write]:
    rows = [
        {"campaign": campaign, "item": k, "channel": p.channel, "message": p.message}
        for k, p in posted.items()
    ]
    return [Write(_REMEMBER, rows)]


async def remember(db: Db, campaign: int, posted: dict[str, Posted]) -> None:
    await write(db, remembering(campaign, posted))


async def find(db: Db, campaign: int, items: Iterable[str]) -> dict[str, Posted]:
    rows = {item: await _FIND.first(db, {"campaign": campaign, "item": item}) for item in items}
    return {item: Posted(*row) for item, row in rows.items() if row}


async def channels_of(db: Db, campaign: int) -> list[int]:
    return list(
        await db.scalars(select(cards.c.channel_id).where(cards.c.campaign_id == campaign).distinct())
    )


async def forget(db: Db, campaign: int, channels: list[int]) -> None:
    await db.execute(cards.delete().where(cards.c.campaign_id == campaign, cards.c.channel_id.in_(channels)))
