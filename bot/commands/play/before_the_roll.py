"""What a GM does before the dice: calling for a move, and giving a bonus."""

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Box, Dropdown, SelectOption
from bot.commands.gm_group import gm
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.registry import Modifier, Note, Typed, slash
from bot.interaction.routing.router import UnknownControl
from engine import actions, limits
from engine.queries import playable
from engine.text import signed


@slash(gm, character=autocomplete.in_play, move=autocomplete.moves)
async def call(context: Context, character: Typed, move: Typed, note: Note = "") -> None:
    """Ask for a move. Its card has Roll, and they may decline

    Args:
        character: Of whom
        move: Which one
        note: What is happening, in your own words
    """
    await play(context, actions.CallFor(character, move, note))


def _call(campaign: Campaign, key: str) -> Blank:
    if key not in campaign.state.names:
        raise UnknownControl
    sheet = campaign.state.character(key)
    moves = [
        SelectOption(rule.name, key) for key, rule in playable(campaign.game, campaign.state, sheet).items()
    ]
    which = (
        [Dropdown("move", "Which move?", moves)] if 0 < len(moves) <= SELECT_OPTIONS else []
    )  # Or it asks.
    return f"A call for {sheet.name}", [*which, Box("note", "What is happening, if you like", limits.NOTE)]


@form("call", _call)
async def called(context: Context, character: str, typed: dict[str, str]) -> None:
    await call(context, character, typed["move"], typed["note"])


@slash(gm, character=autocomplete.in_play, bonus=autocomplete.every_bonus)
async def bonus(
    context: Context, character: Typed, bonus: Typed, by: Modifier | None = None, remove: bool = False
) -> None:
    """Grant a bonus or a penalty, or take one away

    Args:
        character: Whose
        bonus: One of the game's, or any name for a one-off on their next roll
        by: What a one-off adds: 1 unless given, and may be negative
        remove: Take it away instead
    """
    await play(context, actions.SetBonus(character, bonus, remove, by))


def _one_off(_: Campaign, __: str) -> Blank:
    amounts = [*range(1, limits.MODIFIER + 1), *range(-1, -limits.MODIFIER - 1, -1)]
    return "On their next roll", [
        Box("name", "What helps or hinders", limits.NAME, hint="High ground", required=True),
        Dropdown("by", "By how much?", [SelectOption(signed(n), str(n), ticked=n == 1) for n in amounts]),
    ]


@form("one-off", _one_off)
async def one_off(context: Context, character: str, typed: dict[str, str]) -> None:
    await play(context, actions.SetBonus(character, typed["name"], by=whole_number(typed["by"] or "1")))
