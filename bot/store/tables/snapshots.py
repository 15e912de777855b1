"""The state before each of a campaign's latest changes."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select, text

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.db.prepared import AnyDb, Prepared
from bot.store.tables.schema import snapshots
from engine import limits, load
from engine.model.state import State

# Spelt the same in SQLite and PostgreSQL.
_PUSH = Prepared(
    text(
        "INSERT INTO snapshots (campaign_id, slot, revision, state) "
        "SELECT id, :slot, revision + 1, state FROM campaigns WHERE id = :campaign "
        "ON CONFLICT (campaign_id, slot) DO UPDATE SET revision = excluded.revision, state = excluded.state"
    )
)


class Snapshot(NamedTuple):
    revision: int  # Of the change that followed it.
    state: State


async def push(db: AnyDb, before: Campaign) -> None:
    """Copies the stored state, so call it before that is replaced."""
    await _PUSH.run(db, {"campaign": before.id, "slot": before.depth % limits.UNDO_STEPS})


def _latest(campaign: Campaign) -> ColumnElement[bool]:
    return (snapshots.c.campaign_id == campaign.id) & (
        snapshots.c.slot == (campaign.depth - 1) % limits.UNDO_STEPS
    )


async def latest(db: Db, campaign: Campaign) -> Snapshot | None:
    row = (await db.execute(select(snapshots).where(_latest(campaign)))).first()
    return Snapshot(row.revision, load(row.state, State)) if row else None


async def pop(db: Db, campaign: Campaign) -> None:
    await db.execute(snapshots.delete().where(_latest(campaign)))
