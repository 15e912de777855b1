"""The public card on which a GM approves or declines a player's move."""

from contextlib import suppress

from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.setup.drafts import declined_card, proposal_card, stuck_card
from bot.cards.sheets.board import link, moved_card, proposal_key
from bot.commands.homebrew import drafts
from bot.commands.homebrew.saving import changed
from bot.delivery import channels, reach
from bot.interaction.context import Context
from bot.interaction.registry import control
from bot.interaction.router import number
from bot.store.tables import cards, menus
from bot.store.tables.menus import Draft
from engine import Refused
from engine.reducer import GM_ONLY
from engine.rulebook.form.moves import Reading

_NO_PLACE = "I can't post where that move was proposed."


def _check_waiting(draft: Draft) -> None:
    if not draft.proposed:
        raise Refused("That move no longer waits for a GM: it is back with its writer.")


async def propose(context: Context, campaign: Campaign, key: int, reading: Reading) -> None:
    gms = await reach.may_ping(context.interaction.channel, campaign.settings, campaign.settings.gms)
    card = proposal_card(campaign, key, reading.key, reading.move, context.person, gms)
    if posted := await context.reply.public(card):
        await _remember(context, campaign, key, posted)


async def _remember(context: Context, campaign: Campaign, key: int, posted: Posted) -> None:
    async with context.transaction(menus_only=True) as db:
        await cards.remember(db, campaign.id, {proposal_key(key): posted})


@control("proposal")
async def post_again(context: Context) -> None:
    """Only where it was proposed, as a verdict is as private as the place that it is given in."""
    key, client = number("".join(context.values)), context.interaction.client
    async with context.reading() as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
        old = (await cards.find(db, campaign.id, [proposal_key(key)])).get(proposal_key(key))
    if writer != context.person and not context.is_gm(campaign.settings):
        raise Refused(GM_ONLY)
    _check_waiting(draft)
    try:
        reading = drafts.understood(campaign.game, draft)
        if old is None:
            raise Refused(_NO_PLACE)
        card = proposal_card(campaign, key, reading.key, reading.move, writer, ())
        new = await channels.post(client, old.channel, card)
    except (Refused, *channels.FAILURES) as error:
        await context.reply.private(
            stuck_card(campaign, key, str(error) if isinstance(error, Refused) else _NO_PLACE)
        )
        return
    await _remember(context, campaign, key, new)
    with suppress(*channels.FAILURES):
        await channels.edit(client, old, moved_card(campaign, new))
    await context.look_up(Card(content=f"It is [posted again]({link(campaign, new)})."))


@control("approve")
async def approve(context: Context, key: int) -> None:
    async with context.reading(gm=True) as (db, campaign):
        _, draft = await drafts.stored(db, campaign, key)
    _check_waiting(draft)
    if draft.deed:
        draft = replace(draft, deed=replace(draft.deed, confirmed=True))
    before, saved = await drafts.commit(
        context, draft, await drafts.checked(context, campaign.game, draft), key
    )
    card = drafts.written_card(before, saved, draft)
    await context.reply.update(replace(card, content=f"Approved. {card.content}"))
    await changed(context, before, saved.revision)


@control("decline")
async def decline(context: Context, key: int) -> None:
    async with context.writing() as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
        if writer != context.person and not context.is_gm(campaign.settings):
            raise Refused(GM_ONLY)
        _check_waiting(draft)
        await menus.keep_draft(db, campaign.id, writer, key, replace(draft, proposed=False))
    await context.reply.update(declined_card(campaign, key, draft.name, writer, context.person))
