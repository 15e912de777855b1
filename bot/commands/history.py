"""/log and /recap."""

import asyncio
from dataclasses import replace
from typing import Literal

from bot.cards import history, items
from bot.cards.card import Card, Upload
from bot.cards.notices import say
from bot.cards.recap import recap as tell_recap
from bot.commands import suggest, uploads
from bot.commands.naming import character_named
from bot.commands.registry import Typed, control, slash, source
from bot.commands.router import UnknownControl, revision
from bot.store import journal
from bot.store.campaign import Campaign
from bot.store.connections import Db
from bot.store.journal import Entry, Line
from bot.store.spans import last_span
from bot.visit import Visit
from engine import Refused
from engine.events import Closed

LOG_PAGE = 6


async def _log(visit: Visit, db: Db, campaign: Campaign, character: str, start: int) -> Card:
    reader = visit.actor(campaign)
    lines = await journal.page(db, campaign.id, reader, start, LOG_PAGE + 1, character=character)
    later = start < campaign.revision and await journal.page(
        db, campaign.id, reader, start + 1, 1, character=character, newer=True
    )
    return history.log_card(
        campaign, lines[:LOG_PAGE], character, older=len(lines) > LOG_PAGE, newer=bool(lines and later)
    )


@slash(character=suggest.anyone)
async def log(visit: Visit, character: Typed = "") -> None:
    """Who did what, why and when

    Args:
        character: Only what touched this character
    """
    async with visit.reading() as (db, campaign):
        key = character_named(visit, campaign, character).id if character else ""
        card = await _log(visit, db, campaign, key, campaign.revision)
    await visit.reply.private(card)


@control("log")
async def turn_log(visit: Visit, character: str, way: str, mark: int) -> None:
    start = revision(mark)
    async with visit.reading() as (db, campaign):
        if way == "after":
            newer = await journal.page(
                db, campaign.id, visit.actor(campaign), start + 1, LOG_PAGE, character=character, newer=True
            )
            start = newer[-1].revision if newer else start
        card = await _log(visit, db, campaign, character, start)
    await visit.look_up(card)


@source("log")
async def log_again(visit: Visit, db: Db, campaign: Campaign, place: str) -> Card:
    start, _, character = place.partition("/")
    return await _log(visit, db, campaign, character, revision(start))


async def visible_line(visit: Visit, db: Db, campaign: Campaign, word: str | int) -> Line:
    line = await journal.line(db, campaign.id, visit.actor(campaign), revision(word))
    if line is None:
        raise UnknownControl
    return line


@source("entry")
async def entry_again(visit: Visit, db: Db, campaign: Campaign, word: str) -> Card:
    return history.entry_card(campaign, await visible_line(visit, db, campaign, word))


@source("closed")
async def closed_again(visit: Visit, db: Db, campaign: Campaign, place: str) -> Card:
    word, _, key = place.partition("/")
    line = await visible_line(visit, db, campaign, word)
    for event in line.entry.events:
        if isinstance(event, Closed) and event.item.id == key:
            return items.closed_card(campaign, line, event)
    raise UnknownControl


@slash()
async def recap(visit: Visit, span: Literal["mission", "sitting"] | None = None) -> None:
    """The last mission or sitting as a story, in a Markdown file

    Args:
        span: Which of the two: the mission, unless play has since moved on
    """
    async with visit.reading() as (db, campaign):
        entries: list[Entry] = await last_span(db, campaign, span)
    if not entries:
        raise Refused(f"There is no {span or 'play'} to tell of yet. Make a /move, and ask again.")
    text = await asyncio.to_thread(tell_recap, campaign, entries)
    upload = Upload(uploads.file_name(campaign.name, "-recap.md"), text.encode())
    await visit.reply.private(
        replace(say("The story so far. It holds no secrets, so share it freely."), upload=upload)
    )
