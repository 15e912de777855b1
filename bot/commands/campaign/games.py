"""/campaign rules: a campaign's game as a file, out and in."""

import discord
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card, Upload
from bot.cards.setup import games
from bot.cards.story.notices import say
from bot.commands.campaign.starting import campaign_group
from bot.commands.homebrew.saving import RulesChanged, on_library
from bot.commands.options import uploads
from bot.commands.options.game_files import uploaded_game
from bot.interaction.context import Context
from bot.interaction.jobs import job
from bot.interaction.routing.registry import control, slash, source
from bot.interaction.routing.router import number
from bot.store.db.connections import Db
from bot.store.tables import campaigns, homebrew, menus
from bot.store.tables.menus import NewGame
from engine import Refused, load_game
from engine.queries import differences, library_misfit, misfit
from engine.rulebook.loader import game_source
from engine.rulebook.schema.rules import Game


def _file(game: Game, text: str | None) -> Upload:
    return Upload(uploads.file_name(game.name, ".toml"), text.encode() if text else game_source(game.id))


def _refuse_for(cause: str | None) -> None:
    if cause:
        raise Refused(f"That file can't replace this campaign's game, so nothing changed. {cause}")


@slash(campaign_group)
async def rules(context: Context, file: discord.Attachment | None = None) -> None:
    """For GMs: get this campaign's game as a file, or replace an uploaded game

    Args:
        file: A new file of the game. You see what it changes first
    """
    async with context.reading(gm=True) as (db, campaign):
        current = await homebrew.rules_text(db, campaign.id)
    if file is None:
        command = "/campaign rules" if current else "/campaign start"
        card = say(f"{campaign.game.name}, without your homebrew. To play it changed, edit it for {command}.")
        await context.reply.private(replace(card, upload=_file(campaign.game, current)))
        return
    if current is None:
        raise Refused(
            f"{campaign.game.name} is built in, and follows the bot's releases, so it can't be replaced "
            "here. "
            "In another channel, give your file to /campaign start as “rules”."
        )
    text, new = await uploaded_game(context, file)
    async with context.services.database.reading() as db:
        campaign = await context.load(db, gm=True)  # Whole: private play must fit too.
    if text == current:
        raise Refused("That is the file that this campaign plays already. Nothing changed.")
    _refuse_for(await on_library(context, library_misfit, campaign.game, new))
    _refuse_for(misfit(campaign.game, new, campaign.state))
    waiting = NewGame(context.interaction.id, text, tuple(differences(campaign.game, new)))
    async with context.writing(gm=True, incidental=True) as (db, campaign):
        await menus.keep_new_game(db, campaign.id, context.person, waiting)
    await context.reply.private(games.replacing_card(campaign, waiting))


async def _waiting(context: Context, db: Db, campaign: Campaign, shown: int) -> NewGame:
    waiting = await menus.find_new_game(db, campaign.id, context.person)
    if waiting is None or waiting.shown != shown:
        raise Refused("Another file has been sent since, or this one is in play. Use /campaign rules again.")
    return waiting


@source("new-game")
async def replacing_again(context: Context, db: Db, campaign: Campaign, shown: str) -> Card:
    return games.replacing_card(campaign, await _waiting(context, db, campaign, number(shown)))


@control("replace-game")
async def replace_game(context: Context, shown: int) -> None:
    async with context.reading(gm=True) as (db, campaign):
        waiting = await _waiting(context, db, campaign, shown)
    async with job(context) as (worker, _):
        new = await worker.call(load_game, waiting.text.encode())
        checked_against = (await context.campaign(gm=True)).game
        _refuse_for(await worker.call(library_misfit, checked_against, new))
    async with context.writing(gm=True) as (db, campaign):
        await _waiting(context, db, campaign, shown)
        if campaign.game != checked_against:
            raise RulesChanged
        _refuse_for(misfit(campaign.game, new, campaign.state))  # Play has gone on since it was shown.
        old = _file(campaign.game, await homebrew.rules_text(db, campaign.id))
        await homebrew.set_game(db, campaign.id, new, waiting.text)
        await campaigns.drop_undo_and_menus(db, campaign.id)
    after = replace(campaign, game=new.with_homebrew(campaign.game.library))
    context.services.boards.touch(after)
    await context.reply.dismiss()
    await context.reply.public(games.replaced_card(after, waiting))
    await context.reply.private(
        replace(say("This is the game as it was. /campaign rules takes it back."), upload=old)
    )
