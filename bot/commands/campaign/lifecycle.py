"""/campaign: starting one, and finding one by name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Literal

import discord

from bot.campaign import GRACE, Campaign, Pace, Settings, Style
from bot.cards import guides
from bot.cards.games import which_game_card
from bot.cards.kit.card import Card
from bot.commands.options import autocomplete
from bot.commands.options.game_files import uploaded_game
from bot.commands.options.names import named
from bot.interaction.context import Context
from bot.interaction.registry import Suggester, Title, Typed, control, group, slash, source
from bot.interaction.router import UnknownControl
from bot.interaction.upkeep import upkeep
from bot.interaction.warnings import check_reach, out_of_reach
from bot.store import campaigns, channels, homebrew
from bot.store.channels import Listed
from bot.store.db.connections import Db
from engine import Refused, limits
from engine.rulebook.rules import Game
from engine.text import fold, tidy

_SHARES = 5

campaign_group = group("campaign", "Start and run a campaign")


async def check_free(db: Db, context: Context, channel: int) -> None:
    if playing := await context.services.campaigns.at(db, context.guild, channel, None):
        raise Refused(
            f"“{playing.name}” plays there already. Use another channel, or have a GM use /campaign end."
        )


async def check_room_on_server(db: Db, context: Context) -> None:
    """Refuse one more campaign, if need be. In a write, call it under `on_server`'s lock.

    A person may be first GM of one share. As campaigns can be handed on, the last is kept for managers.
    """
    most = upkeep(context).campaigns_per_server
    share, existing = max(most // _SHARES, 1), await channels.on_server(db, context.guild)
    if len(existing) >= most:
        raise Refused(
            f"This server has all the campaigns that it may: {most}, shelved ones included. "
            "A GM or a server manager can make room with /campaign delete."
        )
    if context.manages_server:
        return
    if sum(other.settings.gms[:1] == (context.person,) for other in existing) >= share:
        raise Refused(
            f"You run as many campaigns on this server as one person may: {share}, shelved ones included. "
            "Keep a copy of one with /campaign export, and make room with /campaign delete."
        )
    if len(existing) >= most - most // _SHARES:
        raise Refused(
            "This server is nearly out of room for campaigns, so only its managers can add one. "
            "Ask one to start it, or to make room with /campaign delete."
        )


def free_name(wanted: str, taken: Iterable[Listed]) -> str:
    """A copy of "Starfall 2" is "Starfall 3". A longer number, such as a year, is part of the name."""
    used = {fold(other.name) for other in taken}
    if fold(wanted) not in used:
        return wanted
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]?)", wanted)
    stem, last = (numbered[1], int(numbered[2])) if numbered else (wanted, 1)
    names = (f"{stem[: limits.TITLE - 5].rstrip()} {n}" for n in count(last + 1))
    return next(name for name in names if fold(name) not in used)


def parent_here(context: Context) -> int | None:
    place = context.interaction.channel
    return place.parent_id if isinstance(place, discord.Thread) else None


def in_private_thread(context: Context) -> bool:
    place = context.interaction.channel
    return isinstance(place, discord.Thread) and place.is_private()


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
    await check_room_on_server(db, context)
    if name and free_name(name, await channels.on_server(db, context.guild)) != name:
        raise Refused(
            f"This server has a campaign called “{name}”. Pick another name, or /campaign resume it."
        )


async def _start(context: Context, rules: Game, name: str, pace: Pace, text: str = "") -> None:
    """`text` is the file of an uploaded game."""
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
    if context.on_private_message:
        await context.reply.dismiss()
    await context.reply.public(guides.started_card(campaign))
    await check_reach(context, context.channel)


@source("info")
async def info_card(context: Context, db: Db, campaign: Campaign, _: str = "") -> Card:
    linked = await channels.of(db, campaign.id)
    if not context.is_gm(campaign.settings):
        hidden = set(campaign.settings.private) - {context.channel, parent_here(context)}
        linked = [channel for channel in linked if channel not in hidden]
    return guides.info_card(campaign, linked)


@slash(campaign_group)
async def info(context: Context) -> None:
    """Show this campaign's game, GMs, cast, settings and channels"""
    async with context.reading() as (db, campaign):
        card = await info_card(context, db, campaign)
    await context.reply.private(replace(card, content=await out_of_reach(context, context.channel)))


def may_run(context: Context, listed: Listed, *, managers: bool) -> bool:
    return context.is_gm(listed.settings) or (managers and context.manages_server)


def suggest_campaigns(*, shelved: bool | None, managers: bool = False) -> Suggester:
    async def suggester(context: Context, typed: str) -> list[tuple[str, str]]:
        async with context.services.database.reading() as db:
            every = await channels.on_server(db, context.guild)
        theirs = [
            c.name for c in every if may_run(context, c, managers=managers) and shelved in (None, c.shelved)
        ]
        return autocomplete.matching(typed, {name: name for name in theirs})

    return suggester


async def their_campaign(
    db: Db, context: Context, typed: str, *, managers: bool = False, lock: bool = True
) -> Listed:
    """Only among those that this person may run, so that no other's name is given away."""
    theirs = {
        str(c.id): c
        for c in await channels.on_server(db, context.guild, lock=lock)
        if may_run(context, c, managers=managers)
    }
    if not theirs:
        raise Refused("Only a campaign's GMs can do that, and you are GM of none on this server.")
    return theirs[named(typed, {key: c.name for key, c in theirs.items()}, "campaign of yours")]
