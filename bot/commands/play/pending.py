"""/pending, and posting a card again."""

from contextlib import suppress

from msgspec import DecodeError
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.markup import bold
from bot.cards.play import items
from bot.cards.sheets.board import pending_items, pending_page, proposal_key
from bot.cards.sheets.pending import (
    Personal,
    bullet,
    dm_switch,
    elsewhere_card,
    on_her_sheets,
    pending_card,
    yours,
)
from bot.delivery import private_places
from bot.delivery.deleted_channels import is_gone
from bot.delivery.redraws import Redraw
from bot.interaction import places
from bot.interaction.context import Context, NoCampaign
from bot.interaction.routing.registry import control, slash, source
from bot.interaction.routing.router import number
from bot.interaction.telling import direct
from bot.interaction.telling.posting import show, show_again
from bot.store.db.connections import Db
from bot.store.tables import campaigns, cards, menus
from bot.store.tables import channels as links
from engine import Refused
from engine.model.open_items import OpenItem
from engine.sight import is_secret


async def _personal(context: Context, here: Campaign | None) -> Personal:
    """What waits for this person that `here` doesn't list, and what she could cut in on anywhere."""
    services, found, own = context.services, [], []
    listed = [item.id for item in pending_items(here)] if here else []
    async with services.database.reading() as db:
        for each in await links.on_server(db, context.guild):
            with suppress(Refused, DecodeError):  # One that can't be loaded must not hide the rest.
                if not each.shelved and (campaign := await services.campaigns.by_id(db, each.id)):
                    hers = list(yours(campaign, context.actor(campaign), int(services.clock())))
                    if here and here.id == campaign.id:
                        hers = [one for one in hers if one.optional or one.item.id not in listed]
                    else:
                        own += [(campaign, line) for line, _ in on_her_sheets(campaign, context.person)]
                    if hers:
                        posted = await cards.find(db, each.id, [one.item.id for one in hers])
                        home = (await links.of(db, each.id) or [0])[0]
                        found += [(campaign, one, posted.get(one.item.id), home) for one in hers]
    readable, stranded = {context.channel: True}, []
    lines: dict[bool, list[str]] = {False: [], True: []}
    for campaign, one, card, home in found:
        privacy = one.item.privacy
        place = int(privacy.place) if privacy and privacy.place else card.channel if card else home
        entitled = context.is_gm(campaign.settings) or (privacy and context.viewer(campaign).sees(privacy))
        if not entitled and is_secret(privacy):
            continue
        if not entitled and place not in readable:  # Discord is asked, as she may have left it.
            channel = await private_places.find(context.interaction.client, place)
            readable[place] = bool(await private_places.readers(channel, [context.person]))
        name = "" if here and here.id == campaign.id else f"{bold(campaign.name)}: "
        if entitled or readable[place]:
            where = f" · in <#{place}>" if place != context.channel and not card else ""
            lines[one.optional].append(bullet(campaign, name + one.line + where, card))
        elif not one.optional and await _is_stranded(context, one.item):
            how = f"/pending in <#{home}> lets you answer" if name else "press Answer here"
            lines[False].append(bullet(campaign, f"{name}{one.line} · its place was deleted: {how}", None))
            stranded += [] if name else [one.item]
    lines[False] += [bullet(campaign, f"{bold(campaign.name)}: {line}", None) for campaign, line in own]
    return Personal(lines[False], lines[True], stranded)


async def _is_stranded(context: Context, item: OpenItem) -> bool:
    """Whether this person was in its private place, and that has been deleted."""
    privacy, client = item.privacy, context.interaction.client
    if not privacy or not privacy.place or context.person not in privacy.present:
        return False
    return await is_gone(client, int(privacy.place))


