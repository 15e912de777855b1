"""/recap."""

from contextlib import nullcontext
from typing import Literal

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Upload
from bot.cards.kit.card import control as control_id
from bot.cards.story.previously import ENTRIES, previously_card
from bot.cards.story.recap import LongRecap
from bot.cards.story.recap import recap as tell_recap
from bot.commands.options import uploads
from bot.interaction.context import Context
from bot.interaction.jobs import job
from bot.interaction.registry import control, slash, source
from bot.interaction.router import UnknownControl
from bot.store.db.connections import Db
from bot.store.tables.recaps import last_span, latest_first
from engine import Refused

_TOLD_AT_ONCE = 200  # Entries. A longer story waits its turn for a worker.


@slash()
async def recap(
    context: Context, span: Literal["mission", "sitting"] | None = None, share: bool = False
) -> None:
    """Where were we? One card, and the whole story as a file

    Args:
        span: How far back: the mission, unless play has since moved on
        share: Show it to the whole table
    """
    campaign = (await context.campaign()).seen_by(context.table)  # It is made to be passed on.
    if span == "mission" and not campaign.game.has("missions"):
        raise Refused(f"{campaign.game.name} has only sittings to tell. Leave out “span”.")
    reading = context.services.database.reading
    entries = await last_span(reading, campaign, span, _TOLD_AT_ONCE + 1)
    short = len(entries) <= _TOLD_AT_ONCE
    text = tell_recap(campaign, entries) if short else await _told_by_a_worker(context, campaign, span)
    card = replace(
        previously_card(campaign, entries),
        upload=Upload(uploads.file_name(campaign.name, "-recap.md"), text.encode()),
    )
    if share:
        await context.reply.public(card)
        return
    post = Button("Post the card", control_id(campaign.id, "previously", span or ""), "primary")
    await context.reply.private(
        replace(card, rows=[[post]], footer="It holds only what everyone here may see.")
    )


async def _told_by_a_worker(context: Context, campaign: Campaign, span: str | None) -> str:
    """Handed over in parts: pickling it whole would hold up every table."""
    async with job(context) as (worker, _):
        story, part = await worker.keep(LongRecap, campaign), []
        async for entry in latest_first(context.services.database.reading, campaign, span):
            part.append(entry)
            if len(part) == _TOLD_AT_ONCE:
                await story.call(LongRecap.add, part)
                part = []
        await story.call(LongRecap.add, part)
        return await story.call(LongRecap.text)


@source("previously")
async def previously_again(context: Context, db: Db, campaign: Campaign, span: str) -> Card:
    if span not in ("", "mission", "sitting"):
        raise UnknownControl
    campaign = campaign.seen_by(context.table)
    return previously_card(
        campaign, await last_span(lambda: nullcontext(db), campaign, span or None, ENTRIES)
    )


@control("previously")
async def post(context: Context, span: str) -> None:
    async with context.reading() as (db, campaign):
        card = await previously_again(context, db, campaign, span)
    await context.reply.public(card)
