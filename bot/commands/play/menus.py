"""The controls of a private menu. A menu is found only by the person whom it asked."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS
from bot.cards.kit.card import control as control_id
from bot.cards.play.menus import menu_card
from bot.cards.setup import forms
from bot.commands.homebrew import writing
from bot.commands.options.names import character_named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import control
from bot.interaction.routing.router import UnknownControl, number
from bot.store.db.connections import Db
from bot.store.tables import menus
from bot.store.tables.menus import Draft, Menu, MenuOption
from engine import Refused
from engine.model.actions import Answer, Deed, Learn, Recover, TakeAdvance
from engine.queries import stranger


async def _menu(db: Db, context: Context, campaign: Campaign, key: int) -> Menu:
    menu = await menus.find(db, campaign.id, context.person, key)
    if menu is None or (context.interaction.message and not context.on_private_message):
        raise Refused("That menu is someone else's, or very old. Use its command again.")
    return menu


async def _option(context: Context, key: int, index: int) -> tuple[Campaign, MenuOption, Deed, int]:
    async with context.reading() as (db, campaign):
        menu = await _menu(db, context, campaign, key)
    options = menu.options
    if not 0 <= index < len(options) or (deed := options[index].deed) is None:
        raise UnknownControl
    return campaign, options[index], deed, menu.first


def _at_stranger(deed: Deed, name: str) -> Deed:
    if isinstance(deed, Answer):
        return replace(deed, text=name)
    return replace(deed, **{"ally" if isinstance(deed, Recover) else "target": stranger(name)})


@control("choose")
async def choose(context: Context, key: int, button: str) -> None:
    index = number("".join(context.values) or button)
    campaign, option, deed, first = await _option(context, key, index)
    form_id = control_id(campaign.id, "wrote", key, index)
    if option.write == "move":
        await context.reply.form(forms.move_form(campaign.game, form_id))
    elif option.write == "target":
        await context.reply.form(forms.stranger_form(form_id))
    else:
        await play(context, deed, menu=first, back=key)


@control("wrote")
async def wrote(context: Context, key: int, index: int) -> None:
    campaign, option, deed, first = await _option(context, key, index)
    if option.write == "move" and isinstance(deed, TakeAdvance | Learn):
        # By id: a GM may be the one who saves it.
        taker = character_named(context, campaign, deed.character).id
        await writing.sent(context, campaign, Draft({}, deed=replace(deed, character=taker)), first)
    elif option.write == "target":
        await play(context, _at_stranger(deed, *await context.boxes("name")), menu=first)
    else:
        raise UnknownControl


@control("more")
async def more(context: Context, key: int, start: int) -> None:
    async with context.reading() as (db, campaign):
        menu = await _menu(db, context, campaign, key)
    await context.reply.update(menu_card(campaign.id, key, menu, max(start, 0)))


@control("section")
async def section(context: Context, key: int, _: int) -> None:
    await more(context, key, number("".join(context.values)))


@control("tick")
async def tick(context: Context, key: int, start: int) -> None:
    async with context.writing(incidental=True) as (db, campaign):
        menu = await _menu(db, context, campaign, key)
        shown = menu.options[start : start + SELECT_OPTIONS]
        ticked = tuple(
            option.key
            for option in menu.options
            if option.key in (context.values if option in shown else menu.ticked)
        )
        menu = replace(menu, ticked=ticked)
        await menus.keep(db, campaign.id, context.person, key, menu)
    await context.reply.update(menu_card(campaign.id, key, menu))


@control("confirm")
async def confirm(context: Context, key: int) -> None:
    # Through the writer's queue, so that a tick made a moment ago is counted.
    async with context.writing(incidental=True) as (db, campaign):
        menu = await _menu(db, context, campaign, key)
    if menu.deed is None:
        raise UnknownControl
    await play(context, replace(menu.deed, picks=menu.ticked), menu=menu.first)
