"""Forgetting one person, while the tables play on."""

from sqlalchemy import bindparam, select

from bot.campaign import Settings
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.forgetting.personal import without
from bot.store.forgetting.signing import latest_revision, sign
from bot.store.tables import states
from bot.store.tables.entries import JournalEntry
from bot.store.tables.schema import campaigns, journal, menus, secrets, snapshots
from engine import load, save
from engine.model.story import SOMEONE

_BATCH = 100  # Entries.


async def forget_person(database: Database, person: str, server: int) -> None:
    """Erase a person from a server's campaigns. It can be run again, and a damaged one stops no other."""
    async with database.reading() as db:
        keys = list(await db.scalars(select(campaigns.c.id).filter_by(guild_id=server).order_by("id")))
    failures = []
    for key in keys:
        try:
            await _forget_in(database, key, person)
        except StoreError as error:
            failures.append(error)
    await database.scrub()
    if failures:
        raise failures[0]


async def _forget_in(database: Database, key: int, person: str) -> None:
    await sign(database, key)
    async with database.reading() as db:
        earlier = await _snapshots(db, key)
    for revision in earlier:  # One at a time, as each is as large as the campaign.
        async with database.writing() as db:
            await _clean_snapshot(db, key, revision, person)
    async with database.writing() as db:
        await _clean_present(db, key, person)
        for revision in await _snapshots(db, key) - earlier:  # Play has gone on meanwhile.
            await _clean_snapshot(db, key, revision, person)
        await states.sweep(db, key)
    # An undo made meanwhile may retell an entry that is not yet clean, so go on until none is new.
    done = 0
    while done < (latest := await latest_revision(database, key)):
        last = min(done + _BATCH, latest)
        await _clean_entries(database, key, person, done + 1, last)
        done = last


async def _snapshots(db: Db, key: int) -> set[int]:
    return set(await db.scalars(select(snapshots.c.revision).filter_by(campaign_id=key)))


async def _clean_snapshot(db: Db, key: int, revision: int, person: str) -> None:
    this = {"campaign_id": key, "revision": revision}
    text = await db.scalar(select(snapshots.c.state).filter_by(**this).with_for_update())
    if text:
        clean = await states.write(db, key, without(person, await states.read(db, key, text)))
        await db.execute(snapshots.update().filter_by(**this).values(state=clean))


async def _clean_present(db: Db, key: int, person: str) -> None:
    row = (await db.execute(select(campaigns).filter_by(id=key).with_for_update())).first()
    if row is None:
        return
    settings, state = without(person, (load(row.settings, Settings), await states.read(db, key, row.state)))
    cleaned = {"settings": save(settings), "state": await states.write(db, key, state)}
    await db.execute(campaigns.update().filter_by(id=key).values(cleaned))
    await db.execute(secrets.delete().filter_by(campaign_id=key, author=person))
    await db.execute(menus.delete().filter_by(campaign_id=key, person=person))
    naming = select(menus).filter_by(campaign_id=key).where(menus.c.menu.contains(person))
    for menu in await db.execute(naming):
        this = {"campaign_id": key, "person": menu.person, "kind": menu.kind, "id": menu.id}
        if f'"{person}"' in menu.menu:  # It would hand them a character, or quote them.
            await db.execute(menus.delete().filter_by(**this))
        else:
            await db.execute(menus.update().filter_by(**this).values(menu=without(person, menu.menu)))


async def _clean_entries(database: Database, key: int, person: str, first: int, last: int) -> None:
    naming = (
        select(journal)
        .filter_by(campaign_id=key)
        .where(journal.c.revision.between(first, last), journal.c.entry.contains(person))
    )
    async with database.reading() as db:
        if (await db.execute(naming.limit(1))).first() is None:
            return
    async with database.writing() as db:
        rows = [
            {
                "number": row.revision,
                "entry": save(without(person, load(row.entry, JournalEntry))),
                "secret_of": SOMEONE if row.secret_of == person else row.secret_of,
            }
            for row in await db.execute(naming.with_for_update())
        ]
        if rows:
            await db.execute(journal.update().filter_by(campaign_id=key, revision=bindparam("number")), rows)
