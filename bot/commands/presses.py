"""The controls on a move's card."""

from bot.cards import items
from bot.cards.card import Card
from bot.cards.narrator import Narrator
from bot.cards.questions import ASK_PRIVATELY, FROM_SELECT
from bot.commands.registry import control
from bot.road import play
from bot.store import journal
from bot.visit import Visit
from engine import actions, limits
from engine.events import Closed, Opened
from engine.refusals import Stale


async def _press(visit: Visit, deed: actions.Press) -> None:
    # Only a message that bears this item's controls is its card, and may be drawn over.
    if any(f":{deed.item}:" in custom_id for custom_id in visit.controls):
        visit.card = deed.item
    try:
        await play(visit, deed)
    except Stale:
        if visit.card:
            # The card may be behind because an edit was lost, so show it as it is now.
            async with visit.services.order.hold(visit.wanted or 0, [deed.item]):
                await visit.reply.update(await _as_it_is(visit, deed.item))
        raise


async def _as_it_is(visit: Visit, key: str) -> Card:
    async with visit.reading() as (db, campaign):
        if item := campaign.state.item(key):
            return items.open_card(campaign, item)
        recent = await journal.page(db, campaign.id, None, campaign.revision, 2 * limits.UNDO_STEPS)
    for line in recent:
        for event in reversed(line.entry.events):
            if isinstance(event, Closed) and event.item.id == key and not line.undone:
                return items.closed_card(campaign, line, event)
            if isinstance(event, Opened) and event.item.id == key and line.undone:
                return items.undone_card(Narrator(campaign.game, line.entry.names), event.item)
    return Card(body=["This is over. `/log` tells how it ended."], colour=items.GREY)


@control("answer")
async def answer(visit: Visit, item: str, token: str, picks: str) -> None:
    keys = visit.values if picks == FROM_SELECT else [key for key in picks.split(",") if key]
    await _press(
        visit, actions.Answer(None if picks == ASK_PRIVATELY else tuple(keys), item=item, token=token)
    )


@control("spend")
async def spend(visit: Visit, item: str, token: str, by: int) -> None:
    await _press(visit, actions.SpendHook(by, item=item, token=token))


@control("stand")
async def stand(visit: Visit, item: str, token: str, span: str) -> None:
    await _press(visit, actions.LetStand(span == "scene", item=item, token=token))


@control("settle")
async def settle(visit: Visit, item: str, token: str) -> None:
    await _press(visit, actions.Settle(item=item, token=token))


@control("wave")
async def wave_off(visit: Visit, item: str, token: str) -> None:
    await _press(visit, actions.WaveOff(item=item, token=token))


@control("withdraw")
async def withdraw(visit: Visit, item: str, token: str) -> None:
    await _press(visit, actions.Withdraw(item=item, token=token))
