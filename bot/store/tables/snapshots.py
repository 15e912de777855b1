"""The state before each of a campaign's latest changes."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select, text

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared, Write
from bot.store.tables import states
from bot.store.tables.schema import snapshots
from engine import limits
from engine.model.state import State

# Spelt the same in SQLite and PostgreSQL.
_PUSH = Prepared(
    text(
        "INSERT INTO snapshots (campaign_id, slot, revision, state) "
        "VALUES (:campaign, :slot, :revision, :state) "
        "ON CONFLICT (campaign_id, slot) DO UPDATE SET revision = excluded.revision, state = excluded.state"
    )
)


class Snapshot(NamedTuple):
    revision: int  # Of the change that followed it.
    state: State


def pushing(before: Campaign, state: str) -> Write:
    """The write that snapshots `before`. `state` is the text that its state was stored as."""
    slot = before.depth % limits.UNDO_STEPS
    return Write(
        _PUSH, [{"campaign": before.id, "slot": slot, "revision": before.revision + 1, "state": state}]
    )


def _latest(campaign: Campaign) -> ColumnElement[bool]:
    return (snapshots.c.campaign_id == campaign.id) & (
        snapshots.c.slot == (campaign.depth - 1) % limits.UNDO_STEPS
    )


async def latest(db: Db, campaign: Campaign) -> Snapshot | None:
    row = (await db.execute(select(snapshots).where(_latest(campaign)))).first()
    return Snapshot(row.revision, await states.read(db, campaign.id, row.state)) if row else None


async def pop(db: Db, campaign: Campaign) -> None:
    await db.execute(snapshots.delete().where(_latest(campaign)))
