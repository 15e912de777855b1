"""/campaign info, and finding a campaign by name."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.setup import guides
from bot.commands.campaign.starting import campaign_group
from bot.commands.options.names import named
from bot.commands.options.suggesting import as_themselves, matching
from bot.delivery.private_places import is_closed
from bot.interaction.context import Context
from bot.interaction.routing.registry import slash, source
from bot.interaction.routing.suggestions import Suggester
from bot.interaction.routing.warnings import out_of_reach
from bot.store.db.connections import Db
from bot.store.tables import channels
from bot.store.tables.channels import Listed
from engine import Refused


@source("info")
async def info_card(context: Context, db: Db, campaign: Campaign, _: str = "") -> Card:
    linked = await channels.of(db, campaign.id)
    if not context.is_gm(campaign.settings):
        # Not asked of Discord, as a reader is held. A thread that the bot doesn't know may be private.
        known = {channel: context.interaction.client.get_channel(channel) for channel in linked}
        linked = [
            channel
            for channel, place in known.items()
            if channel in (context.channel, context.parent)
            or (place and not is_closed(place, campaign.settings))
        ]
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
        return matching(typed, as_themselves(theirs))

    return suggester


async def their_campaign(
    db: Db, context: Context, typed: str, *, managers: bool = False, lock: bool = True
) -> Listed:
    """Find one by name among those that this person may run, so that no other's name is given away."""
    theirs = {
        str(c.id): c
        for c in await channels.on_server(db, context.guild, lock=lock)
        if may_run(context, c, managers=managers)
    }
    if not theirs:
        raise Refused("Only a campaign's GMs can do that, and you are GM of none on this server.")
    return theirs[named(typed, {key: c.name for key, c in theirs.items()}, "campaign of yours")]
