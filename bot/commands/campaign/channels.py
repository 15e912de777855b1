"""/campaign: where it plays. Shelving, resuming and linking."""

from collections.abc import Callable

from discord import app_commands
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.markup import bold
from bot.commands.campaign.lifecycle import campaign_group, check_free, suggest_campaigns, their_campaign
from bot.interaction.context import Context
from bot.interaction.registry import Typed, slash
from bot.store import campaigns, cards, channels
from bot.store.db.connections import Db
from engine import Refused


async def _forget_cards(db: Db, campaign: Campaign, gone: Callable[[int], bool]) -> None:
    """Cards where the campaign no longer plays have dead buttons, so /pending must post new ones."""
    await cards.forget(
        db, campaign.id, [channel for channel in await cards.channels_of(db, campaign.id) if gone(channel)]
    )
    if (board := campaign.settings.board) and gone(board.channel):
        await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, board=None)))


@slash(campaign_group)
async def end(context: Context) -> None:
    """For GMs: shelve the campaign, and free its channels. Nothing is lost"""
    async with context.writing(gm=not context.manages_server) as (db, campaign):
        await channels.unlink_all(db, campaign.id)
    await context.reply.public(
        Card(content=f"{bold(campaign.name)} is shelved. `/campaign resume` brings it back.")
    )


@slash(campaign_group, name=suggest_campaigns(shelved=True, managers=True))
async def resume(context: Context, name: Typed) -> None:
    """For GMs: bring a shelved campaign back, in this channel

    Args:
        name: The campaign
    """
    async with context.transaction() as db:
        found = await their_campaign(db, context, name, managers=True)
        if not found.shelved:
            raise Refused(f"“{found.name}” isn't shelved. To play it here as well, use /campaign link.")
        await check_free(db, context, context.channel)
        await channels.link(db, context.channel, found.id)
        await _forget_cards(db, await context.load(db, lock=True), lambda other: other != context.channel)
    await context.reply.public(
        Card(content=f"{bold(found.name)} is back. `/pending` shows what was left open.")
    )


def _place(context: Context, channel: app_commands.AppCommandChannel | None) -> int:
    if channel and (channel.guild_id != context.guild or not channel.permissions.view_channel):
        raise Refused("That isn't a channel of this server that you can see. Pick one from the list.")
    return channel.id if channel else context.channel


@slash(campaign_group, name=suggest_campaigns(shelved=False))
async def link(context: Context, name: Typed, channel: app_commands.AppCommandChannel | None = None) -> None:
    """For GMs: play a campaign in this channel too

    Args:
        name: The campaign
        channel: Another channel than this one, such as a forum
    """
    async with context.transaction() as db:
        found, place = await their_campaign(db, context, name), _place(context, channel)
        await check_free(db, context, place)
        await channels.link(db, place, found.id)
    await context.reply.public(Card(content=f"{bold(found.name)} now plays in <#{place}> too."))


@slash(campaign_group)
async def unlink(context: Context, channel: app_commands.AppCommandChannel | None = None) -> None:
    """For GMs: stop playing the campaign in this channel

    Args:
        channel: Another of its channels than this one
    """
    async with context.writing(gm=True) as (db, campaign):
        place, linked = _place(context, channel), await channels.of(db, campaign.id)
        if place not in linked:
            raise Refused("That isn't one of this campaign's own channels. /campaign info lists them.")
        if len(linked) == 1:
            raise Refused("That is this campaign's only channel. To shelve it, use /campaign end.")
        await channels.unlink(db, place)
        await _forget_cards(db, campaign, lambda other: other == place)
    await context.reply.public(Card(content=f"{bold(campaign.name)} no longer plays in <#{place}>."))
