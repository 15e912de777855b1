"""/clock."""

from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Dropdown, SelectOption
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Title, Typed, group, slash
from engine import actions, limits
from engine.refusals import Refused

Size = app_commands.Range[int, 1, limits.CLOCK_SIZE]
clock = group("clock", "For GMs: alarms, deadlines and health bars")


@slash(clock)
async def add(context: Context, name: Title, size: Size, hidden: bool = False) -> None:
    """Put a clock on the board

    Args:
        name: What happens when it is full
        size: How many ticks that takes
        hidden: Only GMs see it, in /pending, until /clock reveal
    """
    await play(context, actions.AddClock(name, size, hidden))


@slash(clock, name=autocomplete.clocks)
async def tick(context: Context, name: Typed, by: int = 1) -> None:
    """Move a clock on, or back

    Args:
        name: The clock
        by: How far: 1 unless given, and may be negative
    """
    await play(context, actions.TickClock(name, by))


@slash(clock, name=autocomplete.clocks)
async def remove(context: Context, name: Typed) -> None:
    """Take a clock away

    Args:
        name: The clock
    """
    await play(context, actions.RemoveClock(name))


@slash(clock, name=autocomplete.clocks)
async def reveal(context: Context, name: Typed) -> None:
    """Show the table a hidden clock

    Args:
        name: The clock
    """
    await play(context, actions.RevealClock(name))


def which_clock(campaign: Campaign, *, shared_tracks: bool = False) -> Dropdown:
    names = {key: clock.name for key, clock in campaign.state.clocks.items()}
    names |= {
        key: track.name for key, track in campaign.game.tracks.items() if track.shared and shared_tracks
    }
    if not names:
        raise Refused("There is no clock now.")
    options = [SelectOption(name, key, ticked=len(names) == 1) for key, name in names.items()]
    return Dropdown("clock", "Which clock?", options[:SELECT_OPTIONS])
