"""The controls on a move's card."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.card import control as control_id
from bot.cards.play.questions import ASK_PRIVATELY, FROM_SELECT
from bot.cards.setup import forms
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, source
from bot.interaction.routing.router import number
from bot.interaction.telling.current import card_of
from bot.store.db.connections import Db
from engine import actions
from engine.queries import WRITTEN, expired, question, speaks_for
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


@source("told")
async def told_again(context: Context, db: Db, campaign: Campaign, key: str) -> Card:
    return await card_of(context, db, campaign, key)


async def _as_it_is(context: Context, key: str) -> Card:
    async with context.services.database.reading() as db:
        campaign = await context.load(db)
        return await card_of(
            context, db, replace(campaign, state=expired(campaign.state, int(context.services.clock()))), key
        )


@control("answer")
async def answer(context: Context, item: str, token: str, picks: str) -> None:
    keys = context.values if picks == FROM_SELECT else [key for key in picks.split(",") if key]
    if keys and keys[0] in WRITTEN:
        await _ask_for_words(context, item, token, keys[0])
        return
    await _press(
        context, actions.Answer(None if picks == ASK_PRIVATELY else tuple(keys), item=item, token=token)
    )


async def _ask_for_words(context: Context, key: str, token: str, pick: str) -> None:
    campaign = await context.campaign()
    item = campaign.state.item(key)
    asked = question(campaign.game, campaign.state, item) if item and item.token == token else None
    if asked is None:
        raise Stale(still_open=item is not None)
    who, actor = asked.who[0] if asked.who else None, context.actor(campaign)
    if not actor.gm and not (who and speaks_for(actor, campaign.state.character(who))):
        await _press(context, actions.Answer((pick,), item=key, token=token))  # Its refusal says whose it is.
        return
    form_id = control_id(campaign.id, "answered", key, token, pick)
    await context.reply.form(
        forms.stranger_form(form_id)
        if pick == "else"
        else forms.answer_form(form_id, "" if "{" in asked.prompt else asked.prompt)
    )


@control("answered")
async def answered(context: Context, item: str, token: str, pick: str) -> None:
    (text,) = await context.boxes("name")
    await _press(context, actions.Answer((pick,), text, item=item, token=token))


@control("spend")
async def spend(context: Context, item: str, token: str, by: int) -> None:
    await _press(context, actions.SpendHook(by, item=item, token=token))


@control("claim")
async def claim(context: Context, item: str, token: str, offer: str) -> None:
    chosen = number("".join(context.values) if offer == FROM_SELECT else offer, 100)
    await _press(context, actions.Claim(chosen, item=item, token=token))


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
