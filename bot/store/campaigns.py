"""Loading and saving campaigns. Every look-up is within one server."""

import asyncio
import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Select, bindparam, select

from bot.campaign import Campaign, Settings
from bot.store.channels import PLAYING
from bot.store.db.connections import Db
from bot.store.db.prepared import AnyDb, Prepared
from bot.store.schema import campaigns, channels, homebrew, menus, snapshots
from engine import Refused, load, save
from engine.rulebook.loader import load_game
from engine.rulebook.rules import Game, Library, MoveRule, Parts
from engine.state import State
from engine.text import fold

_CACHED_LIBRARIES = 256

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
_HOMEBREW = Prepared(
    select(*homebrew.c["moves", "parts", "rules"]).where(homebrew.c.campaign_id == bindparam("wanted"))
)
_SAVE = campaigns.update().where(campaigns.c.id == bindparam("wanted"))
_UPDATE = Prepared(_SAVE, "revision", "depth", "remind_at", "settings", "state")


@lru_cache(maxsize=8)  # Each change to a table's homebrew loads its game again.
def _uploaded(text: str) -> Game:
    return load_game(text.encode())


class Campaigns:
    def __init__(self, games: Mapping[str, Game]) -> None:
        self.games = games
        # By stamp, which is new at every change, so no other process or restore can make one stale.
        self._libraries: dict[str, Game] = {}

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
        key, guild, name, game, stamp, settings, state, revision, depth = row
        rules = await self._game(db, key, game, stamp)
        return Campaign(
            key, guild, name, rules, load(settings, Settings), load(state, State), revision, depth
        )

    async def _game(self, db: AnyDb, campaign: int, key: str, stamp: str) -> Game:
        if not stamp:
            return self._built_in(key)
        game = self._libraries.pop(stamp, None)
        if game is None:
            row = await _HOMEBREW.first(db, {"wanted": campaign})
            moves, parts, rules = row or (save({}), None, None)
            base = await asyncio.to_thread(_uploaded, rules) if rules else self._built_in(key)
            game = base.with_homebrew(
                Library(load(moves, dict[str, MoveRule]), load(parts, Parts) if parts else None)
            )
        self._libraries[stamp] = game
        if len(self._libraries) > _CACHED_LIBRARIES:
            del self._libraries[next(iter(self._libraries))]
        return game

    def _built_in(self, key: str) -> Game:
        if key not in self.games:
            raise Refused(f"This campaign plays “{key}”, which this bot lacks. Ask your host to upgrade.")
        return self.games[key]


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


async def update(db: AnyDb, campaign: Campaign) -> None:
    await _UPDATE.run(db, {"wanted": campaign.id, **_changing_columns(campaign)})


async def move(db: Db, campaign: int, guild: int, name: str) -> None:
    await db.execute(_SAVE, {"wanted": campaign, "guild_id": guild, "name": name, "folded_name": fold(name)})


async def set_homebrew(db: Db, campaign: int, moves: Mapping[str, MoveRule]) -> None:
    """Only a `Library` changes the table's other parts."""
    parts = {"parts": save(moves.parts)} if isinstance(moves, Library) else {}
    await _set(db, campaign, {"moves": save(dict(moves)), **parts})


async def rules_text(db: Db, campaign: int) -> str | None:
    """The file of an uploaded game. A built-in one has none."""
    text: str | None = await db.scalar(select(homebrew.c.rules).where(homebrew.c.campaign_id == campaign))
    return text


async def set_rules_text(db: Db, campaign: int, game: str, text: str) -> None:
    """`text` is a file that has been checked, and `game` is its id."""
    await _set(db, campaign, {"rules": text})
    await db.execute(_SAVE, {"wanted": campaign, "game": game})


async def start_afresh(db: Db, campaign: int) -> None:
    """Drop the snapshots and the menus, which may name what a new game lacks."""
    for table in (snapshots, menus):
        await db.execute(table.delete().where(table.c.campaign_id == campaign))


async def _set(db: Db, campaign: int, columns: dict[str, str]) -> None:
    changed = await db.execute(homebrew.update().where(homebrew.c.campaign_id == campaign), columns)
    if not changed.rowcount:
        await db.execute(homebrew.insert(), {"campaign_id": campaign, "moves": save({}), **columns})
    await db.execute(_SAVE, {"wanted": campaign, "homebrew_stamp": secrets.token_hex(8)})


async def erase(db: Db, campaign: int) -> None:
    await db.execute(campaigns.delete().where(campaigns.c.id == campaign))


async def with_reminders_due(db: Db, now: int) -> list[int]:
    """Leaves out those that are shelved."""
    return list(await db.scalars(select(campaigns.c.id).where(campaigns.c.remind_at <= now, PLAYING)))
