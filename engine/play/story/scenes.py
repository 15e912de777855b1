"""Scenes and missions, and what lasts only as long as they do."""

from msgspec.structs import replace

from engine import limits
from engine.grammar import a, capital
from engine.model.actions import EndMission, EndScene, StartMission, StartScene
from engine.model.changes import Slot
from engine.model.draws import NO_PLAN
from engine.model.events import MissionEnded, MissionStarted, SceneEnded, SceneStarted
from engine.model.open_items import Crisis, Move
from engine.model.prompts import Completion, Needs, NeedsPicks
from engine.model.story import Scene
from engine.play.core.changes import shift
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.moves.resolving.reactions import Happening, react
from engine.play.story import clocks, loyalties
from engine.play.story.lapsing import lapse, unrefundable
from engine.play.taking_back.overtaking import turn_over
from engine.refusals import Refused
from engine.sheet.kind import origin
from engine.sheet.kinds.experience import EXPERIENCE
from engine.sight import Viewer, attends, audience, is_secret, mission_for
from engine.text import listed, tidy


def start_scene(turn: Turn, deed: StartScene) -> None:
    name = tidy(deed.name, limits.TITLE, "scene's name", required=True)
    if turn.scene:
        raise Refused(
            f"“{turn.state.scenes[turn.scene].name}” is playing here. "
            "/scene end closes it, and can name the next."
        )
    if len(turn.state.scenes) >= limits.SCENES:
        raise Refused(
            f"{limits.SCENES} places have a scene of their own, which is the most. End one with /scene end."
        )
    turn.state = replace(turn.state, scenes={**turn.state.scenes, turn.place: Scene(name, turn.privacy)})
    turn.leave_behind(lambda finished: finished.move.place == turn.place, "scene")
    turn_over(turn, "scene")
    turn.emit(SceneStarted(name))


def end_scene(turn: Turn, deed: EndScene) -> None:
    name = tidy(deed.next, limits.TITLE, "scene's name")
    _take_in(turn, deed.gone)
    if deed.last:
        if turn.game.has("missions"):
            raise Refused(f"Here /mission end finishes {a(turn.game.words.mission)}. Leave out “last”.")
        _in_the_open(turn, name)
        if turn.state.mission:  # A drawn one, which lasts the session.
            turn.emit(MissionEnded(mission_for(turn.state, Viewer()), 0))
        _end_all(turn, name)
        return
    if not turn.scene:
        _in_the_open(turn, name)
    _end(turn, turn.scene, name)


def _in_the_open(turn: Turn, words: str) -> None:
    """Make the action public, as the campaign's scene and mission are. Ask first if it has `words`."""
    if words:
        confirm_leaving(
            turn,
            "those words will be on the whole table's board and log. "
            "/scene start gives this place a scene of its own.",
        )
    turn.privacy = None


def _take_in(turn: Turn, gone: tuple[str, ...]) -> None:
    """Merge the scenes of places that have gone into the campaign's, so that they end with it."""
    state = turn.state
    cast = (
        replace(c, gained={key: place for key, place in c.gained.items() if place not in gone})
        for c in state.characters
    )
    scenes = {place: scene for place, scene in state.scenes.items() if place not in gone}
    turn.state = replace(state, scenes=scenes, characters=tuple(cast))


def _end(turn: Turn, scene: str, name: str = "") -> None:
    state = turn.state

    def of(place: str) -> str:
        return place if place in state.scenes else ""

    turn.leave_behind(lambda finished: of(finished.move.place) == scene, "scene")
    # A secret question to the GM has no card to answer it on, so it outlasts its scene.
    waiting = (move for move in state.unnarrated if of(move.place) != scene or is_secret(move.privacy))
    turn.state = replace(turn.state, unnarrated=tuple(waiting))
    if scene:
        own = state.scenes[scene]
        if audience(turn.privacy).sees(own.privacy):
            turn.emit(SceneEnded(state.scene, own.name, name, own=True))
    else:
        turn.emit(SceneEnded(state.scene, state.scene_name, name))
        turn.state = replace(turn.state, scene=state.scene + 1, scene_name=name)
    lapse(turn, "scene", scene)
    for item in turn.state.open:
        if (
            isinstance(item, Crisis)
            and not item.called
            and origin(turn.state, Slot(item.character, "crisis", item.track)) == scene
        ):
            # With no place, its card goes to the campaign's own channel.
            place = scene or turn.action.place
            privacy = turn.action.privacy if place == turn.action.place else state.scenes[scene].privacy
            if privacy and not (scene and attends(privacy, turn.sheet(item.character))):
                place = ""
            turn.ask_anew(replace(item, called=True, place=place))
        elif isinstance(item, Move) and of(item.place) == scene:
            turn.keep(unrefundable(turn.game, item, "scene"))
    for character in turn.state.characters:
        if scene in character.gained.values():
            turn.put(
                replace(
                    character, gained={k: place for k, place in character.gained.items() if place != scene}
                )
            )
    if scene:
        others = {place: other for place, other in state.scenes.items() if place != scene}
        turn.state = replace(
            turn.state, scenes={**others, scene: Scene(name, turn.privacy)} if name else others
        )
    else:
        with turn.tracing():
            react(turn, [Happening("scene-end", "")])


