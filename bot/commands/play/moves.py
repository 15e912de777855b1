"""Making moves."""

from bot.cards.sheets.controls import MORE_MOVES
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import SWAY, Advantage, Modifier, Note, Typed, control, slash
from engine import actions


@slash(
    name=autocomplete.moves,
    target=autocomplete.targets,
    stat=autocomplete.stats,
    bonus=autocomplete.bonuses,
    character=autocomplete.playable,
)
async def move(
    context: Context,
    name: Typed,
    target: Typed = "",
    stat: Typed = "",
    bonus: Typed = "",
    modifier: Modifier = 0,
    note: Note = "",
    dice: Typed = "",
    character: Typed = "",
    secret: bool = False,
    advantage: Advantage = None,
) -> None:
    """Make a move, and play it to its end

    Args:
        name: The move
        target: Who it is aimed at, or who helps in a Crisis
        stat: What to roll, for a move that leaves it open
        bonus: A bonus of yours that applies, or none
        modifier: Anything else to add, from −3 to +3
        note: What you do, in your own words
        dice: Your real dice, like 4 5, if this table allows them. One more with advantage
        character: Who acts, if not your active character
        secret: Show it only to you, and to the GMs in /pending and /log
        advantage: One more die, for or against
    """
    await play(
        context,
        actions.StartMove(
            name,
            target,
            stat,
            bonus,
            modifier,
            note,
            dice,
            secret,
            advantage=SWAY[advantage],
            character=character,
        ),
    )


@control("move")
async def move_from_sheet(context: Context, character: str) -> None:
    if context.on_private_message:  # A posted copy has no home in its ids.
        context.reply.home, context.reply.campaign = f"sheet/{character}", context.wanted or 0
    await play(
        context, actions.StartMove("".join(context.values).removeprefix(MORE_MOVES), character=character)
    )


@slash(stat=autocomplete.stats, character=autocomplete.playable)
async def roll(
    context: Context,
    stat: Typed = "",
    modifier: Modifier = 0,
    note: Note = "",
    secret: bool = False,
    character: Typed = "",
    advantage: Advantage = None,
    dice: Typed = "",
) -> None:
    """Roll the game's dice or any others, with no effects

    Args:
        stat: A stat to add
        modifier: Anything else to add, from −3 to +3
        note: What it is for
        secret: Show it only to you, and to the GMs in the log
        character: Who acts, if not your active character
        advantage: One more die, for or against
        dice: Other dice, like 1d20+3 or 4d6kh3. Or your real dice, like 4 5
    """
    await play(
        context, actions.PlainRoll(stat, modifier, note, secret, SWAY[advantage], dice, character=character)
    )


@slash(target=autocomplete.hooked, character=autocomplete.playable)
async def bribe(context: Context, target: Typed, request: Note, character: Typed = "") -> None:
    """Spend a Hook to offer Experience for a favour

    Args:
        target: Someone you hold a Hook in
        request: What you want done
        character: Who acts, if not your active character
    """
    await play(context, actions.OfferBribe(target, request, character=character))


@slash(character=autocomplete.playable)
async def advance(context: Context, character: Typed = "") -> None:
    """Spend Experience on an Advance

    Args:
        character: Who advances, if not your active character
    """
    await play(context, actions.TakeAdvance(character=character))


@slash(condition=autocomplete.marked, ally=autocomplete.targets, character=autocomplete.playable)
async def recover(context: Context, condition: Typed, ally: Typed = "", character: Typed = "") -> None:
    """Play the scene that clears a condition

    Args:
        condition: The one to clear
        ally: Who reaches out to you, unless it is one that you clear alone
        character: Who recovers, if not your active character
    """
    await play(context, actions.Recover(condition, ally, character=character))


@control("learn")
async def learn_from_a_list(context: Context) -> None:
    await play(context, actions.Learn(""))
