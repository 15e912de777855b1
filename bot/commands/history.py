"""/log, /recap, /undo, and revealing a secret roll."""

import asyncio
from dataclasses import replace
from typing import Literal

from bot import road
from bot.cards import history, items
from bot.cards.card import Button, Card, Upload
from bot.cards.card import control as control_id
from bot.cards.notices import say
from bot.cards.recap import recap as tell_recap
from bot.commands import suggest, uploads
from bot.commands.naming import character_named
from bot.commands.registry import Typed, UnknownControl, control, revision, slash, source
from bot.store import journal
from bot.store.campaign import Campaign
from bot.store.database import Db
from bot.store.journal import Entry, Line
from bot.store.spans import last_span
from bot.visit import Visit
from engine import Refused
from engine.events import Closed, Revealed
from engine.undo import check_may_undo

LOG_PAGE = 8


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
    await (visit.reply.update(card) if visit.on_private_message else visit.reply.private(card))


@source("log")
async def log_again(visit: Visit, db: Db, campaign: Campaign, place: str) -> Card:
    start, _, character = place.partition("/")
    return await _log(visit, db, campaign, character, revision(start))


async def _line(visit: Visit, db: Db, campaign: Campaign, word: str | int) -> Line:
    line = await journal.line(db, campaign.id, visit.actor(campaign), revision(word))
    if line is None:
        raise UnknownControl
    return line


@source("entry")
async def entry_again(visit: Visit, db: Db, campaign: Campaign, word: str) -> Card:
    return history.entry_card(campaign, await _line(visit, db, campaign, word))


@source("closed")
async def closed_again(visit: Visit, db: Db, campaign: Campaign, place: str) -> Card:
    word, _, key = place.partition("/")
    line = await _line(visit, db, campaign, word)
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


@slash()
async def undo(visit: Visit) -> None:
    """Take back the campaign's latest change. It shows you first"""
    async with visit.reading() as (db, campaign):
        _, line = await road.latest_change(db, visit, campaign)
    card = history.entry_card(campaign, line, "The latest change", [history.stamp(campaign, line)])
    try:
        check_may_undo(visit.actor(campaign), line.entry.actor, line.entry.events)
    except Refused as refusal:
        card = replace(card, content=say(str(refusal)).content)
    else:
        card = replace(
            card, rows=[[Button("Undo", control_id(campaign.id, "undo", line.revision), "danger")]]
        )
    await visit.reply.private(replace(card, fields=()))


@control("undo")
async def undone(visit: Visit, mark: int) -> None:
    visit.menu = visit.interaction.id if visit.on_private_message else None
    await road.take_back(visit, mark)


@control("reveal")
async def reveal(visit: Visit, mark: int) -> None:
    visit.menu = visit.message.message  # One press of this message counts.
    async with visit.writing() as (db, campaign):
        entry = (await _line(visit, db, campaign, mark)).entry
        if not entry.secret or not any(isinstance(event, Closed) for event in entry.events):
            raise UnknownControl
        campaign, line = await road.record(
            db, visit, campaign, campaign.state, (Revealed(), *entry.events), "reveal"
        )
    if visit.on_private_message:
        await visit.reply.update(say("Revealed."))
    card = items.roll_card(campaign, line)
    await visit.reply.public(replace(card, content=f"A secret roll from <t:{entry.at}:f>, revealed."))
