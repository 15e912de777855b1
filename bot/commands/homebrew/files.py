"""Many at once: /homebrew import and export."""

import discord
from msgspec.structs import replace

from bot.cards.kit.card import Upload
from bot.cards.setup.homebrew import added_card
from bot.cards.story.notices import say
from bot.commands.homebrew.library import homebrew_group
from bot.commands.homebrew.saving import changed, on_library, save
from bot.commands.options import uploads
from bot.interaction.context import Context
from bot.interaction.jobs import job
from bot.interaction.routing.registry import control, slash
from engine import Refused, limits
from engine.rulebook.library import homebrew
from engine.rulebook.library.revision import adding, difference
from engine.rulebook.schema.rules import Library
from engine.text import counted


@slash(homebrew_group, "import")
async def import_file(context: Context, file: discord.Attachment) -> None:
    """For GMs: add or replace moves, counters, bonuses and playbooks from a TOML file

    Args:
        file: The TOML file. /homebrew export gives one to start from
    """
    await context.campaign(gm=True)
    uploads.check_size(file, limits.HOMEBREW_BYTES)
    async with job(context) as (worker, _):
        game = (await context.campaign(gm=True)).game
        read = await worker.call(homebrew.read_file, game, await uploads.read(file, limits.HOMEBREW_BYTES))
        if not (added := difference(read, game.library)):
            raise Refused("Nothing changed: all that is in that file is the same as what this table has.")
        revision = await worker.call(adding, game, added)
        before = await save(context, game, revision)
    same = sum(map(len, difference(read, added).tables().values()))
    note = f"Unchanged: {counted(same, 'other')}." if same else ""
    await context.reply.public(added_card(before, "Imported", added, note))
    await changed(context, before, revision)


@slash(homebrew_group)
async def export(context: Context) -> None:
    """For GMs: get all that the table has written as a TOML file"""
    campaign = await context.campaign(gm=True)
    game = campaign.game
    library, text = game.library, "Edit it in any text editor, then use /homebrew import."
    if not library and game.moves:
        key, rule = next(iter(game.moves.items()))
        name = f"My {rule.name}"[: limits.TITLE]
        library = Library({f"my-{key}"[: limits.TITLE]: replace(rule, name=name, rulings=(), group="")})
        text = (
            f"This table has no moves of its own yet, so here is a copy of {rule.name} to start from. {text}"
        )
    data = await on_library(context, homebrew.write_file, game, library)
    await context.reply.private(
        replace(say(text), upload=Upload(uploads.file_name(campaign.name, "-moves.toml"), data))
    )


@control("starter")
async def starter(context: Context) -> None:
    """A button on the first card of an older campaign."""
    await context.reply.private(say("The starter moves are part of the game now. /rules lists them."))
