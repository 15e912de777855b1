"""Gathers a campaign from the tables for an export, as it stood at one moment, while play goes on."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from sqlalchemy import select

from bot.campaign import Campaign
from bot.store.db.connections import Db, OpenReader
from bot.store.exports.head import PRODUCT, Head
from bot.store.exports.packing import TOO_LONG
from bot.store.exports.pages import pages
from bot.store.tables import homebrew, lines, schema, secrets
from engine import Refused, limits, saves


@dataclass
class Gathering:
    """A campaign as it stood when its export began."""

    campaign: Campaign
    head: Head
    undoable: set[int]  # The only entries that can change later. None of them is undone yet.

    async def history(self, reading: OpenReader) -> AsyncIterator[list[tuple[str, bool]]]:
        async for page in pages(reading, self.campaign.id, self.campaign.revision):
            yield [(entry, undone and revision not in self.undoable) for revision, entry, undone in page]
        async with reading() as db:
            there = select(schema.campaigns.c.id).filter_by(id=self.campaign.id, guild_id=self.campaign.guild)
            if not await db.scalar(there):
                raise Refused("That campaign was deleted while it was being exported.")


async def gather(db: Db, campaign: Campaign) -> Gathering:
    """Gather a campaign for its export. `db` must have been frozen before `campaign` was loaded."""
    if campaign.revision > limits.EXPORT_ENTRIES:
        raise Refused(TOO_LONG)
    kept, authors = await secrets.of(db, campaign.id), await secrets.authors(db, campaign.id)
    head = Head(
        product=PRODUCT,
        format=saves.FORMAT,
        name=campaign.name,
        game=campaign.game.id,
        settings=campaign.settings.style,
        state=campaign.state,
        homebrew=campaign.game.homebrew,
        secrets={key: secret for key, secret in kept.items() if key in campaign.state.names},
        secrets_by={key: author for key, author in authors.items() if key in campaign.state.names},
        lines=await lines.of(db, campaign.id),
        people=campaign.settings.people,
        parts=campaign.game.parts,
        rules=await homebrew.rules_text(db, campaign.id) or "",
    )
    undoable = await db.scalars(select(schema.snapshots.c.revision).filter_by(campaign_id=campaign.id))
    return Gathering(campaign, head, set(undoable))
