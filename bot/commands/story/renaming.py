"""Renaming a clock, a mission or a scene, by command and from the screen."""

from bot.campaign import Campaign
from bot.cards.kit.card import Box
from bot.cards.story.chapters import NOW, Mission, missions_in
from bot.commands.options import autocomplete
from bot.commands.options.names import named
from bot.commands.options.suggesting import matching
from bot.commands.story.clocks import Size, clock, which_clock
from bot.commands.story.scenes import mission, scene
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.registry import Title, Typed, slash
from bot.store.tables import notes, recaps
from engine import Refused, actions, limits


@slash(clock, "edit", name=autocomplete.clocks)
async def edit_clock(context: Context, name: Typed, rename: Title = "", size: Size | None = None) -> None:
    """Rename a clock, or change its size

    Args:
        name: The clock
        rename: Its new name, in the log too
        size: How many ticks fill it
    """
    async with context.reading(gm=True) as (db, campaign):
        added = await notes.clocks_added(db, campaign)
    await play(context, actions.EditClock(name, rename, size, added))


def _clock(campaign: Campaign, _: str) -> Blank:
    boxes = Box("name", "Its new name, if any", limits.TITLE), Box("size", "Its new size, if any", 3)
    return "Edit a clock", [which_clock(campaign), *boxes]


@form("edit-clock", _clock)
async def clock_edited(context: Context, _: str, typed: dict[str, str]) -> None:
    size = whole_number(typed["size"]) if typed["size"].strip() else None
    await edit_clock(context, typed["clock"], typed["name"], size)


async def _missions(context: Context) -> dict[str, Mission]:
    """The missions, by the revision that began each, the latest first."""
    async with context.reading(gm=True) as (db, campaign):
        found = missions_in(campaign, await recaps.mission_records(db, campaign, 1, NOW), 1, NOW)
    if not found:
        raise Refused(f"There is no {campaign.game.words.mission} to rename yet.")
    return {f"#{each.first}": each for each in reversed(found)}


async def _suggest(context: Context, typed: str) -> list[tuple[str, str]]:
    return matching(typed, {key: each.name for key, each in (await _missions(context)).items()})


@slash(mission, "rename", mission=_suggest)
async def rename_mission(context: Context, name: Title, mission: Typed = "") -> None:
    """Rename a mission, in the log and the recap too

    Args:
        name: Its new name
        mission: Which, if not the latest
    """
    every = await _missions(context)
    names = {key: each.name for key, each in every.items()}
    old = every[named(mission, names, "one") if mission else next(iter(every))]
    await play(context, actions.RenameMission(name, old.name, old.first, 0 if old.last == NOW else old.last))


@slash(scene, "rename")
async def rename_scene(context: Context, name: Title, number: int | None = None) -> None:
    """Rename a scene, in the log and the recap too

    Args:
        name: Its new name
        number: Which of the campaign's, if not the one that plays here
    """
    async with context.reading(gm=True) as (db, campaign):
        first = await notes.scene_began(db, campaign, str(context.channel))
    await play(context, actions.RenameScene(name, number, first))


@form("rename", lambda *_: ("Rename it", [Box("name", "Its new name", limits.TITLE, required=True)]))
async def renamed(context: Context, what: str, typed: dict[str, str]) -> None:
    await (rename_scene if what == "scene" else rename_mission)(context, typed["name"])
