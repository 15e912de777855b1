"""/item, and the same from a sheet's buttons."""

from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import Box
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.registry import Typed, control, group, slash
from engine import actions, limits

Count = app_commands.Range[int, 1, limits.ITEM_COUNT]
item = group("item", "What your character carries")


@slash(item, character=autocomplete.playable)
async def add(context: Context, name: Typed, count: Count = 1, character: Typed = "") -> None:
    """Put an item on your sheet

    Args:
        name: What it is
        count: How many: 1 unless given
        character: Whose sheet, if not your active character's
    """
    await play(context, actions.Carry("add", name, count, character=character))


@slash(item, name=autocomplete.carried, character=autocomplete.playable)
async def use(context: Context, name: Typed, count: Count = 1, character: Typed = "") -> None:
    """Use up, spend or lose an item

    Args:
        name: The item
        count: How many: 1 unless given
        character: Whose, if not your active character's
    """
    await play(context, actions.Carry("use", name, count, character=character))


@slash(item, name=autocomplete.carried, to=autocomplete.others, character=autocomplete.playable)
async def give(context: Context, name: Typed, to: Typed, count: Count = 1, character: Typed = "") -> None:
    """Hand an item to someone else

    Args:
        name: The item
        to: Who takes it
        count: How many: 1 unless given
        character: Whose, if not your active character's
    """
    await play(context, actions.Carry("give", name, count, to, character=character))


def _new_item(_: Campaign, __: str) -> Blank:
    name = Box("name", "What it is", limits.NAME, hint="Rope", required=True)
    return "Add an item", [name, Box("count", "How many", 4, "1", required=True)]


@form("add-item", _new_item, gm=False)
async def add_item(context: Context, character: str, typed: dict[str, str]) -> None:
    await play(
        context, actions.Carry("add", typed["name"], whole_number(typed["count"]), character=character)
    )


@control("use-item")
async def use_item(context: Context, character: str) -> None:
    await play(context, actions.Carry("use", character=character))


@control("give-item")
async def give_item(context: Context, character: str) -> None:
    await play(context, actions.Carry("give", character=character))
