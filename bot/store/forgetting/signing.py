"""Storing the authors of a campaign's unsigned words. It changes no words, and can be done again."""

from contextlib import suppress

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import select

from bot.store.db.connections import Db, freeze
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.forgetting.authorship import Authorship
from bot.store.tables import states
from bot.store.tables.entries import JournalEntry, Record
from bot.store.tables.menus import Menu
from bot.store.tables.schema import campaigns, journal, menus, secrets, snapshots
from engine import load, save
from engine.model.actions import EditCharacter
from engine.model.sheets import Character
from engine.model.state import State

_BATCH = 100  # Entries.


async def sign_all(database: Database) -> None:
    """Sign every campaign's words. Do it before play goes on, as each later edit makes authors less sure."""
    async with database.reading() as db:
        keys = list(await db.scalars(select(campaigns.c.id)))
    for key in keys:
        with suppress(StoreError):  # A damaged campaign says so when it is played.
            await sign(database, key)


async def sign(database: Database, key: int) -> None:
    while True:
        authorship, latest = Authorship(), await latest_revision(database, key)
        for start in range(1, latest + 1, _BATCH):
            await _sign_entries(database, key, authorship, start, min(start + _BATCH - 1, latest))
        # The slow part of reading fifty states is done before any other table's writes must wait.
        async with database.reading() as db:
            await freeze(db)
            read = {text: await states.read(db, key, text) for text in (await _snapshots(db, key)).values()}
        async with database.writing() as db:
            row = (await db.execute(select(campaigns).filter_by(id=key).with_for_update())).first()
            if row is None:
                return
            since = select(journal.c.entry).filter_by(campaign_id=key).where(journal.c.revision > latest)
            # New words come signed, but an undo may have brought back some that were not.
            if all(load(text, JournalEntry).deed != "undo" for text in await db.scalars(since)):
                texts = await _snapshots(db, key) | {row.revision + 1: row.state}
                stored = {n: read.get(text) or await states.read(db, key, text) for n, text in texts.items()}
                await _sign_states(db, key, authorship, row.revision + 1, stored)
                await _sign_secrets(db, key, authorship)
                return


async def latest_revision(database: Database, key: int) -> int:
    async with database.reading() as db:
        return await db.scalar(select(campaigns.c.revision).filter_by(id=key)) or 0


async def _sign_entries(database: Database, key: int, authorship: Authorship, first: int, last: int) -> None:
    query = select(journal).filter_by(campaign_id=key).where(journal.c.revision.between(first, last))
    async with database.reading() as db:
        rows = list(await db.execute(query.order_by(journal.c.revision)))
    changed = []
    for row in rows:
        record = Record(row.revision, load(row.entry, JournalEntry), row.undone)
        if (entry := authorship.entry(record)) != record.entry:
            # Only if it is as it was read: someone may have been forgotten since.
            this = journal.update().filter_by(campaign_id=key, revision=row.revision, entry=row.entry)
            changed.append(this.values(entry=save(entry)))
    if changed:
        async with database.writing() as db:
            for update in changed:
                await db.execute(update)


async def _snapshots(db: Db, key: int) -> dict[int, str]:
    rows = await db.execute(select(snapshots).filter_by(campaign_id=key))
    return {row.revision: row.state for row in rows}


async def _sign_states(
    db: Db, key: int, authorship: Authorship, next_revision: int, stored: dict[int, State]
) -> None:
    casts = {revision: {c.id: c for c in state.characters} for revision, state in stored.items()}
    sheets: list[Character] = []
    for revision, state in stored.items():
        signed = authorship.state(state, revision, casts)
        sheets += signed.characters
        if signed != state:
            row = (
                campaigns.update().filter_by(id=key)
                if revision == next_revision
                else snapshots.update().filter_by(campaign_id=key, revision=revision)
            )
            await db.execute(row.values(state=await states.write(db, key, signed)))
    await _drop_copies(db, key, sheets)


async def _drop_copies(db: Db, key: int, sheets: list[Character]) -> None:
    """Strip others' words from old menus that confirm an edit, each of which holds the whole form."""
    # Typed quotation marks are escaped, so only the deed's own name matches.
    edits = select(menus).filter_by(campaign_id=key).where(menus.c.menu.contains('"is":"edit-character"'))
    for row in await db.execute(edits):
        menu = load(row.menu, Menu)
        options = tuple(
            replace(o, deed=_own_part(o.deed, row.person, sheets)) if isinstance(o.deed, EditCharacter) else o
            for o in menu.options
        )
        if options != menu.options and json.decode(row.menu)["format"] < 3:
            this = menus.update().filter_by(campaign_id=key, person=row.person, kind=row.kind, id=row.id)
            await db.execute(this.values(menu=save(replace(menu, options=options))))


def _own_part(deed: EditCharacter, person: str, sheets: list[Character]) -> EditCharacter:
    for sheet in (sheet for sheet in sheets if sheet.id == deed.character):
        if sheet.look == deed.look and sheet.look_by not in ("", person):
            deed = replace(deed, look=None)
        if sheet.portrait == deed.portrait and sheet.portrait_by not in ("", person):
            deed = replace(deed, portrait=None)
    return deed


async def _sign_secrets(db: Db, key: int, authorship: Authorship) -> None:
    unsigned = {"campaign_id": key, "author": None}
    for character in await db.scalars(select(secrets.c.character_id).filter_by(**unsigned)):
        if author := authorship.secret(character):
            this = secrets.update().filter_by(**unsigned, character_id=character)
            await db.execute(this.values(author=author))
