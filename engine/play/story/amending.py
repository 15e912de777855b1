"""Correcting notes and names. The state keeps the new words, not the history, so undo reaches them."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Actor, ChangeNote, RenameMission, RenameScene
from engine.model.events import (
    Clocked,
    Event,
    MissionEnded,
    MissionStarted,
    NoteChanged,
    Noted,
    Renamed,
    SceneEnded,
    SceneStarted,
    Undone,
)
from engine.model.privacy import Privacy
from engine.model.story import Correction
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.text import tidy

_SHOWN = "that name will be on the whole table's board and log."


def may_change(actor: Actor, keeper: str, note: Noted, privacy: Privacy | None) -> list[str]:
    """What a person may do to a note. A GM may strike any, but correct or reveal no private one."""
    if actor.person in (keeper, note.author):
        return ["corrected", "struck", *(["revealed"] if privacy else [])]
    return [*([] if privacy else ["corrected"]), "struck"] if actor.gm else []


def change_note(turn: Turn, deed: ChangeNote) -> None:
    if deed.how not in may_change(turn.actor, deed.keeper, deed.note, deed.privacy):
        raise Refused("That note isn't yours to change. /notes lists those that are.")
    new = Correction("note", deed.revision, deed.revision, struck=deed.how != "corrected")
    old = next((c for c in turn.state.corrections if (c.what, c.first) == ("note", deed.revision)), new)
    if old is not new and old.struck:
        raise Refused("That note has been struck or revealed already.")
    if deed.how == "corrected":
        text = tidy(deed.text, limits.STORY, "note", lines=True, required=True)
        if text == deed.note.text:
            raise Refused("Those are the note's words already, so nothing changed.")
        authors = dict.fromkeys(filter(None, (*old.authors, deed.note.author, turn.actor.person)))
        new = replace(new, text=text, authors=tuple(authors))
    turn.state = replace(turn.state, corrections=tuple(c for c in turn.state.corrections if c is not old))
    keep(turn, new)
    turn.privacy = None if deed.how == "revealed" else deed.privacy
    turn.emit(NoteChanged(deed.revision, deed.how))
    if deed.how == "revealed":  # It joins the table's story now, and the private one is struck.
        turn.emit(deed.note)


def keep(turn: Turn, correction: Correction) -> None:
    every = (*turn.state.corrections, correction)
    if len(every) > limits.CORRECTIONS or sum(len(each.text) for each in every) > limits.CORRECTIONS_TEXT:
        raise Refused(
            f"A campaign holds {limits.CORRECTIONS} corrections, of {limits.CORRECTIONS_TEXT:,} characters "
            "in all. /note can still add to the story."
        )
    turn.state = replace(turn.state, corrections=every)


def _new_name(typed: str, was: str) -> str:
    name = tidy(typed, limits.TITLE, "name", required=True)
    if name == was:
        raise Refused(f"It is called “{name}” already, so nothing changed.")
    return name


def rename_mission(turn: Turn, deed: RenameMission) -> None:
    turn.require("missions")
    if not deed.last and (not deed.was or deed.was != turn.state.mission):
        raise Refused(f"That {turn.game.words.mission} isn't under way. Name an earlier one in “mission”.")
    name = _new_name(deed.name, deed.was)
    confirm_leaving(turn, _SHOWN)
    turn.privacy, turn.state = None, turn.state if deed.last else replace(turn.state, mission=name)
    keep(turn, Correction("mission", deed.first, deed.last or turn.action.revision, name, deed.was))
    turn.emit(Renamed("mission", name))


def rename_scene(turn: Turn, deed: RenameScene) -> None:
    state, now = turn.state, turn.action.revision
    if deed.number is None and turn.scene:
        scene = state.scenes[turn.scene]
        name = _new_name(deed.name, scene.name)
        if not scene.privacy:
            confirm_leaving(turn, _SHOWN)
        turn.privacy = scene.privacy
        turn.state = replace(state, scenes={**state.scenes, turn.scene: replace(scene, name=name)})
        keep(turn, Correction("own scene", deed.first, now, name, scene.name, privacy=scene.privacy))
        turn.emit(Renamed("own scene", name))
        return
    number = state.scene if deed.number is None else deed.number
    if not 1 <= number <= state.scene:
        raise Refused(f"There is no scene {number}: this is scene {state.scene}.")
    name = _new_name(deed.name, state.scene_name if number == state.scene else "")
    confirm_leaving(turn, _SHOWN)
    turn.privacy, turn.state = None, replace(state, scene_name=name) if number == state.scene else state
    keep(turn, Correction("scene", 0, now, name, str(number)))
    turn.emit(Renamed("scene", name, number))


def corrected(event: Event, fix: Correction) -> Event:
    """An event of one of the revisions that `fix` applies to, with its words put right."""
    match event:
        case Undone():
            return replace(event, events=tuple(corrected(each, fix) for each in event.events))
        case Noted() if fix.what == "note":
            # With no text, one of its authors has been forgotten, and the first version stands.
            return (
                replace(event, text="", by="") if fix.struck else replace(event, text=fix.text or event.text)
            )
        case SceneEnded(own=False) if fix.what == "scene":
            fields = {str(event.number): "name", str(event.number + 1): "next"}
            return replace(event, **{fields[fix.was]: fix.text}) if fix.was in fields else event
        case SceneEnded(own=True) if (fix.what, fix.was) == ("own scene", event.next):
            return replace(event, next=fix.text)
        case Renamed() if (fix.what, fix.was) == (event.what, str(event.number or event.name)):
            return replace(event, name=fix.text)
        case Clocked() | MissionStarted() | MissionEnded() | SceneStarted():
            what = {Clocked: "clock", SceneStarted: "own scene"}.get(type(event), "mission")
            return replace(event, name=fix.text) if (fix.what, fix.was) == (what, event.name) else event
    return event
