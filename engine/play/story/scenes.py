"""Scenes and missions, and what lasts only as long as they do."""

from msgspec.structs import replace

from engine import limits
from engine.grammar import a, capital
from engine.model.actions import EndMission, EndScene, StartMission, StartScene
from engine.model.changes import Delta
from engine.model.events import MissionEnded, MissionStarted, SceneEnded, SceneStarted
from engine.model.items import Crisis, Move
from engine.model.prompts import Completion, Needs, NeedsPicks
from engine.model.sheets import Character
from engine.model.story import Scene
from engine.play import sheets
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.moves.reactions import Happening, react
from engine.play.tracks import set_track
from engine.refusals import Refused
from engine.rulebook.schema.steps import Span
from engine.sight import attends, audience, is_secret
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
    turn.emit(SceneStarted(name))


def end_scene(turn: Turn, deed: EndScene) -> None:
    name = tidy(deed.next, limits.TITLE, "scene's name")
    _take_in(turn, deed.gone)
    if deed.last:
        if turn.game.has("missions"):
            raise Refused(f"Here /mission end finishes {a(turn.game.words.mission)}. Leave out “last”.")
        _in_the_open(turn, name)
        _end_all(turn, name)
        return
    if not turn.scene:
        _in_the_open(turn, name)
    _end(turn, turn.scene, name)


def _in_the_open(turn: Turn, words: str) -> None:
    """The campaign's scene and mission are everyone's, wherever the GM is."""
    if words:
        confirm_leaving(
            turn,
            "those words will be on the whole table's board and log. "
            "/scene start gives this place a scene of its own.",
        )
    turn.privacy = None


def _take_in(turn: Turn, gone: tuple[str, ...]) -> None:
    """A scene whose place has gone becomes part of the campaign's, and so ends with it."""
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
    owed = (move for move in state.unnarrated if of(move.place) != scene or is_secret(move.privacy))
    turn.state = replace(turn.state, unnarrated=tuple(owed))
    if scene:
        own = state.scenes[scene]
        if audience(turn.privacy).sees(own.privacy):
            turn.emit(SceneEnded(state.scene, own.name, name, own=True))
    else:
        turn.emit(SceneEnded(state.scene, state.scene_name, name))
        turn.state = replace(turn.state, scene=state.scene + 1, scene_name=name)
    _lapse(turn, "scene", scene)
    for item in turn.state.open:
        if (
            isinstance(item, Crisis)
            and not item.called
            and _is_from(turn.sheet(item.character), "crisis", item.track, scene)
        ):
            # With no place, its card goes to the campaign's own channel.
            place = scene or turn.action.place
            privacy = turn.action.privacy if place == turn.action.place else state.scenes[scene].privacy
            if privacy and not (scene and attends(privacy, turn.sheet(item.character))):
                place = ""
            turn.ask_anew(replace(item, called=True, place=place))
        elif isinstance(item, Move) and of(item.place) == scene:
            turn.keep(_unrefundable(turn, item, "scene"))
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


def _is_from(character: Character, what: str, key: str, scene: str | None) -> bool:
    return scene is None or character.gained.get(f"{what}:{key}", "") == scene


def _lapse(turn: Turn, span: Span, scene: str | None = None) -> None:
    """End what lasts a `span`, and came from `scene`. Nothing reacts to that."""
    game = turn.game
    resetting = {key: track for key, track in game.tracks.items() if track.resets == span}
    with turn.tracing():
        for sheet in turn.state.characters:
            if sheet.aside and span == "scene" and _is_from(sheet, "aside", "", scene):
                turn.put(replace(sheet, aside=False))
            for key in dict.fromkeys(sheet.bonuses):
                if (
                    key in game.bonuses
                    and game.bonuses[key].lasts == span
                    and _is_from(sheet, "bonus", key, scene)
                ):
                    sheets.set_bonus(turn, sheet.id, key, 0)
            for tag in sheet.tags:
                if tag.lasts == span and _is_from(sheet, "tag", tag.text, scene):
                    sheets.remove_tag(turn, sheet.id, tag)
            for use, until in sheet.used.items():
                if until == span and _is_from(sheet, "used", use, scene):
                    sheets.set_used(turn, sheet.id, use, None)
            for key, track in resetting.items():
                if key in sheet.tracks and not track.shared and _is_from(sheet, "track", key, scene):
                    set_track(turn, sheet.id, key, track.start)
        for key, track in resetting.items():
            if track.shared and not scene:
                set_track(turn, "", key, track.start)


def _unrefundable(turn: Turn, move: Move, span: Span) -> Move:
    """What would have lapsed or been reset doesn't come back if its move is dropped."""
    game = turn.game

    def lapses(d: Delta) -> bool:
        if d.what == "track":
            return d.key in game.tracks and game.tracks[d.key].resets == span
        if d.what == "used":
            return d.key not in turn.sheet(d.character).used
        return d.what in ("bonus", "uses") and d.key in game.bonuses and game.bonuses[d.key].lasts == span

    paid, charged = (
        replace(t, deltas=tuple(d for d in t.deltas if not lapses(d))) for t in (move.paid, move.charged)
    )
    return replace(move, paid=paid, charged=charged)


def _end_all(turn: Turn, name: str = "") -> None:
    _lapse(turn, "mission")
    for item in turn.state.open:
        if isinstance(item, Move):
            turn.keep(_unrefundable(turn, item, "mission"))
    for place in turn.state.scenes:
        _end(turn, place)
    _end(turn, "", name)
    with turn.tracing():
        react(turn, [Happening("mission-end", "")])


def start_mission(turn: Turn, deed: StartMission) -> None:
    turn.require("missions")
    word = turn.game.words.mission
    if turn.state.mission:
        raise Refused(f"The {word} “{turn.state.mission}” is still under way. Finish it with /mission end.")
    name = tidy(deed.name, limits.TITLE, f"{word}'s name", required=True)
    briefing = tidy(deed.briefing, limits.STORY, "briefing", lines=True)
    _in_the_open(turn, name)
    author, missions = turn.actor.person if briefing else "", turn.state.missions + 1
    turn.state = replace(turn.state, mission=name, briefing=briefing, briefing_by=author, missions=missions)
    turn.emit(MissionStarted(name, briefing, author))
    with turn.tracing():
        react(turn, [Happening("mission-start", "")])


def end_mission(turn: Turn, deed: EndMission) -> None:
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
            Completion(f"{count} {words.experience}", replace(deed, experience=count)) for count in awards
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
            prompt,
            deed,
            cast,
            confirm="Award",
            ticked=tuple(key for key in cast if not turn.sheet(key).privacy),
        )
    turn.privacy = None
    _take_in(turn, deed.gone)
    turn.emit(MissionEnded(state.mission, award or 0))
    for key in cast:
        if key in (deed.picks or ()):
            sheets.add_experience(turn, key, award or 0)
    turn.state = replace(turn.state, mission="", briefing="", briefing_by="")
    _end_all(turn)
