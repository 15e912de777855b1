"""Changing a table's library. It is checked outside any transaction, so that it holds up nobody's play."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from msgspec import json
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Upload
from bot.cards.story.notices import say
from bot.commands.options import uploads
from bot.interaction.context import Context
from bot.interaction.jobs import in_worker
from bot.store.db.connections import Db
from bot.store.tables import homebrew
from engine import Refused
from engine.rulebook.library.revision import Revision
from engine.rulebook.schema.rules import Game

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

# As JSON. One of this size is checked in a few hundredths of a second: far less than a worker takes to start.
SMALL_LIBRARY_BYTES = 32 * 1024


class RulesChanged(Refused):
    def __init__(self) -> None:
        super().__init__("The table's rules changed just now, so that wasn't done. Please try again.")


async def on_library(
    context: Context, work: Callable[[Game, *Arguments], R], game: Game, *arguments: *Arguments
) -> R:
    """Work that grows with the library. Only a large one waits for a worker."""
    if len(json.encode((game.homebrew, game.parts, arguments))) > SMALL_LIBRARY_BYTES:
        return await in_worker(context, work, game, *arguments)
    return work(game, *arguments)


async def store(db: Db, campaign: Campaign, checked_against: Game, revision: Revision) -> None:
    if campaign.game != checked_against:
        raise RulesChanged
    await homebrew.set_library(db, campaign.id, revision.library)


async def save(context: Context, checked_against: Game, revision: Revision) -> Campaign:
    """Store a GM's change to the library. Returns the campaign as it was."""
    async with context.writing(gm=True) as (db, campaign):
        await store(db, campaign, checked_against, revision)
    return campaign


async def changed(context: Context, before: Campaign, revision: Revision) -> None:
    """Redraw the board, and hand back what was lost as a file: the library is outside undo."""
    context.services.boards.touch(replace(before, game=before.game.with_homebrew(revision.library)))
    if revision.copy:
        text = "This file has what was replaced or removed. To bring it back, use /homebrew import."
        upload = Upload(uploads.file_name(revision.lost, ".toml"), revision.copy)
        await context.reply.private(replace(say(text), upload=upload))
