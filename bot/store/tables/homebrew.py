"""What a table plays that isn't built in: its own moves and parts, and an uploaded game."""

import secrets
from collections.abc import Mapping

from sqlalchemy import bindparam, select

from bot.store.db.connections import Db
from bot.store.db.prepared import Prepared
from bot.store.tables.schema import campaigns, homebrew
from engine import Refused, load, save
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Game, Library, Parts

_CACHED = 256
_LOAD = Prepared(
    select(*homebrew.c["moves", "parts", "game"]).where(homebrew.c.campaign_id == bindparam("wanted"))
)


class PlayedGames:
    """A cache of each campaign's game. All was checked before it was stored, so loading only decodes it."""

    def __init__(self, built_in: Mapping[str, Game]) -> None:
        self._games = built_in
        # By stamp, which is new at every change, so no other process or restore can make one stale.
        self._cache: dict[str, Game] = {}

    async def of(self, db: Db, campaign: int, key: str, stamp: str, *, unofficial: bool = True) -> Game:
        game = await self._whole(db, campaign, key, stamp)
        if unofficial:
            return game
        slot = f"{key}/{stamp}/official"
        return self._keep(slot, self._cache.pop(slot) if slot in self._cache else game.official())

    async def _whole(self, db: Db, campaign: int, key: str, stamp: str) -> Game:
        if not stamp:
            return self._built_in(key)
        game = self._cache.pop(stamp, None)
        if game is None:
            moves, parts, uploaded = await _LOAD.first(db, {"wanted": campaign}) or (save({}), None, None)
            base = load(uploaded, Game) if uploaded else self._built_in(key)
            game = base.with_homebrew(
                Library(load(moves, dict[str, MoveRule]), load(parts, Parts) if parts else Parts())
            )
        return self._keep(stamp, game)

    def _keep(self, slot: str, game: Game) -> Game:
        self._cache[slot] = game
        if len(self._cache) > _CACHED:
            del self._cache[next(iter(self._cache))]
        return game

    def _built_in(self, key: str) -> Game:
        if key not in self._games:
            raise Refused(f"This campaign plays “{key}”, which this bot lacks. Ask your host to upgrade.")
        return self._games[key]


async def set_library(db: Db, campaign: int, library: Library) -> None:
    await _set(db, campaign, {"moves": save(library.moves), "parts": save(library.parts)})


async def rules_text(db: Db, campaign: int) -> str | None:
    """The file of an uploaded game. A built-in one has none."""
    text: str | None = await db.scalar(select(homebrew.c.rules).where(homebrew.c.campaign_id == campaign))
    return text


async def set_game(db: Db, campaign: int, game: Game, text: str) -> None:
    """Store a campaign's uploaded game. `text` is the file that it was read from."""
    await _set(db, campaign, {"rules": text, "game": save(game.base or game)})
    await db.execute(campaigns.update().filter_by(id=campaign).values(game=game.id))


async def _set(db: Db, campaign: int, columns: dict[str, str]) -> None:
    changed = await db.execute(homebrew.update().filter_by(campaign_id=campaign), columns)
    if not changed.rowcount:
        await db.execute(homebrew.insert(), {"campaign_id": campaign, "moves": save({}), **columns})
    await db.execute(campaigns.update().filter_by(id=campaign).values(homebrew_stamp=secrets.token_hex(8)))
