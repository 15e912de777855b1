"""/scene and /mission."""

from bot.commands.registry import Title, group, slash
from bot.road import play
from bot.visit import Visit
from engine import actions

scene = group("scene", "For GMs: scenes")
mission = group("mission", "For GMs: missions")


@slash(scene, "end")
async def end_scene(visit: Visit, next: Title = "") -> None:  # noqa: A002 (the option's name)
    """End the scene, and call each Crisis that is due

    Args:
        next: A name for the new scene
    """
    await play(visit, actions.EndScene(next))


@slash(mission, "start")
async def start_mission(visit: Visit, name: Title) -> None:
    """Begin a mission

    Args:
        name: What it is called
    """
    await play(visit, actions.StartMission(name))


@slash(mission, "end")
async def end_mission(visit: Visit, experience: int) -> None:
    """Finish the mission and its scene, and award Experience

    Args:
        experience: For each who took part: 1 to 3, more for a harder mission
    """
    await play(visit, actions.EndMission(experience))
