"""An item's card as the store has it now, whether it is open, over or undone."""

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.phrases.narrator import Narrator
from bot.cards.play import items
from bot.interaction.context import Context
from bot.store.db.connections import Db
from bot.store.tables import endings, journal
from bot.store.tables.entries import Record, as_told
from engine import limits
from engine.model.events import Closed, Opened


async def card_of(context: Context, db: Db, campaign: Campaign, key: str) -> Card:
    seen = campaign.seen_by(context.viewer(campaign))
    if item := seen.state.item(key):
        return items.open_card(campaign, item)
    if finished := seen.state.finished(key):
        return items.finished_card(campaign, finished)
    if ending := await endings.of(db, seen, key):
        return ended_card(campaign, *ending)
    for record in await journal.page(db, seen, campaign.revision, 2 * limits.UNDO_STEPS):
        for event in reversed(record.entry.events):
            if isinstance(event, Closed) and event.item.id == key and not record.undone:
                return ended_card(campaign, record, event)
            if isinstance(event, Opened) and event.item.id == key and record.undone:
                return items.undone_card(Narrator(campaign.game, record.entry.names), event.item)
    return Card(body=["This is over. `/log` tells how it ended."], colour=items.GREY)


def ended_card(campaign: Campaign, record: Record, closed: Closed) -> Card:
    table = items.for_card(campaign, closed.item)
    return items.closed_card(table, as_told(table, record) or record, closed)
