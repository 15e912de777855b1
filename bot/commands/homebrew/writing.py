"""/homebrew add: the form, and the private preview that follows it."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.card import control as control_id
from bot.cards.setup import forms
from bot.cards.setup.drafts import proposal_card, refused_card
from bot.commands.homebrew import approval, drafts
from bot.commands.homebrew.library import homebrew_group
from bot.commands.homebrew.saving import changed
from bot.commands.options import autocomplete
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl, number
from bot.store.db.connections import Db
from bot.store.tables import menus
from bot.store.tables.menus import Draft
from engine import Refused, actions
from engine.queries import knows
from engine.reducer import GM_ONLY
from engine.refusals import NotInThisGame
from engine.rulebook.form import moves as form
from engine.rulebook.form.moves import BOX_TEXT, Reading
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Library
from engine.rulebook.schema.steps import Say
from engine.text import listed, safe, same

_UNWRITTEN = "a new move"  # No move's key has a space.


@slash(homebrew_group, name=autocomplete.own_moves)
async def add(context: Context, name: Typed = "", villain: bool | None = None) -> None:
    """Write a move in a form: any as a GM, or your own starting ones as a player

    Args:
        name: A move to rewrite, or the name of a new one
        villain: For GMs: make it a move for villains only
    """
    campaign = await context.campaign()
    game = campaign.game
    key, *others = same(name, names(game.homebrew)) or [""]
    if others:
        spellings = listed((game.homebrew[each].name for each in (key, *others)), "or")
        raise Refused(f"That could be {spellings}. Type the one that you mean, with its accents.")
    old = game.homebrew.get(key)
    draft = _begun(context, campaign, key, bool(old and old.villain) if villain is None else villain)
    drafts.check_fits(game, key)
    if draft.deed:  # Nobody should fill the form in vain.
        library = Library({**game.homebrew, _UNWRITTEN: MoveRule(_UNWRITTEN)}, game.parts)
        drafts.rehearse(context, campaign, library, draft.deed, _UNWRITTEN)
    words = ("rebrewed", int(draft.villain), key) if old else ("brewed", int(draft.villain))
    typed = form.filled(game, key) if old else {"name": name}
    await context.reply.form(forms.move_form(game, control_id(campaign.id, *words), typed))


def _begun(context: Context, campaign: Campaign, rewriting: str, villain: bool) -> Draft:
    """An empty draft, if this person may write it."""
    game, old = campaign.game, campaign.game.homebrew.get(rewriting)
    draft = Draft({}, villain=villain)
    if old:
        said, was = form.said_in(game, rewriting), form.filled(game, rewriting)
        draft = replace(draft, rewriting=rewriting, literal=said, was=was)
    if context.is_gm(campaign.settings):
        if villain and not game.villain:
            raise NotInThisGame(game.name, "villains")
        return draft
    own = context.character(campaign)
    if own is None or villain or (old and not knows(own, rewriting)):
        raise Refused(f"{GM_ONLY} A player writes moves only for their own {game.words.character}.")
    return draft if old else replace(draft, deed=actions.Learn("", character=own.id))


@control("brewed")
async def brewed(context: Context, villain: int) -> None:
    await rebrewed(context, villain, "")


@control("rebrewed")
async def rebrewed(context: Context, villain: int, key: str) -> None:
    campaign = await context.campaign()
    await sent(context, campaign, _begun(context, campaign, key, bool(villain)), context.interaction.id)


async def _with_typed(context: Context, draft: Draft) -> Draft:
    return replace(draft, typed={box: safe(text)[:BOX_TEXT] for box, text in (await context.form()).items()})


async def sent(context: Context, campaign: Campaign, begun: Draft, once: int) -> None:
    """Take the form's first submission: save plain text at once, and preview anything else."""
    draft = await _with_typed(context, begun)
    try:
        ready = await drafts.rehearsed(context, campaign, draft)
    except Refused as refusal:
        key = await _keep(context, draft)
        await context.reply.private(refused_card(campaign, key, str(refusal)))
        return
    if _is_plain(context, campaign, draft, ready.reading):
        await _save(context, draft, ready, once)
    else:
        await context.look_up(
            drafts.preview(context, campaign, await _keep(context, draft), draft, ready.reading)
        )


