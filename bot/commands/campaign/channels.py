"""/campaign: where it plays. Shelving, resuming and linking."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import bold
from bot.commands.campaign.lookup import may_run, suggest_campaigns, their_campaign
from bot.commands.campaign.quotas import check_free
from bot.commands.campaign.starting import campaign_group
from bot.delivery import private_places
from bot.delivery.channels import FAILURES, is_private_thread
from bot.interaction import places
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash
from bot.interaction.routing.warnings import check_reach
from bot.store.db.connections import Db
from bot.store.tables import cards, channels, placing
from bot.store.tables.channels import Listed
from engine import Refused
from engine.reducer import GM_ONLY

_KEEP = "Keep it private"
_LEFT = "Its campaign no longer plays here. `/board` pins a new one where it does."


async def _locked(db: Db, context: Context, key: int) -> Campaign:
    campaign = await context.services.campaigns.by_id(db, key, lock=True)
    if campaign is None:
        raise Refused("That campaign has just been erased.")
    return campaign


async def _end_board_left_behind(context: Context, before: Campaign, after: Campaign) -> None:
    if after.settings.board is None:
        await context.services.boards.end(before.id, before.settings.board, _LEFT)


def _who_sees(where: str, *, private: bool) -> str:
    if private:
        return f"Play {where} is private: elsewhere, only the GMs and whoever did it see it."
    return f"Play {where} shows in everyone's log. `/campaign link` with “private” hides it."


@slash(campaign_group)
async def end(context: Context) -> None:
    """For GMs: shelve the campaign, and free its channels. Nothing is lost"""
    async with context.writing(gm=not context.manages_server) as (db, campaign):
        await placing.shelve(db, campaign)
    await context.reply.public(
        Card(content=f"{bold(campaign.name)} is shelved. `/campaign resume` brings it back.")
    )
    why = "Its campaign is shelved. After `/campaign resume`, `/board` pins a new one."
    await context.services.boards.end(campaign.id, campaign.settings.board, why)


@slash(campaign_group, name=suggest_campaigns(shelved=True, managers=True))
async def resume(context: Context, name: Typed) -> None:
    """For GMs: bring a shelved campaign back, in this channel

    Args:
        name: The campaign
    """
    await context.unlink_deleted_channels()
    async with context.services.database.reading() as db:
        found = await their_campaign(db, context, name, managers=True, lock=False)
        await _check_may_resume(db, context, found)
    if not await _asked_who_reads(context, found, context.channel, "Resume it", "resume"):
        await _resume(context, found.id)


@control("resume")
async def resume_anyway(context: Context) -> None:
    await _resume(context, context.wanted or 0)


@control("resume-sealed")
async def resume_sealed(context: Context) -> None:
    await _resume(context, context.wanted or 0, seal=True)


async def _check_may_resume(db: Db, context: Context, found: Listed) -> None:
    if not found.shelved:
        raise Refused(f"“{found.name}” isn't shelved. To play it here as well, use /campaign link.")
    await check_free(db, context, context.channel)


async def _resume(context: Context, key: int, *, seal: bool = False) -> None:
    here = context.channel
    async with context.transaction() as db:
        found = await _theirs(db, context, key, managers=True)
        await _check_may_resume(db, context, found)
        after = before = await _locked(db, context, found.id)
        if seal:
            after = await placing.seal(db, before, await _tables(db, key))
        after = await placing.leave(db, after, await placing.shown_in(db, before) - {here})
        await placing.link(db, after, here, private=False)
    await context.put_away()
    back = f"{bold(found.name)} is back. `/pending` shows what was left open."
    await context.reply.public(Card(content=back))
    await check_reach(context, here)
    await _end_board_left_behind(context, before, after)


async def _theirs(db: Db, context: Context, key: int, *, managers: bool = False) -> Listed:
    found = next((c for c in await channels.on_server(db, context.guild, lock=True) if c.id == key), None)
    if found is None or not may_run(context, found, managers=managers):
        raise Refused(GM_ONLY)
    return found


async def _tables(db: Db, key: int) -> list[int]:
    """Where a campaign plays. Of a shelved one, only its cards still say where that was."""
    return await channels.of(db, key) or sorted(await cards.channels_of(db, key))


async def _asked_who_reads(
    context: Context, found: Listed, place: int, yes: str, verb: str, *words: str
) -> bool:
    """Ask first, if `place` may let people read what was played where they couldn't see it."""
    client = context.interaction.client
    async with context.services.database.reading() as db:
        tables = await _tables(db, found.id)
        campaign = await context.services.campaigns.by_id(db, found.id)
    if campaign is None or place in tables or campaign.revision == 0:
        return False
    new = await private_places.find(client, place)
    for table in tables:
        if await private_places.takes_in(await private_places.find(client, table), new):
            return False
    text = (
        f"{bold(found.name)} may have played where not everyone in <#{place}> could see, and none of that "
        f"play is hidden. **{yes}** lets them read it in `/log` and `/recap`.\n"
        f"**{_KEEP}** shows them only the players' sheets, the table's own moves, and its lines and "
        "veils. `/gm reveal` can show the rest later."
    )
    keep = Button(_KEEP, control_id(found.id, f"{verb}-sealed", *words), "primary")
    show = Button(yes, control_id(found.id, verb, *words), "danger")
    await context.reply.private(Card(content=text, rows=[[keep, show]]))
    return True


