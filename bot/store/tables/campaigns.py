"""Loading and saving campaigns. Every look-up is within one server."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Select, bindparam, select

from bot.campaign import Campaign, Settings
from bot.store.db.connections import Db
from bot.store.db.prepared import AnyDb, Prepared
from bot.store.tables.channels import PLAYING
from bot.store.tables.homebrew import PlayedGames
from bot.store.tables.schema import campaigns, channels, menus, snapshots
from engine import load, save
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.text import fold

_LOADED = select(
    *campaigns.c["id", "guild_id", "name", "game", "homebrew_stamp", "settings", "state", "revision", "depth"]
)
_AT = (
    _LOADED.join(channels)
    .where(campaigns.c.guild_id == bindparam("guild"))
    .where((channels.c.id == bindparam("channel")) | (channels.c.id == bindparam("parent")))
    .order_by(channels.c.id != bindparam("channel"))  # A thread's own campaign before its parent's.
    .limit(1)
)
_AT_BY_ID = _AT.where(campaigns.c.id == bindparam("wanted"))
_BY_ID = _LOADED.where(campaigns.c.id == bindparam("wanted"))
_QUERIES = {
    (query, lock): Prepared(query.with_for_update(of=campaigns) if lock else query)
    for query in (_AT, _AT_BY_ID, _BY_ID)
    for lock in (False, True)
}
_SAVE = campaigns.update().where(campaigns.c.id == bindparam("wanted"))
_UPDATE = Prepared(_SAVE, "revision", "depth", "remind_at", "settings", "state")
_STATES_KEPT, _LONGEST_KEPT = 200, 32 * 1024


class Campaigns:
    def __init__(self, games: Mapping[str, Game]) -> None:
        self.games = games
        self._played = PlayedGames(games)
        self._states: dict[int, tuple[str, State]] = {}  # As last saved, with its text. Oldest first.

    async def at(
        self,
        db: AnyDb,
        guild: int,
        channel: int,
        parent: int | None,
        wanted: int | None = None,
        *,
        lock: bool = False,
    ) -> Campaign | None:
        """The campaign that plays in a channel or thread. With `wanted`, only that one."""
        query = _AT if wanted is None else _AT_BY_ID
        return await self._one(db, query, lock, guild=guild, channel=channel, parent=parent, wanted=wanted)

    async def by_id(self, db: AnyDb, wanted: int, *, lock: bool = False) -> Campaign | None:
        return await self._one(db, _BY_ID, lock, wanted=wanted)

    async def _one(self, db: AnyDb, query: Select[Any], lock: bool, **values: int | None) -> Campaign | None:
        row = await _QUERIES[query, lock].first(db, values)
        if row is None:
            return None
        key, guild, name, game, stamp, settings, text, revision, depth = row
        rules = await self._played.of(db, key, game, stamp)
        # Only for the very same text, so a rollback or another process can't make it stale.
        kept = self._states.get(key)
        state = kept[1] if kept and kept[0] == text else load(text, State)
        return Campaign(key, guild, name, rules, load(settings, Settings), state, revision, depth)

    async def update(self, db: AnyDb, campaign: Campaign) -> None:
        """As `update`, and spares the next action the decoding of this state."""
        text = await update(db, campaign)
        self._states.pop(campaign.id, None)
        if len(text) <= _LONGEST_KEPT:
            self._states[campaign.id] = text, campaign.state
        if len(self._states) > _STATES_KEPT:
            del self._states[next(iter(self._states))]


def _changing_columns(campaign: Campaign) -> dict[str, object]:
    return {
        "revision": campaign.revision,
        "depth": campaign.depth,
        "remind_at": min((due for due, _ in campaign.reminders()), default=None),
        "settings": save(campaign.settings),
        "state": save(campaign.state),
    }


async def create(db: Db, campaign: Campaign) -> None:
    fixed = {"id": campaign.id, "guild_id": campaign.guild, "game": campaign.game.id, "homebrew_stamp": ""}
    named = {"name": campaign.name, "folded_name": fold(campaign.name)}
    await db.execute(campaigns.insert(), fixed | named | _changing_columns(campaign))


async def update(db: AnyDb, campaign: Campaign) -> str:
    """Returns the state as it is stored."""
    columns = _changing_columns(campaign)
    await _UPDATE.run(db, {"wanted": campaign.id, **columns})
    return str(columns["state"])


async def move(db: Db, campaign: int, guild: int, name: str) -> None:
    await db.execute(_SAVE, {"wanted": campaign, "guild_id": guild, "name": name, "folded_name": fold(name)})


async def drop_undo_and_menus(db: Db, campaign: int) -> None:
    """They may name what a new game lacks."""
    for table in (snapshots, menus):
        await db.execute(table.delete().where(table.c.campaign_id == campaign))


async def erase(db: Db, campaign: int) -> None:
    await db.execute(campaigns.delete().where(campaigns.c.id == campaign))


async def with_reminders_due(db: Db, now: int) -> list[int]:
    """Leaves out those that are shelved."""
    return list(await db.scalars(select(campaigns.c.id).where(campaigns.c.remind_at <= now, PLAYING)))
