"""/campaign: starting one, finding one by name, and erasing one."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from bot.cards import guides
from bot.cards.card import Button, Card
from bot.cards.card import control as control_id
from bot.cards.markup import bold
from bot.cards.notices import say
from bot.commands import suggest
from bot.commands.naming import named
from bot.commands.registry import Suggester, Title, Typed, control, group, slash, source
from bot.store import campaigns, channels
from bot.store.campaign import Campaign, Settings, Style
from bot.store.channels import Listed
from bot.store.connections import Db
from bot.visit import Visit
from engine import Refused, limits
from engine.reducer import GM_ONLY
from engine.text import fold, tidy

campaign_group = group("campaign", "Start and run a campaign")


async def check_free(db: Db, visit: Visit, channel: int) -> None:
    if playing := await visit.services.campaigns.at(db, visit.guild, channel, None):
        raise Refused(
            f"“{playing.name}” plays there already. Use another channel, or have a GM use /campaign end."
        )


def free_name(wanted: str, taken: Iterable[Listed]) -> str:
    used = {fold(other.name) for other in taken}
    names = (wanted if n == 1 else f"{wanted[: limits.TITLE - 5]} {n}" for n in count(1))
    return next(name for name in names if fold(name) not in used)


@slash(campaign_group, game=suggest.games)
async def start(visit: Visit, game: Typed, name: Title = "", pace: Literal["live", "post"] = "live") -> None:
    """Start a campaign in this channel, with you as its GM

    Args:
        game: Which game
        name: What to call the campaign
        pace: live, or post for play by post
    """
    games = visit.services.campaigns.games
    rules = games[named(game, {key: each.name for key, each in games.items()}, "game")]
    name = tidy(name, limits.TITLE, "campaign's name")
    async with visit.services.database.writing() as db:
        existing = await channels.on_server(db, visit.guild, lock=True)
        await check_free(db, visit, visit.channel)
        if name and free_name(name, existing) != name:
            raise Refused(
                f"This server has a campaign called “{name}”. Pick another name, or /campaign resume it."
            )
        settings = visit.introduced(Settings((visit.person,), style=Style(pace)))
        campaign = Campaign(
            visit.interaction.id, visit.guild, name or free_name(rules.name, existing), rules, settings
        )
        await campaigns.create(db, campaign)
        await channels.link(db, visit.channel, campaign.id)
    await visit.reply.public(guides.started_card(campaign))


@source("info")
async def info_card(_: Visit, db: Db, campaign: Campaign, __: str = "") -> Card:
    return guides.info_card(campaign, await channels.of(db, campaign.id))


@slash(campaign_group)
async def info(visit: Visit) -> None:
    """Show this campaign's game, GMs, cast, settings and channels"""
    async with visit.reading() as (db, campaign):
        card = await info_card(visit, db, campaign)
    await visit.reply.private(card)


def _may_run(visit: Visit, listed: Listed, *, managers: bool) -> bool:
    return visit.is_gm(listed.settings) or (managers and visit.manages_server)


def suggest_campaigns(*, shelved: bool | None, managers: bool = False) -> Suggester:
    async def suggester(visit: Visit, typed: str) -> list[tuple[str, str]]:
        async with visit.services.database.reading() as db:
            every = await channels.on_server(db, visit.guild)
        theirs = [
            c.name for c in every if _may_run(visit, c, managers=managers) and shelved in (None, c.shelved)
        ]
        return suggest.matching(typed, {name: name for name in theirs})

    return suggester


async def their_campaign(
    db: Db, visit: Visit, typed: str, *, managers: bool = False, lock: bool = True
) -> Listed:
    """Only among those that this person may run, so that no other's name is given away."""
    theirs = {
        str(c.id): c
        for c in await channels.on_server(db, visit.guild, lock=lock)
        if _may_run(visit, c, managers=managers)
    }
    if not theirs:
        raise Refused("Only a campaign's GMs can do that, and you are GM of none on this server.")
    return theirs[named(typed, {key: c.name for key, c in theirs.items()}, "campaign of yours")]


@slash(campaign_group, name=suggest_campaigns(shelved=None))
async def delete(visit: Visit, name: Typed) -> None:
    """For GMs: erase a campaign and all that is stored about it, for good

    Args:
        name: The campaign
    """
    async with visit.services.database.reading() as db:
        found = await their_campaign(db, visit, name, lock=False)
    warning = f"Erase {bold(found.name)}, with its sheets, history and secrets? This can't be undone. "
    button = Button("Delete for good", control_id(found.id, "delete"), "danger")
    await visit.reply.private(
        Card(content=f"{warning}`/campaign export` saves a copy first.", rows=[[button]])
    )


@control("delete")
async def deleted(visit: Visit) -> None:
    async with visit.services.database.writing() as db:
        found = next((c for c in await channels.on_server(db, visit.guild) if c.id == visit.wanted), None)
        if found is None or not visit.is_gm(found.settings):
            raise Refused(GM_ONLY if found else "That campaign is gone already.")
        await campaigns.erase(db, found.id)
    if visit.on_private_message:
        await visit.reply.update(say("Done."))
    await visit.reply.public(Card(content=f"{bold(found.name)} has been erased."))