def _place(context: Context, channel: app_commands.AppCommandChannel | None) -> int:
    if channel and (channel.guild_id != context.guild or not channel.permissions.view_channel):
        raise Refused("That isn't a channel of this server that you can see. Pick one from the list.")
    return channel.id if channel else context.channel


async def _announce(context: Context, text: str, place: int, *, private: bool) -> None:
    """A private place is named in public only to those who are in it."""
    hidden = private and place != context.channel
    await (context.reply.private if hidden else context.reply.public)(Card(content=text))


@slash(campaign_group, name=suggest_campaigns(shelved=False))
async def link(
    context: Context,
    name: Typed,
    channel: app_commands.AppCommandChannel | None = None,
    private: bool | None = None,
) -> None:
    """For GMs: play a campaign in this channel too

    Args:
        name: The campaign
        channel: Another channel than this one, such as a forum
        private: Hide play there from the other players, as in a private thread. Link again to change it
    """
    async with context.services.database.reading() as db:
        found, place = await their_campaign(db, context, name, lock=False), _place(context, channel)
    if channel and channel.type is discord.ChannelType.category:
        raise Refused("Nobody can play in a category. Link each channel in it that you want.")
    words = str(place), "" if private is None else str(int(private))
    if not await _asked_who_reads(context, found, place, "Link it", "link", *words):
        await _link(context, found.id, place, private)


@control("link")
async def link_anyway(context: Context, place: int, private: str) -> None:
    await _link_as_asked(context, place, private, seal=False)


@control("link-sealed")
async def link_sealed(context: Context, place: int, private: str) -> None:
    await _link_as_asked(context, place, private, seal=True)


async def _link_as_asked(context: Context, place: int, private: str, *, seal: bool) -> None:
    guild, member = context.interaction.guild, context.interaction.user
    known = guild.get_channel_or_thread(place) if guild else None
    seen = known and isinstance(member, discord.Member) and known.permissions_for(member).view_channel
    if place != context.channel and (not seen or is_private_thread(known)):
        raise Refused("I can't link that channel from here. Use /campaign link in it.")
    await _link(context, context.wanted or 0, place, private == "1" if private else None, seal=seal)


async def _link(context: Context, key: int, place: int, private: bool | None, *, seal: bool = False) -> None:
    async with context.transaction() as db:
        found = await _theirs(db, context, key)
        campaign = await _locked(db, context, found.id)
        if seal:
            campaign = await placing.seal(db, campaign, await _tables(db, key))
        hidden, again = campaign.settings.private, place in await channels.of(db, found.id)
        if not again:
            await check_free(db, context, place)
        always = place == context.channel and (
            is_private_thread(context.interaction.channel) or context.parent in hidden
        )
        if always and private is False:
            raise Refused("Play in a private thread, or in a thread of a private channel, is always private.")
        private = always or (place in hidden if private is None else private)
        await placing.link(db, campaign, place, private=private)
    await context.put_away()
    plays = f"plays in <#{place}> already" if again else f"now plays in <#{place}> too"
    text = f"{bold(found.name)} {plays}. {_who_sees('there', private=private)}"
    await _announce(context, text, place, private=private or place in hidden)
    await check_reach(context, place)


async def _with_threads(context: Context, place: int) -> set[int]:
    """`place`, and those of its threads that show the campaign and aren't linked themselves."""
    async with context.reading(gm=True) as (db, campaign):
        shown = await placing.shown_in(db, campaign) - set(await channels.of(db, campaign.id))
    client, board, found = context.interaction.client, campaign.settings.board, {place}
    for key in shown:
        thread = client.get_channel(key)
        # An archived thread isn't in the list. Its cards mend themselves, but a board must be ended.
        if thread is None and board and key == board.channel:
            with suppress(*FAILURES):
                thread = await client.fetch_channel(key)
        if isinstance(thread, discord.Thread) and thread.parent_id == place:
            found.add(key)
    return found


@slash(campaign_group)
async def unlink(context: Context, channel: app_commands.AppCommandChannel | None = None) -> None:
    """For GMs: stop playing the campaign in this channel

    Args:
        channel: Another of its channels than this one
    """
    place = _place(context, channel)
    leaving = await _with_threads(context, place)
    async with context.writing(gm=True) as (db, before):
        linked = await channels.of(db, before.id)
        if place not in linked:
            raise Refused("That isn't one of this campaign's own channels. /campaign info lists them.")
        if len(linked) == 1:
            raise Refused("That is this campaign's only channel. To shelve it, use /campaign end.")
        after = await placing.leave(db, before, leaving)
    text = f"{bold(before.name)} no longer plays in <#{place}>."
    if place == context.channel and (parent := context.parent) in linked:
        text = f"{bold(before.name)} now plays here only as in any thread of <#{parent}>. "
        text += _who_sees("here", private=places.may_be_private(context, after))
    await _announce(context, text, place, private=place in before.settings.private)
    await _end_board_left_behind(context, before, after)
