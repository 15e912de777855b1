"""/log, and the further pages of what it tells."""

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.story import history
from bot.commands.options import autocomplete
from bot.commands.options.names import character_named
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl, revision
from bot.interaction.telling.current import ended_card
from bot.store.db.connections import Db
from bot.store.tables import endings, journal
from bot.store.tables.entries import Record
from engine.model.events import Closed

LOG_PAGE = 6


async def _log(context: Context, db: Db, campaign: Campaign, character: str, start: int) -> Card:
    if character and character not in campaign.state.names:
        raise UnknownControl
    records = await journal.page(db, campaign, start, LOG_PAGE + 1, character=character)
    later = start < campaign.revision and await journal.page(
        db, campaign, start + 1, 1, character=character, newer=True
    )
    return history.log_card(
        campaign, records[:LOG_PAGE], character, older=len(records) > LOG_PAGE, newer=bool(records and later)
    )


@slash(character=autocomplete.anyone)
async def log(context: Context, character: Typed = "") -> None:
    """Who did what, why and when

    Args:
        character: Only what touched this character
    """
    async with context.reading() as (db, campaign):
        key = character_named(context, campaign, character).id if character else ""
        card = await _log(context, db, campaign, key, campaign.revision)
    await context.reply.private(card)


@control("log")
async def turn_log(context: Context, character: str, way: str, mark: int) -> None:
    start = revision(mark)
    async with context.reading() as (db, campaign):
        if way == "after":
            newer = await journal.page(db, campaign, start + 1, LOG_PAGE, character=character, newer=True)
            start = newer[-1].revision if newer else start
        card = await _log(context, db, campaign, character, start)
    await context.look_up(card)


@source("log")
async def log_again(context: Context, db: Db, campaign: Campaign, place: str) -> Card:
    start, _, character = place.partition("/")
    return await _log(context, db, campaign, character, revision(start))


async def visible_record(context: Context, db: Db, campaign: Campaign, word: str | int) -> Record:
    record = await journal.record(db, campaign, revision(word))
    if record is None:
        raise UnknownControl
    return record


@source("entry")
async def entry_again(context: Context, db: Db, campaign: Campaign, word: str) -> Card:
    return history.entry_card(campaign, await visible_record(context, db, campaign, word))


@source("closed")
async def closed_again(context: Context, db: Db, campaign: Campaign, place: str) -> Card:
    word, _, key = place.partition("/")
    record = await visible_record(context, db, campaign, word)
    for event in record.entry.events:
        if isinstance(event, Closed) and event.item.id == key:
            return ended_card(campaign, *(await endings.of(db, campaign, key) or (record, event)))
    raise UnknownControl
