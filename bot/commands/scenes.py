"""/scene and /mission."""

from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import Title, group, slash
from engine import actions

scene = group("scene", "For GMs: scenes")
mission = group("mission", "For GMs: missions")


@slash(scene, "end")
async def end_scene(context: Context, next: Title = "") -> None:  # noqa: A002 (the option's name)
    """End the scene, and call each Crisis that is due

    Args:
        next: A name for the new scene
    """
    await play(context, actions.EndScene(next))


@slash(mission, "start")
async def start_mission(context: Context, name: Title) -> None:
    """Begin a mission

    Args:
        name: What it is called
    """
    await play(context, actions.StartMission(name))


@slash(mission, "end")
async def end_mission(context: Context, experience: int) -> None:
    """Finish the mission and its scene, and award Experience

    Args:
        experience: For each who took part: 1 to 3, more for a harder mission
    """
    await play(context, actions.EndMission(experience))
