"""Gathers a campaign from the tables for an export, and spreads an import back over them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.store import campaigns, journal, lines, schema, secrets
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.exports.format import PRODUCT, TOO_LONG, Export, Past, placed
from engine import Refused, limits, saves
from engine.actions import Actor

# Small enough that other tables' play gets its turn on the event loop between batches.
_BATCH = 500
_A_DAY = 86_400_000 << 22  # Between two Discord ids.


async def gather(db: Db, campaign: Campaign, gm: Actor) -> Export:
    if campaign.revision > limits.EXPORT_ENTRIES:
        raise Refused(TOO_LONG)
    history: list[Past] = []
    for start in range(1, campaign.revision + 1, _BATCH):
        records = await journal.page(db, campaign.id, gm, start, _BATCH, newer=True)
        history += [Past(record.entry, record.undone) for record in records]
    kept = await secrets.of(db, campaign.id)
    return Export(
        product=PRODUCT,
        format=saves.FORMAT,
        name=campaign.name,
        game=campaign.game.id,
        settings=campaign.settings.style,
        state=placed(campaign.state, ""),
        homebrew=campaign.game.homebrew,
        secrets={key: secret for key, secret in kept.items() if key in campaign.state.names},
        lines=await lines.of(db, campaign.id),
        history=tuple(history),
    )


@asynccontextmanager
async def staged(database: Database, campaign: Campaign, export: Export) -> AsyncIterator[None]:
    """Write a campaign on no server, in short transactions, so that its history holds up no other table.

    The block makes it real with `campaigns.move`. If the block fails, it is erased.
    """
    async with database.writing() as db:
        # Ids rise with time. These were being imported when the bot was killed.
        await db.execute(
            schema.campaigns.delete()
            .filter_by(guild_id=0)
            .where(schema.campaigns.c.id < campaign.id - _A_DAY)
        )
        await campaigns.create(db, replace(campaign, guild=0, name=str(campaign.id)))
        if export.homebrew:
            await campaigns.set_homebrew(db, campaign.id, export.homebrew)
        for key, secret in export.secrets.items():
            await secrets.put(db, campaign.id, key, secret)
        for subject, kind in export.lines.items():
            await lines.put(db, campaign.id, subject, kind)
    try:
        for start in range(0, len(export.history), _BATCH):
            batch = enumerate(export.history[start : start + _BATCH], start + 1)
            async with database.writing() as db:
                await journal.add(
                    db, campaign.id, [journal.Record(n, past.entry, past.undone) for n, past in batch]
                )
        yield
    except Exception:
        async with database.writing() as db:
            await db.execute(schema.campaigns.delete().filter_by(guild_id=0, id=campaign.id))
        raise
