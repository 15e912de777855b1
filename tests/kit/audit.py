"""Holds a stored campaign against its own journal."""

from pathlib import Path

from sqlalchemy import select

from bot.store import journal, schema
from bot.store.address import Address
from bot.store.campaigns import Campaigns
from bot.store.db.database import Database
from engine import built_in_games
from engine.events import Changed
from engine.sight import Viewer
from engine.soundness import check_state


def numbers(state):
    found = {}
    for c in state.characters:
        found |= {(c.id, "track", key): value for key, value in c.tracks.items()}
        found |= {(c.id, "hooks", key): value for key, value in c.hooks.items()}
        found |= {(c.id, "experience", ""): c.experience}
    return {key: value for key, value in found.items() if value}


def trace(ledger, events):
    """Each change must start where the last one ended: none is lost, doubled or half made."""
    for event in events:
        if isinstance(event, Changed) and event.what != "stat":
            key = (event.character, event.what, event.key)
            assert ledger.pop(key, 0) == event.before
            ledger.update({key: event.after} if event.after else {})


async def audit(url):
    """Checks every campaign. Returns them, and the interactions that the journal has."""
    database, found = Database(Address.parse(url, Path())), []
    try:
        async with database.reading() as db:
            for key in list(await db.scalars(select(schema.campaigns.c.id).order_by(schema.campaigns.c.id))):
                campaign, ledger = await Campaigns(built_in_games()).by_id(db, key), {}
                lines = await journal.page(db, campaign.seen_by(Viewer(gm=True)), 1, 10**6, newer=True)
                assert [line.revision for line in lines] == list(range(1, campaign.revision + 1))
                trace(ledger, [event for line in lines for event in line.entry.events])
                assert ledger == numbers(campaign.state)
                check_state(campaign.game, campaign.state)
                found.append(campaign)
            return found, set(await db.scalars(select(schema.journal.c.once)))
    finally:
        await database.close()
