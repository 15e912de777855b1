"""/campaign rules: a campaign's game as a file, out and in."""

import asyncio
from dataclasses import replace

import discord
from msgspec import structs

from bot.campaign import Campaign
from bot.cards import games
from bot.cards.homebrew import library_of
from bot.cards.kit.card import Card, Upload
from bot.cards.notices import say
from bot.commands.campaign.lifecycle import campaign_group
from bot.commands.options import uploads
from bot.commands.options.game_files import uploaded_game
from bot.interaction.context import Context
from bot.interaction.jobs import in_worker
from bot.interaction.registry import control, slash, source
from bot.interaction.router import number
from bot.store import campaigns, menus
from bot.store.db.connections import Db
from bot.store.menus import NewGame
from engine import Refused, load_game
from engine.play.refit import differences, misfit
from engine.rulebook.loader import game_source
from engine.rulebook.rules import Game


def _file(game: Game, text: str | None) -> Upload:
    return Upload(uploads.file_name(game.name, ".toml"), text.encode() if text else game_source(game.id))


async def _check_fit(campaign: Campaign, new: Game) -> None:
    if cause := await asyncio.to_thread(misfit, campaign.game, new, campaign.state):
        raise Refused(f"That file can't replace this campaign's game, so nothing changed. {cause}")


@slash(campaign_group)
async def rules(context: Context, file: discord.Attachment | None = None) -> None:
    """For GMs: get this campaign's game as a file, or replace an uploaded game

    Args:
        file: A new file of the game. You see what it changes first
    """
    async with context.reading(gm=True) as (db, campaign):
        current = await campaigns.rules_text(db, campaign.id)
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
    await _check_fit(campaign, new)
    waiting = NewGame(context.interaction.id, text, tuple(differences(campaign.game, new)))
    async with context.writing(gm=True, menus_only=True) as (db, campaign):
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
    new = await in_worker(context, load_game, waiting.text.encode())
    async with context.writing(gm=True) as (db, campaign):
        await _waiting(context, db, campaign, shown)
        await _check_fit(campaign, new)  # Play has gone on since it was shown.
        old = _file(campaign.game, await campaigns.rules_text(db, campaign.id))
        await campaigns.set_rules_text(db, campaign.id, new.id, waiting.text)
        await campaigns.start_afresh(db, campaign.id)
    after = structs.replace(campaign, game=new.with_homebrew(library_of(campaign.game)))
    context.services.boards.touch(after)
    await context.reply.dismiss()
    await context.reply.public(games.replaced_card(after, waiting))
    await context.reply.private(
        replace(say("This is the game as it was. /campaign rules takes it back."), upload=old)
    )
