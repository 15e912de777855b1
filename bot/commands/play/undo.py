"""/undo."""

from msgspec.structs import replace

from bot.cards.kit.card import Button
from bot.cards.kit.card import control as control_id
from bot.cards.story import history
from bot.cards.story.notices import say
from bot.interaction import actions
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, slash
from bot.store.tables.entries import as_told
from engine import Refused
from engine.undo import check_may_undo


@slash()
async def undo(context: Context) -> None:
    """Take back the campaign's latest change. It shows you first"""
    async with context.reading() as (db, campaign):
        _, whole = await actions.latest_change(db, context, campaign)
    record = as_told(campaign, whole)
    if record is None:
        raise Refused("The latest change isn't yours to undo. Ask a GM.")
    card = history.entry_card(campaign, record, "The latest change", [history.stamp(campaign, record)])
    try:
        check_may_undo(context.actor(campaign), whole.entry.actor, whole.entry.events)
    except Refused as refusal:
        card = replace(card, content=say(str(refusal)).content)
    else:
        card = replace(
            card, rows=[[Button("Undo", control_id(campaign.id, "undo", record.revision), "danger")]]
        )
    await context.look_up(replace(card, fields=()))


control("latest")(undo)


@control("undo")
async def undone(context: Context, mark: int) -> None:
    await actions.take_back(context, mark)
