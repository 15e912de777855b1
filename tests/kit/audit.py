"""Holds a stored campaign against its own journal."""

from pathlib import Path

from sqlalchemy import select

from bot.store.address import Address
from bot.store.db.database import Database
from bot.store.tables import journal, schema
from bot.store.tables.campaigns import Campaigns
from engine import built_in_games
from engine.model.changes import Delta
from engine.sight import Viewer
from engine.soundness import check_state


def numbers(state):
    """Those that are not where they start."""
    found = {("", "track", key): value for key, value in state.shared.items() if key not in state.clocks}
    for c in state.characters:
        found |= {(c.id, "track", key): value for key, value in c.tracks.items() if "-bar" not in key}
        found |= {(c.id, "hooks", key): value for key, value in c.hooks.items()}
        found |= {(c.id, "experience", ""): c.experience} if c.experience else {}
    return found


def trace(game, ledger, events):
    """Each change must start where the last one ended: none is lost, doubled or half made."""
    for event in events:
        if isinstance(event, Delta) and event.by and event.kind in ("track", "hooks", "experience"):
            if event.key in game.bars:  # A fight sizes and refills them without a change of its own.
                continue
            key = (event.character, event.kind, event.key)
            start = game.tracks[event.key].start if event.kind == "track" else 0
            assert ledger.pop(key, start) == event.before, event
            ledger.update({key: event.after} if event.after != start else {})


def check_ledger(ledger, state):
    """A character who was removed keeps her lines, as an undo may bring her back."""
    assert {key: value for key, value in ledger.items() if key[0] in ("", *state.names)} == numbers(state)


async def audit(url):
    """Checks every campaign. Returns them, and the interactions that the journal has."""
    database, found = Database(Address.parse(url, Path())), []
    try:
        async with database.reading() as db:
            for key in list(await db.scalars(select(schema.campaigns.c.id).order_by(schema.campaigns.c.id))):
                campaign, ledger = await Campaigns(built_in_games()).by_id(db, key), {}
                lines = await journal.page(db, campaign.seen_by(Viewer(gm=True)), 1, 10**6, newer=True)
                assert [line.revision for line in lines] == list(range(1, campaign.revision + 1))
                trace(campaign.game, ledger, [event for line in lines for event in line.entry.events])
                check_ledger(ledger, campaign.state)
                check_state(campaign.game, campaign.state)
                found.append(campaign)
            return found, set(await db.scalars(select(schema.journal.c.once)))
    finally:
        await database.close()