def _is_plain(context: Context, campaign: Campaign, draft: Draft, reading: Reading) -> bool:
    return all(isinstance(step, Say) for step in reading.move.every_step()) and not (
        reading.doubts
        or reading.is_printed
        or reading.library.parts.tracks
        or drafts.clashes(campaign.game, draft, reading)
        or drafts.held_as_text(campaign.game, draft, reading)
        or drafts.needs_approval(context, campaign, draft, reading)
    )


async def _keep(context: Context, draft: Draft, instead_of: int | None = None) -> int:
    """Store a draft under a new key, and return that, so a control acts only on the version it showed."""
    async with context.writing(incidental=True) as (db, campaign):
        if instead_of:
            await drafts.stored(db, campaign, instead_of)
            await menus.drop_draft(db, campaign.id, instead_of)
        await menus.keep_draft(db, campaign.id, context.person, context.interaction.id, draft)
    return context.interaction.id


async def _save(
    context: Context, draft: Draft, ready: drafts.Checked, once: int, *, replacing: bool = False
) -> None:
    before, saved = await drafts.commit(context, draft, ready, once, replacing=replacing)
    if context.on_private_message and not draft.deed:
        await context.reply.dismiss()
    await context.reply.public(drafts.written_card(before, saved, draft))
    await changed(context, before, saved.revision)


async def _own(context: Context, key: int) -> tuple[Campaign, Draft]:
    async with context.reading() as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
    if writer != context.person or draft.proposed:
        raise Refused("Only its writer can change that move, and not while it waits for a GM.")
    return campaign, draft


async def _show_again(context: Context, campaign: Campaign, draft: Draft, instead_of: int) -> None:
    key = await _keep(context, draft, instead_of)
    try:
        ready = await drafts.rehearsed(context, campaign, draft)
        card = drafts.preview(context, campaign, key, draft, ready.reading)
    except Refused as refusal:
        card = refused_card(campaign, key, str(refusal))
    if not context.on_private_message:
        await context.reply.update(Card(content="That move went back to its writer."))
    await context.look_up(card)


@control("redraft")
async def back_to_the_form(context: Context, key: int) -> None:
    campaign, draft = await _own(context, key)
    await context.reply.form(
        forms.move_form(campaign.game, control_id(campaign.id, "redrafted", key), draft.typed)
    )


@control("redrafted")
async def redrafted(context: Context, key: int) -> None:
    campaign, draft = await _own(context, key)
    await _show_again(context, campaign, await _with_typed(context, draft), key)


@control("doubt")
async def doubt_answered(context: Context, key: int, answer: str) -> None:
    campaign, draft = await _own(context, key)
    doubt = next(iter(drafts.understood(campaign.game, draft).doubts), None)
    if answer == "all":
        draft = replace(draft, literal=())
    elif doubt and answer == "text":
        draft = replace(draft, literal=(*draft.literal, doubt.typed))
    elif doubt and (meant := {str(n): text for n, text in enumerate(doubt.meant.values())}.get(answer)):
        draft = replace(draft, typed=form.corrected(draft.typed, doubt, meant))
    elif answer == "meant":  # From a card that is older than its question, which is now shown.
        pass
    else:
        raise UnknownControl
    await _show_again(context, campaign, draft, key)


@control("save")
async def save(context: Context, key: int, replacing: int) -> None:
    campaign, draft = await _own(context, key)
    ready = await drafts.rehearsed(context, campaign, draft)
    reading = ready.reading
    if drafts.clashes(campaign.game, draft, reading) and not replacing:
        await _show_again(context, campaign, draft, key)
    elif drafts.needs_approval(context, campaign, draft, reading):
        key = await _keep(context, replace(draft, proposed=True), key)
        await context.reply.dismiss()
        await approval.propose(context, campaign, key, reading)
    else:
        await _save(context, draft, ready, key, replacing=bool(replacing))


@source("draft")
async def draft_again(context: Context, db: Db, campaign: Campaign, word: str) -> Card:
    key = number(word)
    writer, draft = await drafts.stored(db, campaign, key)
    if not draft.proposed and writer != context.person:
        raise UnknownControl
    reading = drafts.understood(campaign.game, draft)
    if draft.proposed:
        return replace(proposal_card(campaign, key, reading, writer, ()), rows=())
    return drafts.preview(context, campaign, key, draft, reading)
