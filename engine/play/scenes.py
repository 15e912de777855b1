"""Scenes and missions, and what lasts only as long as they do."""

from msgspec.structs import replace

from engine import limits
from engine.actions import EndMission, EndScene, StartMission
from engine.events import MissionEnded, MissionStarted, SceneEnded
from engine.play import sheets
from engine.play.turn import Turn
from engine.prompts import NeedsPicks
from engine.refusals import Refused
from engine.state import Crisis
from engine.text import listed, tidy


def end_scene(turn: Turn, deed: EndScene) -> None:
    state, name = turn.state, tidy(deed.next, limits.TITLE, "scene's name")
    turn.emit(SceneEnded(state.scene, state.scene_name, name))
    turn.state = replace(state, scene=state.scene + 1, scene_name=name)
    _lapse_bonuses(turn, "scene")
    for character in turn.state.characters:
        if character.aside:
            turn.put(replace(character, aside=False))
        for tag in character.tags:
            if tag.lasts == "scene":
                sheets.remove_tag(turn, character.id, tag)
    for item in turn.state.open:
        if isinstance(item, Crisis) and not item.called:
            turn.ask_anew(replace(item, called=True, place=turn.action.place))


def _lapse_bonuses(turn: Turn, lasts: str) -> None:
    for character in turn.state.characters:
        for bonus in character.bonuses:
            if turn.game.bonuses[bonus].lasts == lasts:
                sheets.set_bonus(turn, character.id, bonus, on=False)


def start_mission(turn: Turn, deed: StartMission) -> None:
    turn.require("missions")
    if turn.state.mission:
        raise Refused(f"The mission “{turn.state.mission}” is still under way. Finish it with /mission end.")
    name = tidy(deed.name, limits.TITLE, "mission's name", required=True)
    turn.state = replace(turn.state, mission=name)
    turn.emit(MissionStarted(name))


def end_mission(turn: Turn, deed: EndMission) -> None:
    turn.require("missions")
    assert turn.game.experience
    mission, awards = turn.state.mission, turn.game.experience.mission
    if not mission:
        raise Refused("No mission is under way. Begin one with /mission start.")
    if deed.mission not in ("", mission):
        raise Refused(f"That menu was for “{deed.mission}”, which is over. Use /mission end again.")
    if deed.experience not in awards:
        raise Refused(f"A mission earns {listed(map(str, awards), 'or')} Experience: more for a harder one.")
    cast = {character.id: character.name for character in turn.state.in_play}
    if deed.picks is None and cast:
        prompt = f"Who took part in “{mission}”? Each earns {deed.experience} Experience."
        raise NeedsPicks(prompt, replace(deed, mission=mission), cast, confirm="Award", ticked=tuple(cast))
    turn.emit(MissionEnded(mission, deed.experience))
    for key in cast:
        if key in (deed.picks or ()):
            sheets.add_experience(turn, key, deed.experience)
    turn.state = replace(turn.state, mission="")
    _lapse_bonuses(turn, "mission")
    end_scene(turn, EndScene())