@control("stranded")
async def answer_here(context: Context, key: str) -> None:
    """Show an item whose private place was deleted to someone who could see it there, from now on."""
    async with context.services.database.reading() as db:
        item = (await context.load(db)).state.item(key)
    stranded = item and await _is_stranded(context, item)
    async with context.writing() as (db, campaign):
        item = campaign.state.item(key)
        if not (stranded and item and item.privacy):
            raise Refused("That is over now. /pending shows what is still open.")
        shown_to = tuple(dict.fromkeys((*item.privacy.shown_to, context.person)))
        item = replace(item, privacy=replace(item.privacy, shown_to=shown_to))
        still_open = tuple(item if each.id == key else each for each in campaign.state.open)
        campaign = replace(campaign, state=replace(campaign.state, open=still_open))
        await campaigns.update(db, campaign)
    await context.reply.private(items.open_card(campaign, item))


async def _listing(context: Context, db: Db, campaign: Campaign, start: int, personal: Personal) -> Card:
    keys = [item.id for item in pending_items(campaign)]
    proposed = await menus.proposed(db, campaign.id, None if campaign.viewer.gm else context.person)
    posted = await cards.find(db, campaign.id, [*keys, *map(proposal_key, proposed)])
    return pending_card(campaign, start if 0 <= start < len(keys) else 0, posted, proposed, personal)


async def _card(context: Context, start: int) -> tuple[Campaign, Card]:
    personal = await _personal(context, await context.campaign())
    async with context.reading() as (db, campaign):
        return campaign, await _listing(context, db, campaign, start, personal)


@slash()
async def pending(context: Context) -> None:
    """What waits for whom, here and for you elsewhere. It posts any lost card again"""
    try:
        await _list_and_mend(context, 0)
    except NoCampaign:
        personal = await _personal(context, None)
        if not any(personal):
            raise
        await context.reply.private(elsewhere_card(personal))


@control("pending")
async def _list_and_mend(context: Context, start: int) -> None:
    campaign, card = await _card(context, start)
    await context.look_up(card)
    if await show_again(context, campaign, pending_page(campaign, start)):
        await context.reply.amend((await _card(context, start))[1])
    await direct.catch_up(context, campaign)


@control("pending-page")
async def turn_page(context: Context, start: int, page: int) -> None:
    await context.look_up((await _card(context, start))[1], max(page, 0))


@control("pending-elsewhere")
async def turn_page_elsewhere(context: Context, page: int) -> None:
    await context.look_up(elsewhere_card(await _personal(context, None)), max(page, 0))


@source("pending")
async def pending_again(context: Context, db: Db, campaign: Campaign, start: str) -> Card:
    """For the page buttons of a list that an earlier release posted."""
    return await _listing(context, db, campaign, number(start), Personal())


@control("dms")
async def switch_direct_messages(context: Context, on: int) -> None:
    """Turn this person's direct messages from a campaign on or off."""
    key = context.wanted or 0
    await direct.change_settings(
        context, key, lambda settings: settings.with_dms(context.person, on=bool(on))
    )
    said = "are on again" if on else "are off. What waits for you is still in /pending"
    await context.reply.private(
        Card(content=f"Direct messages from that campaign {said}.", rows=[[dm_switch(key, on=not on)]])
    )


@control("repost")
async def repost(context: Context) -> None:
    key = "".join(context.values)
    async with context.services.order.hold(context.wanted or 0, [key]):
        async with context.services.database.reading() as db:
            campaign = await context.load(db)
        item = campaign.seen_by(context.viewer(campaign)).state.item(key)
        if item is None or not items.has_card(item):
            raise Refused("That is over now. /pending shows what is still open.")
        here = str(context.channel) if await places.is_private(context, campaign) else None
        if (item.privacy.place if item.privacy else None) != here:
            # Neither is a private card published, nor a public one taken out of sight.
            await context.reply.private(items.open_card(campaign, item))
            return
        moved = Redraw(item, items.open_card(campaign, item), new=True, here=True, moves=True)
        await show(context, campaign, [moved], {})