def _end_all(turn: Turn, name: str = "") -> None:
    clocks.end(turn, turn.state.plan.clocks)
    turn.state = replace(turn.state, mission="", briefing="", briefing_by="", plan=NO_PLAN)
    lapse(turn, "mission")
    for item in turn.state.open:
        if isinstance(item, Move):
            turn.keep(unrefundable(turn.game, item, "mission"))
    for place in turn.state.scenes:
        _end(turn, place)
    _end(turn, "", name)
    with turn.tracing():
        react(turn, [Happening("mission-end", "")])


def start_mission(turn: Turn, deed: StartMission) -> None:
    turn.require("missions")
    begin_mission(turn, deed, turn.actor.person)


def begin_mission(turn: Turn, deed: StartMission, author: str) -> None:
    word = turn.game.words.mission
    if turn.state.mission:
        raise Refused(f"The {word} “{turn.state.mission}” is still under way. Finish it with /mission end.")
    name = tidy(deed.name, limits.TITLE, f"{word}'s name", required=True)
    briefing = tidy(deed.briefing, limits.STORY, "briefing", lines=True)
    _in_the_open(turn, name)
    author, missions = author if briefing else "", turn.state.missions + 1
    turn.state = replace(turn.state, mission=name, briefing=briefing, briefing_by=author, missions=missions)
    turn.emit(MissionStarted(name, briefing, author))
    with turn.tracing():
        react(turn, [Happening("mission-start", "")])


def end_mission(turn: Turn, deed: EndMission) -> None:
    if not turn.state.mission:
        turn.require("missions")
    state, words = turn.state, turn.game.words
    awards = turn.game.experience.mission if turn.game.experience else ()
    if not state.mission:
        raise Refused(f"No {words.mission} is under way. Begin one with /mission start.")
    if deed.mission and (deed.mission, deed.number) != (state.mission, state.missions):
        raise Refused(f"That menu was for “{deed.mission}”, which is over. Use /mission end again.")
    deed = replace(deed, mission=state.mission, number=state.missions)
    award = awards[0] if deed.experience is None and len(awards) == 1 else deed.experience
    if award is None and awards:
        completions = [
            Completion(
                f"{count} {words.experience}" + " (as drawn)" * (count == state.plan.award),
                replace(deed, experience=count),
            )
            for count in sorted(awards, key=lambda count: count != state.plan.award)
        ]
        raise Needs(f"What does “{state.mission}” earn? More, for a harder {words.mission}.", completions)
    if award is not None and award not in awards:
        if not awards:
            raise Refused(
                f"{capital(a(words.mission))} earns nothing by itself in this game. Leave that option out."
            )
        raise Refused(
            f"{capital(a(words.mission))} earns {listed(map(str, awards), 'or')} {words.experience}: "
            "more for a harder one."
        )
    cast = {character.id: character.name for character in state.in_play} if award else {}
    if deed.picks is None and cast:
        prompt = f"Who took part in “{state.mission}”? Each earns {award} {words.experience}."
        raise NeedsPicks(
            prompt, deed, cast, confirm="Award", ticked=tuple(c.id for c in state.player_characters)
        )
    turn.privacy = None
    _take_in(turn, deed.gone)
    turn.emit(MissionEnded(mission_for(state, Viewer()), award or 0))
    for key in cast:
        if key in (deed.picks or ()):
            shift(turn, EXPERIENCE, key, "", award or 0)
    loyalties.ask_of(turn, [c.id for c in state.in_play if not cast or c.id in (deed.picks or ())])
    _end_all(turn)
