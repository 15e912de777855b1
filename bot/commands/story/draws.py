"""/draw, and a draw's controls. A draw is found only by the person who drew it."""

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.play import draws as cards
from bot.commands.options import autocomplete
from bot.commands.options.names import named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.drawing import drawing
from bot.interaction.routing.registry import Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl, number
from bot.store.db.connections import Db
from bot.store.tables import menus
from engine import Refused, actions
from engine.model.draws import Draw
from engine.queries import ONLY, again, draw, edited, offered, parts_of, readied
from engine.text import find


@slash(None, "draw", table=autocomplete.tables)
async def draw_from(context: Context, table: Typed = "") -> None:
    """Draw a mission, an event, a person, a place or a name, in private

    Args:
        table: What to draw. It asks unless you say
    """
    if not table:
        campaign = await context.campaign()
        _check_there_are_tables(campaign)
        await context.look_up(cards.tables_card(campaign))
        return
    async with drawing(context) as (db, campaign, drawer):
        made = draw(drawer, _table_meant(campaign, table))
        await menus.keep_draw(db, campaign.id, context.person, context.interaction.id, made)
    await context.look_up(cards.draw_card(campaign, context.interaction.id, made))


@control("draw")
async def draw_pressed(context: Context, table: str) -> None:
    """Draw from the table that a button names, or that was picked in a select, whose id has a `#`."""
    await draw_from(context, "".join(context.values) if table.startswith("#") else table)


def _check_there_are_tables(campaign: Campaign) -> None:
    if not offered(campaign.game, gm=campaign.viewer.gm):
        hidden = (
            ""
            if campaign.settings.style.unofficial
            else " or show the unofficial ones with /campaign settings"
        )
        raise Refused(
            f"There is nothing here for you to draw from. A GM can add tables with /homebrew import{hidden}."
        )


def _table_meant(campaign: Campaign, typed: str) -> str:
    theirs, every = (
        {key: table.name for key, table in offered(campaign.game, gm=gm).items()}
        for gm in (campaign.viewer.gm, True)
    )
    if (key := find(typed, every)) and key not in theirs:
        raise Refused(f"{every[key]} is meant to surprise, so only a GM draws it. /draw shows what you can.")
    _check_there_are_tables(campaign)
    return named(typed, theirs, "table")


async def _kept(db: Db, context: Context, campaign: Campaign, key: int) -> Draw:
    made = await menus.find_draw(db, campaign.id, context.person, key)
    if made is None or made.table not in offered(campaign.game, gm=campaign.viewer.gm):
        raise Refused("That draw is someone else's, or very old. Use /draw again.")
    return made


async def _read(context: Context, key: int) -> tuple[Campaign, Draw]:
    async with context.reading() as (db, campaign):
        return campaign, await _kept(db, context, campaign, key)


@source("draw")
async def draw_page(context: Context, db: Db, campaign: Campaign, key: str) -> Card:
    return cards.draw_card(campaign, number(key), await _kept(db, context, campaign, number(key)))


@control("again")
@control("part-again")
async def draw_again(context: Context, key: int) -> None:
    async with drawing(context) as (db, campaign, drawer):
        made, part = await _kept(db, context, campaign, key), "".join(context.values)
        made = again(drawer, made, part) if part else draw(drawer, made.table)
        await menus.keep_draw(db, campaign.id, context.person, key, made)
    await context.look_up(cards.draw_card(campaign, key, made))


@control("reword")
async def open_part(context: Context, key: int) -> None:
    (campaign, made), part = await _read(context, key), "".join(context.values) or ONLY
    if part not in made.parts or part not in parts_of(campaign.game, made.table):
        raise UnknownControl
    await context.reply.form(cards.part_form(campaign, key, made, part))


@control("reworded")
async def reworded(context: Context, key: int, part: str) -> None:
    (text,) = await context.boxes("text")
    async with drawing(context) as (db, campaign, _):
        made = edited(campaign.game, await _kept(db, context, campaign, key), part, text)
        await menus.keep_draw(db, campaign.id, context.person, key, made)
    await context.look_up(cards.draw_card(campaign, key, made))


async def _ready(context: Context, key: int) -> tuple[Campaign, Draw]:
    async with drawing(context) as (db, campaign, drawer):
        made = readied(drawer, await _kept(db, context, campaign, key))
        await menus.keep_draw(db, campaign.id, context.person, key, made)
    return campaign, made


@control("show-draw")
async def show(context: Context, key: int) -> None:
    await context.reply.public(cards.shown_card(*await _ready(context, key)))


@control("use-draw")
async def use(context: Context, key: int) -> None:
    _, made = await _ready(context, key)
    await play(context, actions.UseDraw(made), menu=key)


@control("orders")
async def orders(context: Context) -> None:
    await context.reply.private(cards.orders_card(await context.campaign()))


@source("orders")
async def orders_again(_: Context, __: Db, campaign: Campaign, ___: str) -> Card:
    return cards.orders_card(campaign)
