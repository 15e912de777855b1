"""What is stored about one person."""

from typing import NamedTuple

from msgspec import DecodeError
from sqlalchemy import func, select

from bot.campaign import Settings
from bot.store.db.connections import Db
from bot.store.schema import campaigns, journal, menus, secrets
from engine import load
from engine.state import State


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


async def held_about(db: Db, person: str, server: int | None = None) -> list[Held]:
    """On one server, or on all."""
    query = select(campaigns.c.id).order_by(campaigns.c.guild_id, campaigns.c.id)
    keys = list(await db.scalars(query if server is None else query.filter_by(guild_id=server)))
    return [held for key in keys if (held := await _held_in(db, key, person))]


async def _held_in(db: Db, key: int, person: str) -> Held | None:
    quoted = f'"{person}"'
    entries = select(func.count()).where(journal.c.campaign_id == key, journal.c.entry.contains(quoted))
    asked = select(func.count()).where(menus.c.campaign_id == key, menus.c.person == person)
    query = select(campaigns, entries.label("entries"), asked.label("menus")).where(campaigns.c.id == key)
    row = (await db.execute(query)).first()
    if row is None or not (row.entries or row.menus or quoted in row.settings or quoted in row.state):
        return None
    try:
        settings, state = load(row.settings, Settings), load(row.state, State)
    except DecodeError:  # It is listed all the same. Forgetting will say that it is damaged.
        settings, state = Settings(()), State()
    theirs = {character.id for character in state.characters if character.player == person}
    with_secrets = await db.scalars(select(secrets.c.character_id).where(secrets.c.campaign_id == key))
    return Held(
        key,
        row.guild_id,
        row.name,
        settings.people.get(person, ""),
        person in settings.gms,
        settings.gms == (person,) and settings.gm_role is None,
        len(theirs),
        len(theirs.intersection(with_secrets)),
        row.entries,
        row.menus,
    )
