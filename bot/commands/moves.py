"""Making moves."""

from bot.cards.sheet import MORE_MOVES
from bot.commands import suggest
from bot.commands.registry import Modifier, Note, Typed, control, slash
from bot.road import play
from bot.visit import Visit
from engine import actions


@slash(
    name=suggest.moves,
    target=suggest.targets,
    stat=suggest.stats,
    bonus=suggest.bonuses,
    character=suggest.playable,
)
async def move(
    visit: Visit,
    name: Typed,
    target: Typed = "",
    stat: Typed = "",
    bonus: Typed = "",
    modifier: Modifier = 0,
    note: Note = "",
    dice: Typed = "",
    character: Typed = "",
) -> None:
    """Make a move, and play it to its end

    Args:
        name: The move
        target: Who it is aimed at, or who helps in a Crisis
        stat: What to roll, for a move that leaves it open
        bonus: A bonus of yours that applies, or none
        modifier: Anything else to add, from −3 to +3
        note: What you do, in your own words
        dice: Your real dice, like 4 5, if this table allows them
        character: Who acts, if not your active character
    """
    await play(visit, actions.StartMove(name, target, stat, bonus, modifier, note, dice, character=character))


@control("move")
async def move_from_sheet(visit: Visit, character: str) -> None:
    await play(visit, actions.StartMove("".join(visit.values).removeprefix(MORE_MOVES), character=character))


@slash(stat=suggest.stats, character=suggest.playable)
async def roll(
    visit: Visit,
    stat: Typed = "",
    modifier: Modifier = 0,
    note: Note = "",
    secret: bool = False,
    character: Typed = "",
) -> None:
    """Roll the game's dice, with no effects

    Args:
        stat: A stat to add
        modifier: Anything else to add, from −3 to +3
        note: What it is for
        secret: Show it only to you, and to the GMs in the log
        character: Who acts, if not your active character
    """
    await play(visit, actions.PlainRoll(stat, modifier, note, secret, character=character))


@slash(target=suggest.hooked, character=suggest.playable)
async def bribe(visit: Visit, target: Typed, request: Note, character: Typed = "") -> None:
    """Spend a Hook to offer Experience for a favour

    Args:
        target: Someone you hold a Hook in
        request: What you want done
        character: Who acts, if not your active character
    """
    await play(visit, actions.OfferBribe(target, request, character=character))


@slash(character=suggest.playable)
async def advance(visit: Visit, character: Typed = "") -> None:
    """Spend Experience on an Advance

    Args:
        character: Who advances, if not your active character
    """
    await play(visit, actions.TakeAdvance(character=character))


@slash(condition=suggest.marked, ally=suggest.targets, character=suggest.playable)
async def recover(visit: Visit, condition: Typed, ally: Typed, character: Typed = "") -> None:
    """Play the scene that clears a condition

    Args:
        condition: The one to clear
        ally: Who reaches out to you
        character: Who recovers, if not your active character
    """
    await play(visit, actions.Recover(condition, ally, character=character))
