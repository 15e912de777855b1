"""/scene and /mission."""

from bot.commands.story.draws import draw_from
from bot.interaction import places
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import LongText, Title, group, slash
from engine import actions
from engine.queries import draw_for

scene = group("scene", "For GMs: scenes")
mission = group("mission", "For GMs: missions")


@slash(scene, "start")
async def start_scene(context: Context, name: Title) -> None:
    """Give this thread or channel a scene of its own, which ends apart from the others

    Args:
        name: What it is called
    """
    await play(context, actions.StartScene(name))


@slash(scene, "end")
async def end_scene(context: Context, next: Title = "", last: bool = False) -> None:  # noqa: A002 (the option's name)
    """End the scene that plays here, and call whatever is due

    Args:
        next: A name for the new scene
        last: In a game with no /mission: it was the session's last scene
    """
    await play(context, actions.EndScene(next, last, gone=await places.scenes_gone(context)))


@slash(mission, "start")
async def start_mission(context: Context, name: Title = "", briefing: LongText = "") -> None:
    """Begin a mission

    Args:
        name: What it is called. With none, one is drawn for you to look over
        briefing: What is asked, in your own words
    """
    table = None if name or briefing else draw_for((await context.campaign(gm=True)).game, "title")
    await (draw_from(context, table) if table else play(context, actions.StartMission(name, briefing)))


@slash(mission, "end")
async def end_mission(context: Context, experience: int | None = None) -> None:
    """Finish the mission and every scene, and award Experience

    Args:
        experience: For each who took part: more for a harder mission
    """
    await play(context, actions.EndMission(experience, gone=await places.scenes_gone(context)))
