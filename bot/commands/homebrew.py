"""/homebrew: the table's own moves."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

import discord
from msgspec import structs

from bot.campaign import Campaign
from bot.cards import forms, rules
from bot.cards.homebrew import homebrew_card
from bot.cards.kit.card import Card, Upload
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import bold, prose
from bot.cards.notices import say
from bot.commands.options import autocomplete, uploads
from bot.commands.options.names import named
from bot.delivery.messages import typed_in
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import Typed, control, group, slash, source
from bot.store import campaigns
from bot.store.db.connections import Db
from engine import Refused, actions, limits
from engine.play.moves.known import needs_learning
from engine.refusals import NotInThisGame
from engine.rulebook import homebrew
from engine.rulebook.rules import Game, MoveRule, names
from engine.rulebook.steps import Say
from engine.text import counted, find

homebrew_group = group("homebrew", "The table's own Special Moves and Pact Moves")

_NONE_YET = "This table has written none. A GM can, with /homebrew add."


@slash(homebrew_group, "list")
async def list_moves(context: Context) -> None:
    """List the table's own moves, and who knows them"""
    await context.reply.private(homebrew_card(await context.campaign()))


@source("homebrew")
async def list_again(_: Context, __: Db, campaign: Campaign, ___: str) -> Card:
    return homebrew_card(campaign)


@slash(homebrew_group, name=autocomplete.learnable, character=autocomplete.playable)
async def learn(context: Context, name: Typed, character: Typed = "") -> None:
    """Learn one of the table's own moves

    Args:
        name: The move
        character: Who learns it, if not your active character
    """
    await play(context, actions.Learn(name, character=character))


@slash(homebrew_group, name=autocomplete.own_moves, character=autocomplete.in_play)
async def forget(context: Context, name: Typed, character: Typed) -> None:
    """For GMs: take a move off a sheet

    Args:
        name: The move
        character: Whose sheet
    """
    await play(context, actions.Forget(character, name))


@slash(homebrew_group, name=autocomplete.own_moves)
async def add(context: Context, name: Typed = "", villain: bool | None = None) -> None:
    """For GMs: write a move in a form

    Args:
        name: A move to rewrite, or the name of a new one
        villain: Make it a move for villains only
    """
    campaign = await context.campaign(gm=True)
    game = campaign.game
    if villain and not game.villain:
        raise NotInThisGame(game.name, "villains")
    key = find(name, names(game.homebrew))
    rule = _text_only(game.homebrew[key]) if key else MoveRule(name, roll="") if name else None
    for_villains = bool(rule and rule.villain) if villain is None else villain
    await context.reply.form(
        forms.move_form(game, control_id(campaign.id, "brewed", int(for_villains)), rule)
    )


def _text_only(rule: MoveRule) -> MoveRule:
    if not all(isinstance(step, Say) for steps in rule.outcomes.values() for step in steps):
        raise Refused(
            f"{rule.name} has effects that a form would lose. "
            "Edit the file from /homebrew export, and import it."
        )
    return rule


def written_move(game: Game, typed: Mapping[str, str], *, villain: bool = False) -> tuple[str, MoveRule]:
    texts = {band.id: typed.get(f"on-{band.id}", "") for band in reversed(game.bands)}
    return homebrew.from_form(game, typed.get("name", ""), typed.get("roll", ""), texts, villain=villain)


@control("brewed")
async def brewed(context: Context, villain: int) -> None:
    async with context.writing(gm=True) as (db, campaign):
        game = campaign.game
        key, rule = written_move(game, typed_in(context.interaction), villain=bool(villain))
        if key in game.homebrew:
            old = _text_only(game.homebrew[key])
            # What the form has no box for stays as it was.
            kept = {name: getattr(old, name) for name in ("rulings", "group", "intimate", "everyone")}
            rule = structs.replace(
                rule, target=rule.target if old.target == "optional" else old.target, **kept
            )
        moves = homebrew.merged(game, {key: rule})
        await campaigns.set_homebrew(db, campaign.id, moves)
    await show_written(context, structs.replace(campaign, game=game.with_homebrew(moves)), key)


async def show_written(context: Context, campaign: Campaign, key: str) -> None:
    rule = campaign.game.moves[key]
    how = "/homebrew learn teaches it" if needs_learning(rule) else "it needs no learning"
    text = (
        f"The table has a {campaign.game.words.own_move}, and {how}. "
        "Its outcomes are text, which a GM applies. "
        "For a move that changes sheets by itself, see /homebrew import."
    )
    await context.reply.public(replace(rules.topic_card(campaign, key), content=prose(text)))


@slash(homebrew_group, "import")
async def import_moves(context: Context, file: discord.Attachment) -> None:
    """For GMs: add or replace moves from a TOML file, with real effects and choices

    Args:
        file: The TOML file. /homebrew export gives one to start from
    """
    game = (await context.campaign(gm=True)).game
    moves = await asyncio.to_thread(homebrew.read_file, game, await uploads.read(file, limits.HOMEBREW_BYTES))
    async with context.writing(gm=True) as (db, campaign):
        await campaigns.set_homebrew(
            db, campaign.id, await asyncio.to_thread(homebrew.merged, campaign.game, moves)
        )
    body = [bold(rule.name) + " (replaced)" * (key in campaign.game.homebrew) for key, rule in moves.items()]
    body += ["", "`/rules` shows one, and `/homebrew learn` learns it."]
    title, again = f"Imported {counted(len(moves), 'move')}", control_id(campaign.id, "page", "homebrew", "")
    await context.reply.public(Card(title, body, colour=game.colour, source=again))


@slash(homebrew_group)
async def export(context: Context) -> None:
    """For GMs: get the table's own moves as a TOML file"""
    campaign = await context.campaign(gm=True)
    game = campaign.game
    moves, text = game.homebrew, "Edit it in any text editor, then use /homebrew import."
    if not moves:
        key, rule = next(iter(game.moves.items()))
        moves = {f"my-{key}": structs.replace(rule, name=f"My {rule.name}", rulings=(), group="")}
        text = (
            f"This table has no moves of its own yet, so here is a copy of {rule.name} to start from. {text}"
        )
    data = await asyncio.to_thread(homebrew.write_file, game, moves)
    await context.reply.private(
        replace(say(text), upload=Upload(uploads.file_name(campaign.name, "-moves.toml"), data))
    )


@slash(homebrew_group, name=autocomplete.own_moves)
async def remove(context: Context, name: Typed) -> None:
    """For GMs: remove a move. One in progress still finishes

    Args:
        name: The move
    """
    async with context.writing(gm=True) as (db, campaign):
        game = campaign.game
        key = named(name, names(game.homebrew), game.words.own_move, _NONE_YET)
        await campaigns.set_homebrew(db, campaign.id, homebrew.without(game, key))
    await context.reply.public(
        Card(content=f"{bold(game.homebrew[key].name)} is no longer one of this table's moves.")
    )
    # Homebrew is outside undo, so hand back the means to undo this.
    copy = Upload(uploads.file_name(key, ".toml"), homebrew.write_file(game, {key: game.homebrew[key]}))
    await context.reply.private(
        replace(say("To bring it back, use /homebrew import with this file."), upload=copy)
    )
