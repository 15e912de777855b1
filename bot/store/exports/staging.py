"""Stores an import in short transactions, as a campaign on no server. The last one moves it to its own.

Its revision counts the entries written so far, which is how another process can tell that it is alive.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.db.prepared import Prepared
from bot.store.exports.erasing import NO_SERVER, erase
from bot.store.exports.head import Head
from bot.store.exports.unpacking import StoredEntry
from bot.store.tables import campaigns, homebrew, schema, secrets
from engine import Refused
from engine.model.state import State
from engine.rulebook.schema.rules import Parts

_ADD, _ADD_APPEARANCE = Prepared(schema.journal.insert()), Prepared(schema.appearances.insert())


class Staged:
    """A campaign that is being imported, and that nobody can reach yet."""

    def __init__(self, database: Database, campaign: Campaign) -> None:
        self._database, self._campaign = database, campaign
        self.written = 0

    async def add(self, rows: Sequence[StoredEntry]) -> None:
        keyed = [
            ({"campaign_id": self._campaign.id, "revision": revision}, row)
            for revision, row in enumerate(rows, self.written + 1)
        ]
        blank = dict.fromkeys(schema.journal.c.keys())
        entries = [
            blank | key | {"entry": row.entry, "undone": row.undone, "secret_of": row.secret_of}
            for key, row in keyed
        ]
        cast = [key | {"character_id": character} for key, row in keyed for character in row.keys]
        async with self._database.writing() as db:
            await self._advance(db, len(rows))
            await _ADD.run(db, *entries)
            if cast:
                await _ADD_APPEARANCE.run(db, *cast)

    async def finish(self, db: Db, head: Head, name: str) -> None:
        key = {"campaign_id": self._campaign.id}
        await self._advance(db, 0)
        await campaigns.move(db, self._campaign.id, self._campaign.guild, name)
        if head.rules:
            await homebrew.set_game(db, self._campaign.id, self._campaign.game, head.rules)
        if head.homebrew or head.parts != Parts():
            await homebrew.set_library(db, self._campaign.id, head.library)
        for character, secret in head.secrets.items():
            await secrets.put(db, self._campaign.id, character, secret, head.secrets_by.get(character))
        if lines := [key | {"subject": subject, "kind": kind} for subject, kind in head.lines.items()]:
            await db.execute(schema.lines.insert(), lines)
        await campaigns.update(db, self._campaign)

    async def _advance(self, db: Db, count: int) -> None:
        ours = schema.campaigns.update().filter_by(id=self._campaign.id, revision=self.written)
        if not (await db.execute(ours.values(revision=self.written + count))).rowcount:
            raise Refused("A restart of the bot cut that short. Nothing was imported: please try again.")
        self.written += count


@asynccontextmanager
async def staged(database: Database, campaign: Campaign) -> AsyncIterator[Staged]:
    """Create a campaign on no server, to import into. If the block fails, what it wrote is erased."""
    empty = replace(campaign, guild=NO_SERVER, name=str(campaign.id), state=State(), revision=0)
    async with database.writing() as db:
        await campaigns.create(db, empty)
    try:
        yield Staged(database, campaign)
    except Exception:
        with suppress(StoreError):  # The next start will sweep it.
            await erase(database, campaign.id)
        raise
