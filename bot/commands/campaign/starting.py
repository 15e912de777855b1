"""/campaign, and starting one."""

from typing import Literal

import discord

from bot.campaign import GRACE, Campaign, Pace, Settings, Style
from bot.cards.setup import guides
from bot.cards.setup.games import which_game_card
from bot.commands.campaign.quotas import check_campaign_quota, check_free, free_name
from bot.commands.options import autocomplete
from bot.commands.options.game_files import uploaded_game
from bot.commands.options.names import named
from bot.interaction.context import Context
from bot.interaction.routing.registry import Title, Typed, control, group, slash
from bot.interaction.routing.router import UnknownControl
from bot.interaction.routing.warnings import check_reach
from bot.store.db.connections import Db
from bot.store.tables import campaigns, channels, homebrew
from engine import Refused, limits
from engine.rulebook.schema.rules import Game
from engine.text import tidy

campaign_group = group("campaign", "Start and run a campaign")


@slash(campaign_group, game=autocomplete.games)
async def start(
    context: Context,
    game: Typed = "",
    name: Title = "",
    pace: Literal["live", "post"] = "live",
    rules: discord.Attachment | None = None,
) -> None:
    """Start a campaign in this channel, with you as its GM

    Args:
        game: Which game, if it is a built-in one
        name: What to call the campaign
        pace: live, or post for play by post
        rules: Or a game of your own, as a TOML file. /campaign rules gives one to start from
    """
    games, name = context.services.campaigns.games, tidy(name, limits.TITLE, "campaign's name")
    if game and rules:
        raise Refused("Give either a built-in “game”, or a file of “rules”, which is a whole game itself.")
    if game:
        await _start(
            context, games[named(game, {key: g.name for key, g in games.items()}, "game")], name, pace
        )
        return
    async with context.services.database.reading() as db:
        await _check_may_start(db, context, name)
    if rules:
        text, uploaded = await uploaded_game(context, rules)
        await _start(context, uploaded, name, pace, text)
    else:
        await context.reply.private(which_game_card(games.values(), name, pace))


@control("begin")
async def game_picked(context: Context, pace: str) -> None:
    key, _, name = "".join(context.values).partition(":")
    game = context.services.campaigns.games.get(key)
    if game is None or pace not in GRACE:
        raise UnknownControl
    await _start(context, game, tidy(name, limits.TITLE, "campaign's name"), pace)


async def _check_may_start(db: Db, context: Context, name: str) -> None:
    await check_free(db, context, context.channel)
    await check_campaign_quota(db, context)
    if name and free_name(name, await channels.on_server(db, context.guild)) != name:
        raise Refused(
            f"This server has a campaign called “{name}”. Pick another name, or /campaign resume it."
        )


async def _start(context: Context, rules: Game, name: str, pace: Pace, text: str = "") -> None:
    """Create a campaign in this channel. `text` is the file of an uploaded game."""
    async with context.transaction() as db:
        existing = await channels.on_server(db, context.guild, lock=True)
        await _check_may_start(db, context, name)
        style = Style(pace, spends="interrupt")
        settings = context.introduced(Settings((context.person,), style=style))
        campaign = Campaign(
            context.interaction.id, context.guild, name or free_name(rules.name, existing), rules, settings
        )
        await campaigns.create(db, campaign)
        if text:
            await homebrew.set_game(db, campaign.id, rules, text)
        await channels.link(db, context.channel, campaign.id)
    await context.put_away()
    await context.reply.public(guides.started_card(campaign))
    await check_reach(context, context.channel)
