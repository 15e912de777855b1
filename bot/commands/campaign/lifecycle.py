"""/campaign: starting one, finding one by name, and erasing one."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from bot.campaign import Campaign, Settings, Style
from bot.cards import guides
from bot.cards.kit.card import Button, Card
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import bold
from bot.commands.options import autocomplete
from bot.commands.options.names import named
from bot.interaction.context import Context
from bot.interaction.registry import Suggester, Title, Typed, control, group, slash, source
from bot.store import campaigns, channels
from bot.store.channels import Listed
from bot.store.db.connections import Db
from engine import Refused, limits
from engine.reducer import GM_ONLY
from engine.text import fold, tidy

campaign_group = group("campaign", "Start and run a campaign")


async def check_free(db: Db, context: Context, channel: int) -> None:
    if playing := await context.services.campaigns.at(db, context.guild, channel, None):
        raise Refused(
            f"“{playing.name}” plays there already. Use another channel, or have a GM use /campaign end."
        )


def free_name(wanted: str, taken: Iterable[Listed]) -> str:
    used = {fold(other.name) for other in taken}
    names = (wanted if n == 1 else f"{wanted[: limits.TITLE - 5]} {n}" for n in count(1))
    return next(name for name in names if fold(name) not in used)


@slash(campaign_group, game=autocomplete.games)
async def start(
    context: Context, game: Typed, name: Title = "", pace: Literal["live", "post"] = "live"
) -> None:
    """Start a campaign in this channel, with you as its GM

    Args:
        game: Which game
        name: What to call the campaign
        pace: live, or post for play by post
    """
    games = context.services.campaigns.games
    rules = games[named(game, {key: each.name for key, each in games.items()}, "game")]
    name = tidy(name, limits.TITLE, "campaign's name")
    async with context.transaction() as db:
        existing = await channels.on_server(db, context.guild, lock=True)
        await check_free(db, context, context.channel)
        if name and free_name(name, existing) != name:
            raise Refused(
                f"This server has a campaign called “{name}”. Pick another name, or /campaign resume it."
            )
        settings = context.introduced(Settings((context.person,), style=Style(pace, spends="interrupt")))
        campaign = Campaign(
            context.interaction.id, context.guild, name or free_name(rules.name, existing), rules, settings
        )
        await campaigns.create(db, campaign)
        await channels.link(db, context.channel, campaign.id)
    await context.reply.public(guides.started_card(campaign))


@source("info")
async def info_card(_: Context, db: Db, campaign: Campaign, __: str = "") -> Card:
    return guides.info_card(campaign, await channels.of(db, campaign.id))


@slash(campaign_group)
async def info(context: Context) -> None:
    """Show this campaign's game, GMs, cast, settings and channels"""
    async with context.reading() as (db, campaign):
        card = await info_card(context, db, campaign)
    await context.reply.private(card)


def _may_run(context: Context, listed: Listed, *, managers: bool) -> bool:
    return context.is_gm(listed.settings) or (managers and context.manages_server)


def suggest_campaigns(*, shelved: bool | None, managers: bool = False) -> Suggester:
    async def suggester(context: Context, typed: str) -> list[tuple[str, str]]:
        async with context.services.database.reading() as db:
            every = await channels.on_server(db, context.guild)
        theirs = [
            c.name for c in every if _may_run(context, c, managers=managers) and shelved in (None, c.shelved)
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
        if _may_run(context, c, managers=managers)
    }
    if not theirs:
        raise Refused("Only a campaign's GMs can do that, and you are GM of none on this server.")
    return theirs[named(typed, {key: c.name for key, c in theirs.items()}, "campaign of yours")]


@slash(campaign_group, name=suggest_campaigns(shelved=None))
async def delete(context: Context, name: Typed) -> None:
    """For GMs: erase a campaign and all that is stored about it, for good

    Args:
        name: The campaign
    """
    async with context.services.database.reading() as db:
        found = await their_campaign(db, context, name, lock=False)
    warning = f"Erase {bold(found.name)}, with its sheets, history and secrets? This can't be undone. "
    button = Button("Delete for good", control_id(found.id, "delete"), "danger")
    await context.reply.private(
        Card(content=f"{warning}`/campaign export` saves a copy first.", rows=[[button]])
    )


@control("delete")
async def deleted(context: Context) -> None:
    async with context.transaction() as db:
        found = next((c for c in await channels.on_server(db, context.guild) if c.id == context.wanted), None)
        if found is None or not context.is_gm(found.settings):
            raise Refused(GM_ONLY if found else "That campaign is gone already.")
        await campaigns.erase(db, found.id)
    if context.on_private_message:
        await context.reply.dismiss()
    await context.reply.public(Card(content=f"{bold(found.name)} has been erased."))
