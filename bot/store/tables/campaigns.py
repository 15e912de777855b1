"""Loading and saving campaigns. Every look-up is within one server."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, select

from bot.campaign import Campaign, Settings
from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared, Write, write
from bot.store.tables import states
from bot.store.tables.channels import PLAYING
from bot.store.tables.homebrew import PlayedGames
from bot.store.tables.schema import campaigns, channels, menus, snapshots
from bot.store.tables.states import StoredState
from engine import load, save
from engine.model.cache import Cache
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.text import fold

_LOADED = select(
    *campaigns.c[
        "id", "guild_id", "name", "game", "homebrew_stamp", "settings", "state", "revision", "depth"
    ],
    campaigns.c.version,
)
_AT = _LOADED.join(channels).where(
    campaigns.c.guild_id == bindparam("guild"), channels.c.id == bindparam("place")
)
_AT_BY_ID = _AT.where(campaigns.c.id == bindparam("wanted"))
_BY_ID = _LOADED.where(campaigns.c.id == bindparam("wanted"))
_QUERIES = {
    (query, lock): Prepared(query.with_for_update(of=campaigns) if lock else query)
    for query in (_AT, _AT_BY_ID, _BY_ID)
    for lock in (False, True)
}
_SAVE = campaigns.update().where(campaigns.c.id == bindparam("wanted"))
_IF_UNCHANGED = Prepared(
    _SAVE.where(campaigns.c.version == bindparam("read")),
    "revision",
    "depth",
    "remind_at",
    "settings",
    "state",
)
_STATES_KEPT, _BYTES_KEPT = 200, 32 * 1024**2


class Stored(NamedTuple):
    """A campaign as it was read, with the version of its row and the text of its state."""

    campaign: Campaign
    version: int
    state: StoredState


class Campaigns:
    def __init__(self, games: Mapping[str, Game]) -> None:
        self.games = games
        self._played = PlayedGames(games)
        self._states: Cache[tuple[State, StoredState]] = Cache(_STATES_KEPT, _BYTES_KEPT)  # By campaign.

    async def stored_at(
        self, db: Db, guild: int, channel: int, parent: int | None, wanted: int | None, *, lock: bool = False
    ) -> Stored | None:
        """The campaign that plays in a channel or thread. With `wanted`, only that one."""
        query = _AT if wanted is None else _AT_BY_ID
        # A thread's own campaign comes before its parent's. One query for both takes seven times as long.
        for place in filter(None, (channel, parent)):
            if found := await self._one(db, query, lock, guild=guild, place=place, wanted=wanted):
                return found
        return None

    async def at(self, db: Db, guild: int, channel: int, parent: int | None) -> Campaign | None:
        found = await self.stored_at(db, guild, channel, parent, None)
        return found.campaign if found else None

    async def by_id(self, db: Db, wanted: int, *, lock: bool = False) -> Campaign | None:
        found = await self._one(db, _BY_ID, lock, wanted=wanted)
        return found.campaign if found else None

    async def _one(self, db: Db, query: Select[Any], lock: bool, **values: int | None) -> Stored | None:
        row = await _QUERIES[query, lock].first(db, values)
        if row is None:
            return None
        key, guild, name, game, stamp, settings, text, revision, depth, version = row
        settings = load(settings, Settings)
        rules = await self._played.of(db, key, game, stamp, unofficial=settings.style.unofficial)
        # Only for the very same text, so a rollback or another process can't make it stale.
        kept = self._states.get(key)
        if kept is None or kept[1].text != text:
            try:
                kept = await states.fetch(db, key, text)
            except states.Superseded:
                return await self._one(db, query, lock, **values)
            self._states.put(key, kept, kept[1].weight)
        campaign = Campaign(key, guild, name, rules, settings, kept[0], revision, depth)
        return Stored(campaign, version, kept[1])

    def saving(self, before: Stored, campaign: Campaign) -> list[Write]:
        """The writes that put `campaign` in the place of `before`. `Overtaken` if that has changed."""
        state, adding = states.storing(campaign.id, campaign.state, before.state.digests)
        self._states.put(campaign.id, (campaign.state, state), state.weight)
        row = {"wanted": campaign.id, "read": before.version, **_changing_columns(campaign, state.text)}
        return [Write(_IF_UNCHANGED, [row], guarded=True), adding]


def _changing_columns(campaign: Campaign, state: str) -> dict[str, object]:
    return {
        "revision": campaign.revision,
        "depth": campaign.depth,
        "remind_at": campaign.next_timer(),
        "settings": save(campaign.settings),
        "state": state,
    }


async def create(db: Db, campaign: Campaign) -> None:
    fixed = {"id": campaign.id, "guild_id": campaign.guild, "game": campaign.game.id, "homebrew_stamp": ""}
    named = {"name": campaign.name, "folded_name": fold(campaign.name)}
    state, adding = states.storing(campaign.id, campaign.state)
    await db.execute(campaigns.insert(), fixed | named | _changing_columns(campaign, state.text))
    await write(db, [adding])


async def update(db: Db, campaign: Campaign) -> None:
    """Save a campaign that was loaded under its lock."""
    state = await states.write(db, campaign.id, campaign.state)
    await db.execute(_SAVE, {"wanted": campaign.id, **_changing_columns(campaign, state)})


async def locked(db: Db, campaign: Campaign) -> Stored:
    """A campaign that was loaded under its lock, as `Stored`, with its row's version as it is now."""
    row = (await db.execute(select(*campaigns.c["version", "state"]).filter_by(id=campaign.id))).one()
    return Stored(campaign, row.version, StoredState(row.state))


async def move(db: Db, campaign: int, guild: int, name: str) -> None:
    await db.execute(_SAVE, {"wanted": campaign, "guild_id": guild, "name": name, "folded_name": fold(name)})


async def drop_undo_and_menus(db: Db, campaign: int) -> None:
    """Drop a campaign's snapshots and menus, which may name what a new game lacks."""
    for table in (snapshots, menus):
        await db.execute(table.delete().where(table.c.campaign_id == campaign))
    await states.sweep(db, campaign)


async def erase(db: Db, campaign: int) -> None:
    await db.execute(campaigns.delete().where(campaigns.c.id == campaign))


async def with_reminders_due(db: Db, now: int) -> list[int]:
    """The campaigns whose timer has run out, less those that are shelved."""
    return list(await db.scalars(select(campaigns.c.id).where(campaigns.c.remind_at <= now, PLAYING)))
