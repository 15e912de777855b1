"""The public card on which a GM approves or declines a player's move."""

from contextlib import suppress

from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.setup.drafts import declined_card, overtaken_card, proposal_card, stuck_card, verdict_card
from bot.cards.sheets.board import link, moved_card, proposal_key
from bot.commands.homebrew import drafts
from bot.commands.homebrew.saving import changed
from bot.delivery import channels, letters, reach
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, source
from bot.interaction.routing.router import number
from bot.store.db.connections import Db
from bot.store.tables import cards, menus
from bot.store.tables.menus import Draft
from engine import Refused
from engine.reducer import GM_ONLY
from engine.rulebook.form import moves as form
from engine.rulebook.form.moves import Reading
from engine.rulebook.schema.rules import Game

_NO_PLACE = "I can't post where that move was proposed."


def _check_waiting(draft: Draft) -> None:
    if not draft.proposed:
        raise Refused("That move no longer waits for a GM: it is back with its writer.")


async def propose(context: Context, campaign: Campaign, key: int, reading: Reading) -> None:
    gms = await reach.may_ping(
        context.interaction.channel, campaign.settings, campaign.here(campaign.settings.gms)
    )
    card = proposal_card(campaign, key, reading, context.person, gms)
    if posted := await context.reply.public(card):
        await _remember(context, campaign, key, posted)


async def _remember(context: Context, campaign: Campaign, key: int, posted: Posted) -> None:
    async with context.transaction(incidental=True) as db:
        await cards.remember(db, campaign.id, {proposal_key(key): posted})


@control("proposal")
async def post_again(context: Context) -> None:
    """Post a proposal again where it was made: a verdict is as private as its place."""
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
        card = proposal_card(campaign, key, reading, writer, ())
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


def _now(game: Game, draft: Draft) -> dict[str, str]:
    """The boxes of the move that it rewrites, as that is now. Empty if there is none."""
    return form.filled(game, draft.rewriting) if draft.rewriting in game.homebrew else {}


@source("overtaken")
async def overtaken(_: Context, db: Db, campaign: Campaign, word: str) -> Card:
    writer, draft = await drafts.stored(db, campaign, number(word))
    _check_waiting(draft)
    now = _now(campaign.game, draft)
    return replace(overtaken_card(campaign, number(word), writer, draft.was, draft.typed, now), rows=())


@control("approve")
async def approve(context: Context, key: int) -> None:
    await approve_anyway(context, key, "", 0)


@control("approve-anyway")
async def approve_anyway(context: Context, key: int, how: str, seen: int) -> None:
    """Approve a proposal whose move has changed since. `seen` is the version that the GM was shown."""
    async with context.reading(gm=True) as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
    _check_waiting(draft)
    now = _now(campaign.game, draft)
    if draft.rewriting and (now != draft.was or not now) and seen != form.version(now):
        await context.reply.update(overtaken_card(campaign, key, writer, draft.was, draft.typed, now))
        return
    if how == "both" and (both := form.both_changes(draft.was, draft.typed, now)):
        draft = replace(
            draft, typed=both, literal=(*draft.literal, *form.said_in(campaign.game, draft.rewriting))
        )
    if draft.deed:
        draft = replace(draft, deed=replace(draft.deed, confirmed=True))
    before, saved = await drafts.commit(
        context, draft, await drafts.checked(context, campaign.game, draft), key
    )
    card = drafts.written_card(before, saved, draft)
    await context.reply.update(replace(card, content=f"Approved. {card.content}"))
    await _tell(context, campaign, writer, verdict_card(saved.reading.move.name, writer, approved=True))
    await changed(context, before, saved.revision)


async def _tell(context: Context, campaign: Campaign, writer: str, verdict: Card) -> None:
    """Give the verdict under the card, or by direct message to a writer who can't see that."""
    interaction = context.interaction
    if writer == context.person:
        return
    verdict = replace(verdict, ping=campaign.here(verdict.ping))
    here = await reach.may_ping(interaction.channel, campaign.settings, [writer])
    told = here and not context.on_private_message and await context.reply.public(verdict)
    if not told and campaign.takes_letters(writer):
        letter = letters.Letter(writer, "", verdict)
        await letters.deliver(interaction.client, interaction.guild, campaign.id, letter)


@control("decline")
async def decline(context: Context, key: int) -> None:
    async with context.writing() as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
        if writer != context.person and not context.is_gm(campaign.settings):
            raise Refused(GM_ONLY)
        _check_waiting(draft)
        await menus.keep_draft(db, campaign.id, writer, key, replace(draft, proposed=False))
    await context.reply.update(declined_card(campaign, key, draft.name, writer, context.person))
    await _tell(context, campaign, writer, verdict_card(draft.name, writer, approved=False))
