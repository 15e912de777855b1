"""What is stored about one person."""

from typing import NamedTuple

from msgspec import DecodeError
from sqlalchemy import func, select

from bot.campaign import Settings
from bot.store.db.connections import Db, OpenReader
from bot.store.tables import states
from bot.store.tables.schema import campaigns, journal, menus, pieces, secrets
from engine import load
from engine.model.state import State

_COUNTED_AT_ONCE = 2000


class Held(NamedTuple):
    """What one campaign has about a person."""

    campaign: int
    server: int
    name: str
    called: str  # Their display name.
    gm: bool
    only_gm: bool
    characters: int
    secrets: int
    entries: int
    menus: int


async def held_about(reading: OpenReader, person: str, server: int | None = None) -> list[Held]:
    """What each campaign holds about a person, on one server or on all."""
    query = select(campaigns.c.id, campaigns.c.revision).order_by(campaigns.c.guild_id, campaigns.c.id)
    async with reading() as db:
        rows = await db.execute(query if server is None else query.filter_by(guild_id=server))
    found = []
    for key, revision in rows:
        entries = await _entries_naming(reading, key, revision, person)
        async with reading() as db:
            found.append(await _held_in(db, key, person, entries))
    return [held for held in found if held]


async def _entries_naming(reading: OpenReader, key: int, last: int, person: str) -> int:
    """How many entries name a person. It counts in batches, so as not to hold a connection long."""
    naming = select(func.count()).where(journal.c.campaign_id == key, journal.c.entry.contains(f'"{person}"'))
    count = 0
    for start in range(1, last + 1, _COUNTED_AT_ONCE):
        async with reading() as db:
            span = journal.c.revision.between(start, start + _COUNTED_AT_ONCE - 1)
            count += await db.scalar(naming.where(span)) or 0
    return count


async def _held_in(db: Db, key: int, person: str, entries: int) -> Held | None:
    quoted = f'"{person}"'
    asked = select(func.count()).where(menus.c.campaign_id == key, menus.c.person == person)
    row = (await db.execute(select(campaigns, asked.label("menus")).where(campaigns.c.id == key))).first()
    kept = list(await db.execute(select(*secrets.c["character_id", "author"]).filter_by(campaign_id=key)))
    written = sum(author == person for _, author in kept)
    in_pieces = select(func.count()).where(pieces.c.campaign_id == key, pieces.c.piece.contains(quoted))
    if row is None or not (
        entries or written or row.menus or quoted in row.settings + row.state or await db.scalar(in_pieces)
    ):
        return None
    try:
        settings, state = load(row.settings, Settings), await states.read(db, key, row.state)
    except DecodeError:  # It is listed all the same. Forgetting will say that it is damaged.
        settings, state = Settings(()), State()
    theirs = {character.id for character in state.characters if character.player == person}
    return Held(
        key,
        row.guild_id,
        row.name,
        settings.people.get(person, ""),
        person in settings.gms,
        settings.gms == (person,) and settings.gm_role is None,
        len(theirs),
        written + sum(author is None and character in theirs for character, author in kept),
        entries,
        row.menus,
    )
