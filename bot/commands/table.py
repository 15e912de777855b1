"""/pending, /board and /map: the table at a glance."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from bot.cards import items
from bot.cards.board import board_card, link, pending_card, pending_page
from bot.cards.card import Card
from bot.cards.notices import say
from bot.commands.registry import control, slash, source
from bot.commands.router import number
from bot.delivery import channels
from bot.delivery.announce import find, show, show_again
from bot.delivery.redraws import Redraw
from bot.store import campaigns, cards
from bot.store.campaign import Campaign, Posted
from bot.store.connections import Db
from bot.visit import Visit
from engine import Refused
from engine.refusals import NotInThisGame


@source("pending")
async def pending_again(_: Visit, db: Db, campaign: Campaign, start: str) -> Card:
    keys = [item.id for item in campaign.state.open]
    first = max(number(start), 0)
    return pending_card(campaign, first if first < len(keys) else 0, await cards.find(db, campaign.id, keys))


@slash()
async def pending(visit: Visit) -> None:
    """Who owes what, with links. It posts any lost card again"""
    await _list_and_mend(visit, 0)


@control("pending")
async def _list_and_mend(visit: Visit, start: int) -> None:
    async with visit.reading() as (db, campaign):
        card = await pending_again(visit, db, campaign, str(start))
    await visit.look_up(card)
    if await show_again(visit, campaign, pending_page(campaign, start)):
        async with visit.reading() as (db, campaign):
            card = await pending_again(visit, db, campaign, str(start))
        await visit.reply.amend(card)


async def _moved(visit: Visit, campaign: Campaign, old: Posted, new: Posted) -> None:
    with suppress(*channels.FAILURES):
        await channels.edit(
            visit.interaction.client, old, Card(content=f"This card [has moved]({link(campaign, new)}).")
        )


@control("repost")
async def repost(visit: Visit) -> None:
    key = "".join(visit.values)
    async with visit.services.order.hold(visit.wanted or 0, [key]):
        campaign = await visit.campaign()
        item = campaign.state.item(key)
        if item is None or not items.has_card(item):
            raise Refused("That is over now. /pending shows what is still open.")
        old = await find(visit, campaign, [key])
        new = await show(visit, campaign, [Redraw(item, items.open_card(campaign, item), new=True)], {})
        if old and new:
            await _moved(visit, campaign, old[key], new[key])


@slash()
async def board(visit: Visit) -> None:
    """Pin a card of the whole table, which keeps itself up to date"""
    client = visit.interaction.client
    posted = await visit.reply.public(board_card(shown := await visit.campaign()))
    if posted is None:
        return
    async with visit.writing() as (db, campaign):
        old = campaign.settings.board
        campaign = structs.replace(campaign, settings=structs.replace(campaign.settings, board=posted))
        await campaigns.update(db, campaign)
    if campaign.revision != shown.revision:
        visit.services.boards.touch(campaign)
    if old:
        with suppress(*channels.FAILURES):
            await channels.message_at(client, old).delete()
    try:
        await channels.message_at(client, posted).pin()
    except channels.FAILURES as error:
        reason = channels.why(error, visit.interaction, "pin_messages", "read_message_history")
        await visit.reply.private(
            say(f"The board is up, and will follow play, but I couldn't pin it. {reason}")
        )


@source("board")
async def board_again(_: Visit, __: Db, campaign: Campaign, ___: str) -> Card:
    return board_card(campaign)


def _map_card(campaign: Campaign, *, picture: bool) -> Card:
    from bot.cards.hooks import map_card  # Pillow is loaded only at a table that wants a map.

    return map_card(campaign, picture=picture)


@slash(None, "map")
async def hook_map(visit: Visit) -> None:
    """A picture of who holds Hooks in whom"""
    campaign = await visit.campaign()
    if not campaign.game.hooks:
        raise NotInThisGame(campaign.game.name, "Hooks")
    if not campaign.state.characters:
        raise Refused("There is nobody to draw yet. Begin with /character create.")
    card = await asyncio.to_thread(
        _map_card, campaign, picture=visit.interaction.app_permissions.attach_files
    )
    if card.upload is None:
        card = replace(card, content="I am missing the Attach Files permission, so here it is in words.")
    await visit.reply.public(card)


@source("map")
async def map_again(_: Visit, __: Db, campaign: Campaign, ___: str) -> Card:
    return await asyncio.to_thread(_map_card, campaign, picture=False)
