"""The controls on a move's card."""

from bot.cards import items
from bot.cards.kit.card import Card
from bot.cards.phrases.narrator import Narrator
from bot.cards.questions import ASK_PRIVATELY, FROM_SELECT
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import control
from bot.store import journal
from engine import actions, limits
from engine.events import Closed, Opened
from engine.refusals import Stale


async def _press(context: Context, deed: actions.Press) -> None:
    # Only a message that bears this item's controls is its card, and may be drawn over.
    card = deed.item if any(f":{deed.item}:" in custom_id for custom_id in context.controls) else ""
    try:
        await play(context, deed, card=card)
    except Stale:
        if card:
            # The card may be behind because an edit was lost, so show it as it is now.
            async with context.services.order.hold(context.wanted or 0, [deed.item]):
                await context.reply.update(await _as_it_is(context, deed.item))
        raise


async def _as_it_is(context: Context, key: str) -> Card:
    async with context.reading() as (db, campaign):
        if item := campaign.state.item(key):
            return items.open_card(campaign, item)
        recent = await journal.page(db, campaign.id, None, campaign.revision, 2 * limits.UNDO_STEPS)
    for record in recent:
        for event in reversed(record.entry.events):
            if isinstance(event, Closed) and event.item.id == key and not record.undone:
                return items.closed_card(campaign, record, event)
            if isinstance(event, Opened) and event.item.id == key and record.undone:
                return items.undone_card(Narrator(campaign.game, record.entry.names), event.item)
    return Card(body=["This is over. `/log` tells how it ended."], colour=items.GREY)


@control("answer")
async def answer(context: Context, item: str, token: str, picks: str) -> None:
    keys = context.values if picks == FROM_SELECT else [key for key in picks.split(",") if key]
    await _press(
        context, actions.Answer(None if picks == ASK_PRIVATELY else tuple(keys), item=item, token=token)
    )


@control("spend")
async def spend(context: Context, item: str, token: str, by: int) -> None:
    await _press(context, actions.SpendHook(by, item=item, token=token))


@control("stand")
async def stand(context: Context, item: str, token: str, span: str) -> None:
    await _press(context, actions.LetStand(span == "scene", item=item, token=token))


@control("settle")
async def settle(context: Context, item: str, token: str) -> None:
    await _press(context, actions.Settle(item=item, token=token))


@control("wave")
async def wave_off(context: Context, item: str, token: str) -> None:
    await _press(context, actions.WaveOff(item=item, token=token))


@control("withdraw")
async def withdraw(context: Context, item: str, token: str) -> None:
    await _press(context, actions.Withdraw(item=item, token=token))
