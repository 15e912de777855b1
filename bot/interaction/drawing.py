"""Drawing from a campaign's tables. A draw is no action: it has no line in the log and no step of undo."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.play.story import prompts_card
from bot.interaction.context import Context
from bot.store.db.connections import Db
from bot.store.tables import campaigns, lines, secrets
from engine.model.open_items import Move
from engine.queries import Drawer, ideas


@asynccontextmanager
async def drawing(context: Context) -> AsyncIterator[tuple[Db, Campaign, Drawer]]:
    """A drawer that knows only what this person may. What it draws is remembered, so as not to repeat."""
    async with context.writing(incidental=True) as (db, campaign):
        seen, before = campaign.seen_by(context.viewer(campaign)), campaign.state.drawn
        kept = await secrets.of(db, campaign.id) if seen.viewer.gm else {}
        drawer = Drawer(
            seen.game, seen.state, context.services.dice, await lines.of(db, campaign.id), before, kept
        )
        yield db, seen, drawer
        if drawer.memory != before:
            await campaigns.update(db, replace(campaign, state=replace(campaign.state, drawn=drawer.memory)))


async def ideas_for(context: Context, move: Move) -> Card:
    """The card of a GM's prompts for a finished move, freshly drawn."""
    async with drawing(context) as (_, campaign, drawer):
        roller, target = (key if key in campaign.state.names else None for key in (move.roller, move.target))
        drawn = ideas(drawer, move.rule, move.band or "", roller, target or move.stranger or None)
    return prompts_card(campaign, move, [idea.text for idea in drawn])
