"""A state as the campaigns and snapshots tables hold it."""

from bot.store.db.connections import Db
from engine import load, save
from engine.model.state import State


async def read(db: Db, campaign: int, text: str) -> State:
    return load(text, State)


async def write(db: Db, campaign: int, state: State) -> str:
    """Store the pieces that a state refers to, and return its own text, for the caller to store."""
    return save(state)


async def sweep(db: Db, campaign: int) -> None:
    """Drop the pieces that neither the campaign's state nor any of its snapshots needs."""
