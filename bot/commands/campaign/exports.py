"""/campaign export and import."""

import asyncio
from dataclasses import replace

import discord
from msgspec import structs

from bot.campaign import Campaign, Settings
from bot.cards import guides
from bot.cards.board import pending_page
from bot.cards.kit.card import Upload
from bot.cards.notices import say
from bot.commands.campaign.lifecycle import campaign_group, check_free, free_name
from bot.commands.options import uploads
from bot.interaction.announce import show_again
from bot.interaction.context import Context
from bot.interaction.registry import slash
from bot.store import campaigns, channels
from bot.store.db.connections import freeze
from bot.store.exports import format as export_format
from bot.store.exports import tables
from engine import limits


@slash(campaign_group)
async def export(context: Context) -> None:
    """For GMs: get the whole campaign as a file"""
    async with context.services.database.reading() as db:
        await freeze(db)
        campaign = await context.load(db, gm=True)
        whole = await tables.gather(db, campaign, context.actor(campaign))
    data, ending = await asyncio.to_thread(export_format.pack, whole)
    card = say(
        "The whole campaign, secrets included, so keep it to the GMs. /campaign import opens it anywhere."
    )
    await context.reply.private(replace(card, upload=Upload(uploads.file_name(campaign.name, ending), data)))


@slash(campaign_group, "import")
async def import_campaign(context: Context, file: discord.Attachment) -> None:
    """Open an exported campaign in this channel, with you as its GM

    Args:
        file: A file from /campaign export
    """
    services = context.services
    async with services.database.reading() as db:
        await check_free(db, context, context.channel)
    data = await uploads.read(file, limits.EXPORT_BYTES)
    whole = await asyncio.to_thread(export_format.unpack, data, services.campaigns.games)
    campaign = Campaign(
        context.interaction.id,
        context.guild,
        whole.name,
        services.campaigns.games[whole.game].with_homebrew(whole.homebrew),
        context.introduced(Settings((context.person,), style=whole.settings)),
        export_format.placed(whole.state, str(context.channel)),
        revision=len(whole.history),
    )
    async with tables.staged(services.database, campaign, whole), context.transaction() as db:
        name = free_name(whole.name, await channels.on_server(db, context.guild, lock=True))
        await check_free(db, context, context.channel)
        await campaigns.move(db, campaign.id, context.guild, name)
        await channels.link(db, context.channel, campaign.id)
    campaign = structs.replace(campaign, name=name)
    card = guides.info_card(campaign, [context.channel])
    await context.reply.public(
        replace(card, content="Imported. `/gm assign` hands a character to another player.")
    )
    await show_again(context, campaign, pending_page(campaign, 0))
