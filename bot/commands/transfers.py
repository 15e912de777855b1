"""/campaign export and import."""

import asyncio
from dataclasses import replace

import discord
from msgspec import structs

from bot.cards import guides
from bot.cards.board import pending_page
from bot.cards.card import Upload
from bot.cards.notices import say
from bot.commands import uploads
from bot.commands.campaigns import campaign_group, check_free, free_name
from bot.commands.registry import slash
from bot.delivery.announce import show_again
from bot.store import campaigns, channels, exports, transfer
from bot.store.campaign import Campaign, Settings
from bot.store.connections import freeze
from bot.visit import Visit
from engine import limits


@slash(campaign_group)
async def export(visit: Visit) -> None:
    """For GMs: get the whole campaign as a file"""
    async with visit.services.database.reading() as db:
        await freeze(db)
        campaign = await visit.load(db, gm=True)
        whole = await transfer.gather(db, campaign, visit.actor(campaign))
    data, ending = await asyncio.to_thread(exports.pack, whole)
    card = say(
        "The whole campaign, secrets included, so keep it to the GMs. /campaign import opens it anywhere."
    )
    await visit.reply.private(replace(card, upload=Upload(uploads.file_name(campaign.name, ending), data)))


@slash(campaign_group, "import")
async def import_campaign(visit: Visit, file: discord.Attachment) -> None:
    """Open an exported campaign in this channel, with you as its GM

    Args:
        file: A file from /campaign export
    """
    services = visit.services
    async with services.database.reading() as db:
        await check_free(db, visit, visit.channel)
    data = await uploads.read(file, limits.EXPORT_BYTES)
    whole = await asyncio.to_thread(exports.unpack, data, services.campaigns.games)
    campaign = Campaign(
        visit.interaction.id,
        visit.guild,
        whole.name,
        services.campaigns.games[whole.game].with_homebrew(whole.homebrew),
        visit.introduced(Settings((visit.person,), style=whole.settings)),
        exports.placed(whole.state, str(visit.channel)),
        revision=len(whole.history),
    )
    async with transfer.staged(services.database, campaign, whole), services.database.writing() as db:
        name = free_name(whole.name, await channels.on_server(db, visit.guild, lock=True))
        await check_free(db, visit, visit.channel)
        await campaigns.move(db, campaign.id, visit.guild, name)
        await channels.link(db, visit.channel, campaign.id)
    campaign = structs.replace(campaign, name=name)
    visit.saved = True
    card = guides.info_card(campaign, [visit.channel])
    await visit.reply.public(
        replace(card, content="Imported. `/gm assign` hands a character to another player.")
    )
    await show_again(visit, campaign, pending_page(campaign, 0))
