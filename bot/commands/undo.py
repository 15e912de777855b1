"""/undo."""

from dataclasses import replace

from bot import road
from bot.cards import history
from bot.cards.card import Button
from bot.cards.card import control as control_id
from bot.cards.notices import say
from bot.commands.registry import control, slash
from bot.visit import Visit
from engine import Refused
from engine.undo import check_may_undo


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
