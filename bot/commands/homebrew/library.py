"""The table's library: listing it, learning from it, and taking things out."""

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.markup import bold, escape
from bot.cards.setup.homebrew import homebrew_card, kinds
from bot.commands.homebrew.saving import changed, on_library, save
from bot.commands.options import autocomplete
from bot.commands.options.names import named
from bot.commands.options.suggesting import as_themselves, matching
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, group, slash, source
from bot.store.db.connections import Db
from engine import actions
from engine.grammar import plural
from engine.rulebook.library.revision import removing
from engine.rulebook.schema.rules import Game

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
    """Learn a move that not everyone has

    Args:
        name: The move
        character: Who learns it, if not your active character
    """
    await play(context, actions.Learn(name, character=character))


@slash(homebrew_group, name=autocomplete.known, character=autocomplete.in_play)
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
        for kind, table in game.library.tables().items()
        for key, entry in table.items()
    }


async def _suggest_removable(context: Context, typed: str) -> list[tuple[str, str]]:
    labels = _removable((await context.campaign()).game).values()
    return matching(typed, as_themselves(labels))


@slash(homebrew_group, name=_suggest_removable)
async def remove(context: Context, name: Typed) -> None:
    """For GMs: remove a move, counter, bonus or playbook. A move in progress still finishes

    Args:
        name: What to remove
    """
    game = (await context.campaign(gm=True)).game
    found = name in game.homebrew and f"moves:{name}"
    found = found or named(name, _removable(game), game.words.own_move, _NONE_YET)
    kind, _, key = found.partition(":")
    revision = await on_library(context, removing, game, key, kind)
    before = await save(context, game, revision)
    gone, what = game.library.tables()[kind][key], escape(plural(kinds(game)[kind]))
    await context.reply.public(Card(content=f"{bold(gone.name)} is no longer one of this table's {what}."))
    await changed(context, before, revision)
