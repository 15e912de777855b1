"""/campaign export and import."""

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Settings
from bot.cards.kit.card import Upload
from bot.cards.setup import guides
from bot.cards.sheets.board import pending_page
from bot.cards.story.notices import say
from bot.commands.campaign.quotas import check_campaign_quota, check_free, free_name
from bot.commands.campaign.starting import campaign_group
from bot.commands.options import uploads
from bot.interaction import places
from bot.interaction.context import Context
from bot.interaction.jobs import job
from bot.interaction.routing.registry import slash
from bot.interaction.telling.posting import show_again
from bot.store.db.connections import Db, freeze
from bot.store.exports import quota
from bot.store.exports.gathering import gather
from bot.store.exports.head import placed
from bot.store.exports.packing import Packer
from bot.store.exports.staging import staged
from bot.store.exports.unpacking import Summary, Unpacker
from bot.store.forgetting.signing import sign
from bot.store.tables import channels
from engine import limits
from engine.queries import PAST, sealed


@slash(campaign_group)
async def export(context: Context) -> None:
    """For GMs: get the whole campaign as a file"""
    reading, done = context.services.database.reading, 0
    # Nobody waits in the queue only to be refused.
    private = await places.is_private_table(context, await context.campaign(gm=True))
    async with job(context, long=True) as (worker, progress):
        async with reading() as db:
            await freeze(db)
            campaign = await context.load(db, gm=True)
            if private:  # The file may be opened anywhere.
                campaign = replace(campaign, state=sealed(campaign.state, campaign.revision))
            moment = await gather(db, campaign)
        packer = await worker.keep(Packer, moment.head)
        async for page in moment.history(reading):
            await packer.call(Packer.add, page)
            done += len(page)
            await progress.show(f"Exporting: {done:,} of {moment.campaign.revision:,} actions so far.")
        data, ending = await packer.call(Packer.finish)
    card = say(
        "The whole campaign, secrets included, so keep it to the GMs. /campaign import opens it anywhere."
    )
    upload = Upload(uploads.file_name(moment.head.name, ending), data)
    await context.reply.private(replace(card, upload=upload))


@slash(campaign_group, "import")
async def import_campaign(context: Context, file: discord.Attachment) -> None:
    """Open an exported campaign in this channel, with you as its GM

    Args:
        file: A file from /campaign export
    """
    services = context.services
    async with services.database.reading() as db:
        await _check_place(db, context)
    uploads.check_size(file, limits.EXPORT_BYTES)
    async with job(context, long=True) as (worker, progress):
        data = await uploads.read(file, limits.EXPORT_BYTES)
        unpacker = await worker.keep(Unpacker, data, dict(services.campaigns.games))
        del data
        while read := await unpacker.call(Unpacker.read_some):
            await progress.show(f"Reading the file: {read:,} actions so far.")
        while checked := await unpacker.call(Unpacker.check_some):
            await progress.show(f"Checking the file: {checked:,} actions so far.")
        summary = await unpacker.call(Unpacker.check)
        await quota.check_history_quota(
            services.database.reading, context.guild, summary.weight, services.history_quota
        )
        campaign = _campaign(context, summary)
        async with staged(context.stepwise(staged=True), campaign) as stage:
            while rows := await unpacker.call(Unpacker.batch):
                await stage.add(rows)
                await progress.show(f"Importing: {stage.written:,} of {summary.entries:,} actions so far.")
            async with context.transaction() as db:
                name = free_name(campaign.name, await channels.on_server(db, context.guild, lock=True))
                await _check_place(db, context)
                await stage.finish(db, summary.head, name)
                await channels.link(db, context.channel, campaign.id)
        if summary.head.format < 3:  # Its words have no authors yet.
            await sign(context.stepwise(), campaign.id)
    campaign = replace(campaign, name=name).seen_by(context.table)
    card = guides.info_card(campaign, [context.channel])
    await context.reply.public(
        replace(card, content="Imported. `/gm assign` hands a character to another player.")
    )
    if campaign.state.seals:
        kept = "This was played in private, so only its GMs and whoever did each thing can read it here."
        await context.reply.private(say(f"{kept} To show everyone, pick “{PAST}” in /gm reveal."))
    await show_again(context, campaign, pending_page(campaign, 0))


async def _check_place(db: Db, context: Context) -> None:
    await check_free(db, context, context.channel)
    await check_campaign_quota(db, context)


def _campaign(context: Context, summary: Summary) -> Campaign:
    head = summary.head
    settings = Settings((context.person,), style=head.settings)
    for person, name in head.people.items():
        settings = settings.knowing(person, name)
    return Campaign(
        context.interaction.id,
        context.guild,
        head.name,
        summary.game,
        context.introduced(settings),
        placed(head.state, str(context.channel)),
        revision=summary.entries,
    )
