"""The table's library: listing it, learning from it, and taking things out."""

import asyncio
from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.campaign import Campaign
from bot.cards.homebrew import homebrew_card, kinds, library_of, tables
from bot.cards.kit.card import Card, Upload
from bot.cards.kit.markup import bold, escape
from bot.cards.notices import say
from bot.cards.phrases.grammar import plural
from bot.commands.options import autocomplete, uploads
from bot.commands.options.names import named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import Typed, group, slash, source
from bot.store import campaigns
from bot.store.db.connections import Db
from engine import actions
from engine.rulebook import homebrew
from engine.rulebook.rules import Game, Library, Parts

homebrew_group = group("homebrew", "The table's own moves and playbooks")

_NONE_YET = "This table has written none. /homebrew add writes one."


@slash(homebrew_group, "list")
async def list_moves(context: Context) -> None:
    """List the table's own moves and playbooks, and who knows what"""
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


def _removable(game: Game) -> dict[str, str]:
    """Names, by kind and key."""
    return {
        f"{kind}:{key}": entry.name if kind == "moves" else f"{entry.name} ({kinds(game)[kind]})"
        for kind, table in tables(library_of(game)).items()
        for key, entry in table.items()
    }


async def _suggest_removable(context: Context, typed: str) -> list[tuple[str, str]]:
    labels = _removable((await context.campaign()).game).values()
    return autocomplete.matching(typed, {label: label for label in labels})


@slash(homebrew_group, name=_suggest_removable)
async def remove(context: Context, name: Typed) -> None:
    """For GMs: remove a move, counter, bonus or playbook. A move in progress still finishes

    Args:
        name: What to remove
    """
    async with context.writing(gm=True) as (db, campaign):
        game, things = campaign.game, _removable(campaign.game)
        found = name in game.homebrew and f"moves:{name}"
        found = found or named(name, things, game.words.own_move, _NONE_YET)
        kind, _, key = found.partition(":")
        library = homebrew.without(game, key, kind)
        await campaigns.set_homebrew(db, campaign.id, library)
    gone, what = tables(library_of(game))[kind][key], escape(plural(kinds(game)[kind]))
    await context.reply.public(Card(content=f"{bold(gone.name)} is no longer one of this table's {what}."))
    await changed(context, campaign, library)


async def changed(context: Context, before: Campaign, library: Library) -> None:
    """After any change. The library is outside undo, so what was lost is handed back as a file."""
    game, now = before.game, tables(library)
    context.services.boards.touch(structs.replace(before, game=game.with_homebrew(library)))
    lost: dict[str, Any] = {
        kind: {key: entry for key, entry in table.items() if now[kind].get(key) != entry}
        for kind, table in tables(library_of(game)).items()
    }
    first = next((entry for table in lost.values() for entry in table.values()), None)
    if first is None:
        return
    moves = lost.pop("moves")
    copy = Library(moves, Parts(**lost)) if any(lost.values()) else moves
    upload = Upload(
        uploads.file_name(first.name, ".toml"), await asyncio.to_thread(homebrew.write_file, game, copy)
    )
    text = "This file has what was replaced or removed. To bring it back, use /homebrew import."
    await context.reply.private(replace(say(text), upload=upload))
