"""A state as the campaigns and snapshots tables hold it: what it shares with others is in `pieces`, once."""

from typing import NamedTuple

from msgspec import DecodeError, Raw
from sqlalchemy import bindparam, select, text

from bot.store.db import prepared
from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared, Write
from bot.store.tables.schema import campaigns, pieces, snapshots
from engine import Refused, load, save
from engine.model import packing
from engine.model.state import State

_ADD = Prepared(
    text(
        "INSERT INTO pieces (campaign_id, digest, parts, piece) "
        "VALUES (:campaign, :digest, :parts, :piece) ON CONFLICT DO NOTHING"
    )
)
_THESE = (pieces.c.campaign_id == bindparam("campaign")) & pieces.c.digest.in_(bindparam("digests"))
_FIND, _DROP = select(pieces).where(_THESE), pieces.delete().where(_THESE)
SWEEP_EVERY = 200  # Actions.
_AT_ONCE = 500  # Digests in one statement.


class Superseded(Refused):
    """A state was replaced, and its pieces swept away, between the reading of it and of them."""

    def __init__(self) -> None:
        super().__init__("The campaign changed just as I read it, so nothing was done. Please try again.")


class StoredState(NamedTuple):
    text: str
    digests: frozenset[str] = frozenset()  # Of pieces that it needs, and so that are stored.
    weight: int = 0


async def fetch(db: Db, campaign: int, stored: str) -> tuple[State, StoredState]:
    found: dict[str, str] = {}
    wanted = list(set(packing.digests(stored)))
    while wanted:
        some, wanted = wanted[:_AT_ONCE], wanted[_AT_ONCE:]
        rows = (await db.execute(_FIND, {"campaign": campaign, "digests": some})).all()
        found |= {row.digest: row.piece for row in rows}
        wanted = list({*wanted, *(part for row in rows for part in row.parts.split())} - found.keys())
    try:
        whole = packing.unpack(stored, found)
    except DecodeError:
        if stored not in await _all_stored(db, campaign):
            raise Superseded from None
        raise
    return load(whole, State), StoredState(stored, frozenset(found), len(whole))


async def _all_stored(db: Db, campaign: int) -> list[str]:
    """The text of a campaign's state, and of each of its snapshots."""
    present = select(campaigns.c.state).filter_by(id=campaign)
    return list(
        await db.scalars(present.union_all(select(snapshots.c.state).filter_by(campaign_id=campaign)))
    )


async def read(db: Db, campaign: int, stored: str) -> State:
    return (await fetch(db, campaign, stored))[0]


def storing(campaign: int, state: State, there: frozenset[str] = frozenset()) -> tuple[StoredState, Write]:
    """A state's text, and the write for those of its pieces that aren't known to be `there`."""
    packed = packing.pack(state)
    new = {digest: packed.pieces[digest].decode() for digest in packed.pieces.keys() - there}
    rows = [
        {"campaign": campaign, "digest": digest, "parts": " ".join(packing.digests(piece)), "piece": piece}
        for digest, piece in new.items()
    ]
    return StoredState(save(Raw(packed.json)), frozenset(packed.pieces), packed.weight), Write(_ADD, rows)


async def _lock(db: Db, campaign: int) -> bool:
    """Lock a campaign's row, so that no sweep drops a piece about to be used. False if it has gone."""
    return await db.scalar(select(campaigns.c.id).filter_by(id=campaign).with_for_update()) is not None


async def write(db: Db, campaign: int, state: State) -> str:
    """Store the pieces that a state refers to, and return its own text, for the caller to store."""
    stored, adding = storing(campaign, state)
    if adding.rows and await _lock(db, campaign):
        await prepared.write(db, [adding])
    return stored.text


async def sweep(db: Db, campaign: int) -> None:
    """Drop the pieces that neither the campaign's state nor any of its snapshots needs."""
    await _lock(db, campaign)
    rows = await db.execute(select(*pieces.c["digest", "parts"]).filter_by(campaign_id=campaign))
    unneeded = {row.digest: row.parts for row in rows}
    if not unneeded:
        return
    needed = [digest for stored in await _all_stored(db, campaign) for digest in packing.digests(stored)]
    while needed:
        needed += unneeded.pop(needed.pop(), "").split()
    digests = list(unneeded)
    for start in range(0, len(digests), _AT_ONCE):
        await db.execute(_DROP, {"campaign": campaign, "digests": digests[start : start + _AT_ONCE]})
