"""/gm. The engine checks who is a GM at each use: Discord drops permissions set on a subcommand."""

import discord

from bot.commands import suggest
from bot.commands.registry import Name, Note, Typed, group, slash
from bot.road import play
from bot.visit import Visit
from engine import Refused, actions

gm = group("gm", "For this campaign's GMs")


def _shortcut(peril: str) -> None:
    async def change(visit: Visit, character: Typed, by: int = 1, reason: Note = "") -> None:
        await play(visit, actions.AdjustTrack(character, peril, by, reason))

    change.__doc__ = f"""Raise or lower a spy's {peril.capitalize()}

    Args:
        character: Whose
        by: How much: 1 unless given, and may be negative
        reason: Why, for the log
    """
    slash(gm, peril, character=suggest.in_play)(change)


for _peril in ("heat", "suspicion", "pain"):
    _shortcut(_peril)


@slash(gm, character=suggest.in_play, track=suggest.tracks)
async def track(visit: Visit, character: Typed, track: Typed, by: int = 1, reason: Note = "") -> None:
    """Raise or lower any track that this game has

    Args:
        character: Whose
        track: Which one
        by: How much: 1 unless given, and may be negative
        reason: Why, for the log
    """
    await play(visit, actions.AdjustTrack(character, track, by, reason))


@slash(gm, holder=suggest.in_play, target=suggest.others)
async def hooks(visit: Visit, holder: Typed, target: Typed, by: int, reason: Note = "") -> None:
    """Give or take Hooks

    Args:
        holder: Who holds them
        target: Whom they are held in
        by: How many: may be negative
        reason: Why, for the log
    """
    await play(visit, actions.AdjustHooks(holder, target, by, reason))


@slash(gm, character=suggest.in_play)
async def xp(visit: Visit, character: Typed, by: int, reason: Note = "") -> None:
    """Give or take Experience

    Args:
        character: Whose
        by: How much: may be negative
        reason: Why, for the log
    """
    await play(visit, actions.AdjustExperience(character, by, reason))


@slash(gm, character=suggest.in_play, stat=suggest.stats)
async def stat(visit: Visit, character: Typed, stat: Typed, value: int) -> None:
    """Set a stat

    Args:
        character: Whose
        stat: Which one
        value: Its new value
    """
    await play(visit, actions.SetStat(character, stat, value))


@slash(gm, stats=suggest.spreads)
async def npc(visit: Visit, name: Name, stats: Typed = "") -> None:
    """Make a character that the GMs play

    Args:
        name: Their name
        stats: Their stats: all 0 unless given
    """
    await play(visit, actions.CreateNpc(name, stats))


@slash(gm, character=suggest.anyone)
async def assign(visit: Visit, character: Typed, member: discord.Member) -> None:
    """Hand a character, and their secret, to another player

    Args:
        character: Who
        member: Their new player
    """
    if member.bot:
        raise Refused("A bot can't play a character. Name a person.")
    await play(visit, actions.Assign(character, str(member.id)))


@slash(gm, character=suggest.retired)
async def restore(visit: Visit, character: Typed) -> None:
    """Bring a retired character back

    Args:
        character: Who
    """
    await play(visit, actions.Restore(character))


@slash(gm)
async def cancel(visit: Visit) -> None:
    """Drop an open move or offer, returning its Hooks"""
    await play(visit, actions.Cancel())


@slash(gm, character=suggest.in_play, condition=suggest.conditions)
async def condition(visit: Visit, character: Typed, condition: Typed = "", clear: bool = False) -> None:
    """Inflict a condition, or lift one

    Args:
        character: On whom
        condition: Which one: the player picks unless you name it
        clear: Lift it instead
    """
    await play(visit, (actions.Lift if clear else actions.Inflict)(character, condition))


@slash(gm, character=suggest.in_play)
async def combat(
    visit: Visit,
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
        visit,
        actions.EndFight(character, tuple(key for key, paid in tolls.items() if paid) if given else None),
    )


@slash(gm, character=suggest.villains)
async def redeem(visit: Visit, character: Typed) -> None:
    """End a villain phase, clearing every condition

    Args:
        character: The villain
    """
    await play(visit, actions.Redeem(character))


@slash(gm, character=suggest.in_play, text=suggest.tags)
async def tag(visit: Visit, character: Typed, text: Note, remove: bool = False) -> None:
    """Put a lasting tag on a sheet, or take one off

    Args:
        character: Whose sheet
        text: The tag
        remove: Take it off instead
    """
    await play(visit, actions.SetTag(character, text, remove))
