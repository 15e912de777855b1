"""The controls of a private menu. A menu is found only by the person whom it asked."""

from msgspec.structs import replace

from bot.cards import forms
from bot.cards.card import SELECT_OPTIONS
from bot.cards.card import control as control_id
from bot.cards.menus import menu_card
from bot.commands.homebrew import show_written, written_move
from bot.commands.registry import control
from bot.commands.router import UnknownControl, number
from bot.delivery.messages import typed_in
from bot.road import play, write_and_play
from bot.store import menus
from bot.store.campaign import Campaign
from bot.store.connections import Db
from bot.store.menus import Menu, Way
from bot.visit import Visit
from engine import Refused
from engine.actions import Deed
from engine.rulebook import homebrew
from engine.rulebook.rules import Game


async def _menu(db: Db, visit: Visit, campaign: Campaign, key: int) -> Menu:
    menu = await menus.find(db, campaign.id, visit.person, key)
    if menu is None or (visit.interaction.message and not visit.on_private_message):
        raise Refused("That menu is someone else's, or very old. Use its command again.")
    visit.menu = menu.first
    return menu


async def _way(visit: Visit, key: int, index: int) -> tuple[Campaign, Way, Deed]:
    async with visit.reading() as (db, campaign):
        ways = (await _menu(db, visit, campaign, key)).ways
    if not 0 <= index < len(ways) or (deed := ways[index].deed) is None:
        raise UnknownControl
    return campaign, ways[index], deed


@control("choose")
async def choose(visit: Visit, key: int, button: str) -> None:
    index = number("".join(visit.values) or button)
    campaign, way, deed = await _way(visit, key, index)
    form_id = control_id(campaign.id, "wrote", key, index)
    if way.write == "move":
        await visit.reply.form(forms.move_form(campaign.game, form_id))
    elif way.write == "target":
        await visit.reply.form(forms.stranger_form(form_id))
    else:
        await play(visit, deed)


@control("wrote")
async def wrote(visit: Visit, key: int, index: int) -> None:
    _, way, deed = await _way(visit, key, index)
    typed = typed_in(visit.interaction)

    def write(game: Game) -> tuple[homebrew.Moves, Deed]:
        move, rule = written_move(game, typed)
        if move in game.homebrew:
            raise Refused(
                f"This table has a move called {rule.name} already. Pick it from /advance, or rename yours."
            )
        return homebrew.merged(game, {move: rule}), replace(deed, choice=move)

    if way.write == "move":
        campaign = await write_and_play(visit, write)
        await show_written(visit, campaign, written_move(campaign.game, typed)[0])
    elif way.write == "target":
        await play(visit, replace(deed, target=f'"{typed.get("name", "")}"'))
    else:
        raise UnknownControl


@control("more")
async def more(visit: Visit, key: int, start: int) -> None:
    async with visit.reading() as (db, campaign):
        menu = await _menu(db, visit, campaign, key)
    await visit.reply.update(menu_card(campaign.id, key, menu, max(start, 0)))


@control("tick")
async def tick(visit: Visit, key: int, start: int) -> None:
    async with visit.writing() as (db, campaign):
        menu = await _menu(db, visit, campaign, key)
        shown = menu.ways[start : start + SELECT_OPTIONS]
        ticked = tuple(
            way.key for way in menu.ways if way.key in (visit.values if way in shown else menu.ticked)
        )
        menu = replace(menu, ticked=ticked)
        await menus.keep(db, campaign.id, visit.person, key, menu)
    await visit.reply.update(menu_card(campaign.id, key, menu))


@control("confirm")
async def confirm(visit: Visit, key: int) -> None:
    # Through the writer's queue, so that a tick made a moment ago is counted.
    async with visit.services.database.writing() as db:
        menu = await _menu(db, visit, await visit.load(db, lock=True), key)
    if menu.deed is None:
        raise UnknownControl
    await play(visit, replace(menu.deed, picks=menu.ticked))
