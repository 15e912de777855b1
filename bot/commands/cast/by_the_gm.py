"""The /gm commands that change a character or their sheet."""

import discord

from bot.commands.gm_group import gm
from bot.commands.options import autocomplete
from bot.interaction import places
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Note, Typed, slash
from engine import Refused, actions
from engine.queries import PAST
from engine.refusals import NotInThisGame
from engine.rulebook.schema.parts import names
from engine.text import find


def _shortcut(peril: str) -> None:
    async def change(context: Context, character: Typed, by: int = 1, reason: Note = "") -> None:
        game = (await context.campaign(gm=True)).game
        if not game.has("Crises") and not find(peril, names(game.tracks)):
            raise NotInThisGame(game.name, "Crises")
        await play(context, actions.AdjustTrack(character, peril, by, reason))

    change.__doc__ = f"""Raise or lower a spy's {peril.capitalize()}

    Args:
        character: Whose
        by: How much: 1 unless given, and may be negative
        reason: Why, for the log
    """
    slash(gm, peril, character=autocomplete.in_play)(change)


for _peril in ("heat", "suspicion", "pain"):
    _shortcut(_peril)


@slash(gm, character=autocomplete.in_play, track=autocomplete.tracks)
async def track(context: Context, character: Typed, track: Typed, by: int = 1, reason: Note = "") -> None:
    """Raise or lower any track or counter

    Args:
        character: Whose: anyone, for one that the table shares
        track: Which one
        by: How much: 1 unless given, and may be negative
        reason: Why, for the log
    """
    await play(context, actions.AdjustTrack(character, track, by, reason))


@slash(gm, holder=autocomplete.in_play, target=autocomplete.others)
async def hooks(context: Context, holder: Typed, target: Typed, by: int, reason: Note = "") -> None:
    """Give or take Hooks

    Args:
        holder: Who holds them
        target: Whom they are held in
        by: How many: may be negative
        reason: Why, for the log
    """
    await play(context, actions.AdjustHooks(holder, target, by, reason))


@slash(gm, character=autocomplete.in_play)
async def xp(context: Context, character: Typed, by: int, reason: Note = "") -> None:
    """Give or take Experience

    Args:
        character: Whose
        by: How much: may be negative
        reason: Why, for the log
    """
    await play(context, actions.AdjustExperience(character, by, reason))


@slash(gm, character=autocomplete.in_play, stat=autocomplete.stats)
async def stat(context: Context, character: Typed, stat: Typed, value: int) -> None:
    """Set a stat

    Args:
        character: Whose
        stat: Which one
        value: Its new value
    """
    await play(context, actions.SetStat(character, stat, value))


@slash(gm, character=autocomplete.anyone)
async def assign(context: Context, character: Typed, member: discord.Member) -> None:
    """Hand a character, and their secret, to another player

    Args:
        character: Who
        member: Their new player
    """
    if member.bot:
        raise Refused("A bot can't play a character. Name a person.")
    await play(context, actions.Assign(character, str(member.id)))


@slash(gm, character=autocomplete.retired)
async def restore(context: Context, character: Typed) -> None:
    """Bring a retired character back

    Args:
        character: Who
    """
    await play(context, actions.Restore(character))


@slash(gm)
async def cancel(context: Context) -> None:
    """Drop an open move or offer, returning what was paid"""
    await play(context, actions.Cancel())


@slash(gm, character=autocomplete.in_play, condition=autocomplete.conditions)
async def condition(context: Context, character: Typed, condition: Typed = "", clear: bool = False) -> None:
    """Inflict a condition, or lift one

    Args:
        character: On whom
        condition: Which one: the player picks unless you name it
        clear: Lift it instead
    """
    await play(context, (actions.Lift if clear else actions.Inflict)(character, condition))


@slash(gm, character=autocomplete.in_play)
async def combat(
    context: Context,
    character: Typed,
    deathbells: bool | None = None,
    shadowed: bool | None = None,
    taken_out: bool | None = None,
) -> None:
    """Take a fight's toll: one condition for each thing that happened

    Args:
        character: Who fought
        deathbells: They heard Deathbells
        shadowed: They became Shadowed
        taken_out: They were Taken Out
    """
    tolls = {"deathbells": deathbells, "shadowed": shadowed, "taken_out": taken_out}
    given = any(paid is not None for paid in tolls.values())
    await play(
        context,
        actions.TakeToll(character, tuple(key for key, paid in tolls.items() if paid) if given else None),
    )


@slash(gm, character=autocomplete.villains)
async def redeem(context: Context, character: Typed) -> None:
    """End a villain phase, clearing every condition

    Args:
        character: The villain
    """
    await play(context, actions.Redeem(character))


@slash(gm, character=autocomplete.in_play, text=autocomplete.tags)
async def tag(context: Context, character: Typed, text: Note, remove: bool = False) -> None:
    """Put a lasting tag on a sheet, or take one off

    Args:
        character: Whose sheet
        text: The tag
        remove: Take it off instead
    """
    await play(context, actions.SetTag(character, text, remove))


@slash(gm, character=autocomplete.hidden, to=autocomplete.audiences)
async def reveal(context: Context, character: Typed, to: Typed = "") -> None:
    """Show a hidden character to one player, a private place, or everyone

    Args:
        character: Who
        to: A player, a private place, or everyone. It asks unless you say
    """
    if character == PAST:
        await play(context, actions.RevealPast())
        return
    known = await places.called(context, await context.campaign(gm=True)) if to.startswith("#") else {}
    if to.startswith("#") and to not in known:
        raise Refused("That isn't one of this campaign's private places that I know. Use /gm reveal in it.")
    await play(context, actions.Reveal(character, to, known.get(to)))


@slash(gm, character=autocomplete.anyone)
async def remove(context: Context, character: Typed) -> None:
    """Remove a character made in error or malice, sheet and all

    Args:
        character: Who
    """
    await play(context, actions.RemoveCharacter(character))
