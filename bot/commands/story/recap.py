"""/recap."""

from contextlib import nullcontext
from typing import Literal

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Upload
from bot.cards.kit.card import control as control_id
from bot.cards.story import chapters
from bot.cards.story.chapters import NOW, Chapter, Mission
from bot.cards.story.previously import ENTRIES, previously_card
from bot.cards.story.recap import LongRecap
from bot.cards.story.recap import recap as tell_recap
from bot.commands.options import uploads
from bot.commands.options.names import named
from bot.commands.options.suggesting import as_themselves, matching
from bot.interaction.context import Context
from bot.interaction.jobs import job
from bot.interaction.routing.registry import Typed, control, slash, source
from bot.interaction.routing.router import revision
from bot.store.db.connections import Db, OpenReader
from bot.store.tables import recaps
from bot.store.tables.entries import JournalEntry
from engine import Refused, limits

_TOLD_AT_ONCE = 200  # Entries. A longer story waits its turn for a worker.
_NO_PLAY = "There is no play to tell of yet. Make a /move, and ask again."


async def _missions(db: Db, campaign: Campaign, first: int, last: int = NOW) -> list[Mission]:
    return chapters.missions_in(
        campaign, await recaps.mission_records(db, campaign, first, last), first, last
    )


async def _every_chapter(db: Db, campaign: Campaign) -> dict[str, Chapter]:
    return chapters.by_title(await _missions(db, campaign, 1), await recaps.sittings(db, campaign, 1))


async def _latest_chapter(db: Db, campaign: Campaign, span: str | None) -> Chapter:
    """What /recap tells: with no `span`, the missions that reach into the last sitting, or else that."""
    since = max(1, campaign.revision - limits.RECAP_ENTRIES)
    missions = await _missions(db, campaign, since)
    if span == "mission":
        if not missions:
            word = campaign.game.words.mission
            raise Refused(f"There is no {word} to tell of yet. /mission start begins one.")
        return Chapter(missions[-1].first, NOW, missions[-1:])
    sitting = chapters.chapter(max(await recaps.sittings(db, campaign, since), default=1), NOW, missions)
    return sitting._replace(first=sitting.missions[0].first) if sitting.missions and not span else sitting


async def _entries(
    reading: OpenReader, campaign: Campaign, chapter: Chapter, most: int
) -> list[JournalEntry]:
    """A chapter's last `most` entries, oldest first."""
    latest = recaps.latest_first(reading, campaign, chapter.first, chapter.last, most)
    return [entry async for entry in latest][::-1]


async def _suggest(context: Context, typed: str) -> list[tuple[str, str]]:
    async with context.reading() as (db, campaign):
        titles = await _every_chapter(db, campaign.seen_by(context.table))
    return matching(typed, as_themselves(titles))


@slash(mission=_suggest)
async def recap(
    context: Context,
    mission: Typed = "",
    span: Literal["mission", "sitting"] | None = None,
    share: bool = False,
) -> None:
    """Where were we? One card, and the whole story as a file

    Args:
        mission: Any earlier mission, session or sitting. Leave it out for the latest
        span: How far back: the mission, unless play has since moved on
        share: Show it to the whole table
    """
    campaign = (await context.campaign()).seen_by(context.table)  # It is made to be passed on.
    if span == "mission" and not campaign.game.has("missions"):
        raise Refused(f"{campaign.game.name} has only sittings to tell. Leave out “span”.")
    if mission and span:
        raise Refused("Give either “mission” or “span”: each says what to tell.")
    reading = context.services.database.reading
    async with reading() as db:
        if mission:
            every = await _every_chapter(db, campaign)
            what = f"{campaign.game.words.mission} or sitting"
            chapter = every[named(mission, {title: title for title in every}, what, _NO_PLAY)]
        else:
            chapter = await _latest_chapter(db, campaign, span)
    entries = await _entries(reading, campaign, chapter, _TOLD_AT_ONCE + 1)
    if not entries:
        raise Refused(_NO_PLAY)
    short = len(entries) <= _TOLD_AT_ONCE
    text = tell_recap(campaign, chapter, entries) if short else await _by_a_worker(context, campaign, chapter)
    card = replace(
        previously_card(campaign, chapter, entries),
        upload=Upload(uploads.file_name(campaign.name, "-recap.md"), text.encode()),
    )
    if share:
        await context.reply.public(card)
        return
    post = Button(
        "Post the card", control_id(campaign.id, "previously", f"{chapter.first}-{chapter.last}"), "primary"
    )
    await context.reply.private(
        replace(card, rows=[[post]], footer="It holds only what everyone here may see.")
    )


async def _by_a_worker(context: Context, campaign: Campaign, chapter: Chapter) -> str:
    """A recap written by a worker. Entries go to it in parts, as pickling them all would stall play."""
    async with job(context) as (worker, _):
        story, part = await worker.keep(LongRecap, campaign, chapter), []
        reading = context.services.database.reading
        async for entry in recaps.latest_first(reading, campaign, chapter.first, chapter.last):
            part.append(entry)
            if len(part) == _TOLD_AT_ONCE:
                await story.call(LongRecap.add, part)
                part = []
        await story.call(LongRecap.add, part)
        return await story.call(LongRecap.text)


@source("previously")
async def previously_again(context: Context, db: Db, campaign: Campaign, span: str) -> Card:
    """The "Previously" card again. `span` is two revisions, or on a button from 1.0, the option's value."""
    campaign = campaign.seen_by(context.table)
    if span in ("", "mission", "sitting"):
        chapter = await _latest_chapter(db, campaign, span)
    else:
        first, last = map(revision, span.partition("-")[::2])
        missions = await _missions(db, campaign, max(1, first - limits.RECAP_ENTRIES), last)
        chapter = chapters.chapter(first, last, missions)
    return previously_card(
        campaign, chapter, await _entries(lambda: nullcontext(db), campaign, chapter, ENTRIES)
    )


@control("previously")
async def post(context: Context, span: str) -> None:
    async with context.reading() as (db, campaign):
        card = await previously_again(context, db, campaign, span)
    await context.reply.public(card)
