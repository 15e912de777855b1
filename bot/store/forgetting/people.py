"""Forgetting one person, while the tables play on."""

import json
from collections.abc import Iterator

from sqlalchemy import bindparam, select

from bot.campaign import Settings
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.forgetting.personal import SOMEONE, Eraser, Written, words_in
from bot.store.tables.entries import Entry
from bot.store.tables.schema import campaigns, journal, menus, secrets, snapshots
from engine import load, save
from engine.model.state import State

_BATCH = 100  # Entries.


async def forget_person(database: Database, person: str, server: int) -> None:
    """If it is cut short, doing it again finishes it. One damaged campaign doesn't stop the rest."""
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
    eraser = Eraser(person, await _words_of(database, key, person))
    async with database.reading() as db:
        earlier = await _snapshots(db, key)
    for revision in earlier:  # One at a time, as each is as large as the campaign.
        async with database.writing() as db:
            await _clean_snapshot(db, key, revision, eraser)
    async with database.writing() as db:
        await _clean_present(db, key, eraser)
        for revision in await _snapshots(db, key) - earlier:  # Play has gone on meanwhile.
            await _clean_snapshot(db, key, revision, eraser)
    # Newest first: the entry that says whose some words are outlasts every retelling of them.
    latest = await _latest(database, key)
    await _clean_history(database, key, eraser, 0, latest)
    # An undo made meanwhile may have retold an entry that was not yet clean.
    await _clean_history(database, key, eraser, latest, await _latest(database, key))


async def _latest(database: Database, key: int) -> int:
    async with database.reading() as db:
        return await db.scalar(select(campaigns.c.revision).filter_by(id=key)) or 0


def _spans(after: int, last: int) -> Iterator[tuple[int, int]]:
    """Of revisions, newest first."""
    return ((max(end - _BATCH, after) + 1, end) for end in range(last, after, -_BATCH))


async def _words_of(database: Database, key: int, person: str) -> set[Written]:
    naming = select(journal.c.entry).where(journal.c.campaign_id == key, journal.c.entry.contains(person))
    words: set[Written] = set()
    for span in _spans(0, await _latest(database, key)):
        async with database.reading() as db:
            for text in await db.scalars(naming.where(journal.c.revision.between(*span))):
                if (entry := load(text, Entry)).actor.person == person:
                    words.update(words_in(entry))
    return words


async def _snapshots(db: Db, key: int) -> set[int]:
    return set(await db.scalars(select(snapshots.c.revision).filter_by(campaign_id=key)))


async def _clean_snapshot(db: Db, key: int, revision: int, eraser: Eraser) -> None:
    this = {"campaign_id": key, "revision": revision}
    text = await db.scalar(select(snapshots.c.state).filter_by(**this))
    if text and (clean := save(eraser.clean(load(text, State)))) != text:
        await db.execute(snapshots.update().filter_by(**this).values(state=clean))


async def _clean_present(db: Db, key: int, eraser: Eraser) -> None:
    row = (await db.execute(select(campaigns).filter_by(id=key).with_for_update())).first()
    if row is None:
        return
    settings, state = load(row.settings, Settings), load(row.state, State)
    cleaned = {"settings": save(eraser.clean(settings)), "state": save(eraser.clean(state))}
    await db.execute(campaigns.update().filter_by(id=key).values(cleaned))

    # The secret of a character whose making was undone goes too, as it may have been theirs.
    others = [character.id for character in state.characters if character.player != eraser.person]
    await db.execute(secrets.delete().filter_by(campaign_id=key).where(secrets.c.character_id.not_in(others)))

    name = settings.people.get(eraser.person)
    quotable = [
        _as_stored(text) for text in (eraser.person, name, *(text for _, text in eraser.written)) if text
    ]
    for menu in await db.execute(select(menus).filter_by(campaign_id=key)):
        if menu.person == eraser.person or any(text in menu.menu for text in quotable):
            await db.execute(menus.delete().filter_by(campaign_id=key, person=menu.person, id=menu.id))


def _as_stored(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


async def _clean_history(database: Database, key: int, eraser: Eraser, after: int, last: int) -> None:
    # Most entries can be passed over unread: nothing between two of their quotes begins as these words do.
    starts = {_as_stored(text).split('"')[0] for _, text in eraser.written}
    entries = select(*journal.c["revision", "entry", "secret_of"]).filter_by(campaign_id=key)
    rewrite = journal.update().filter_by(campaign_id=key, revision=bindparam("number"))
    for span in _spans(after, last):
        async with database.reading() as db:
            suspects = [
                row.revision
                for row in await db.execute(entries.where(journal.c.revision.between(*span)))
                if eraser.person in row.entry or not starts.isdisjoint(row.entry.split('"'))
            ]
        if not suspects:
            continue
        async with database.writing() as db:
            rows = []
            for row in await db.execute(entries.where(journal.c.revision.in_(suspects)).with_for_update()):
                entry = load(row.entry, Entry)
                text = save(eraser.clean(entry, others=entry.actor.person != eraser.person))
                secret_of = SOMEONE if row.secret_of == eraser.person else row.secret_of
                rows.append({"number": row.revision, "entry": text, "secret_of": secret_of})
            if rows:
                await db.execute(rewrite, rows)
