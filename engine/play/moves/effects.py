"""Applies what a move has gathered: all together, to the values as they are now."""

from collections import Counter

from engine import limits
from engine.play import sheets
from engine.play.conditions import owed
from engine.play.dropping import retire
from engine.play.tracks import crises_of, set_track
from engine.play.turn import Turn
from engine.rulebook.steps import (
    ChangeHooks,
    ChangeTrack,
    GiveExperience,
    GrantBonus,
    GrantTag,
    Retire,
    TakeCondition,
)
from engine.state import Gathered, Move, Tag


def finish(turn: Turn, move: Move) -> None:
    assert move.roller
    turn.close(move)
    for crisis in crises_of(turn.state, move.roller):
        if crisis.track == move.crisis:
            turn.close(crisis)
    # Someone who was picked may have retired since.
    playing = {None, *(character.id for character in turn.state.in_play)}
    effects = [g for g in move.effects if {g.character, g.subject} <= playing]
    with turn.because(move):
        _change_numbers(turn, effects)
        _change_marks(turn, move, effects)
        for gathered in effects:
            if isinstance(gathered.effect, Retire):
                retire(turn, gathered.character)
        if move.crisis:
            # An outcome that leaves the track full triggers the Crisis again.
            set_track(turn, move.roller, move.crisis, turn.sheet(move.roller).tracks.get(move.crisis, 0))


def _change_numbers(turn: Turn, effects: list[Gathered]) -> None:
    tracks: dict[tuple[str, str], int] = {}
    hooks: Counter[tuple[str, str]] = Counter()
    experience: Counter[str] = Counter()
    for gathered in effects:
        key = gathered.character
        match gathered.effect:
            case ChangeTrack(track=track, by=by, to=to):
                now = tracks.get((key, track), turn.sheet(key).tracks.get(track, 0))
                tracks[key, track] = now + by if to is None else to
            case ChangeHooks(hooks=by) if gathered.subject:
                hooks[key, gathered.subject] += by
            case GiveExperience(experience=by):
                experience[key] += by
    for (key, subject), by in hooks.items():
        sheets.add_hooks(turn, key, subject, by)
    for key, by in experience.items():
        sheets.add_experience(turn, key, by)
    for (key, track), value in tracks.items():
        set_track(turn, key, track, value)


def _change_marks(turn: Turn, move: Move, effects: list[Gathered]) -> None:
    due: Counter[str] = Counter()
    for gathered in effects:
        key = gathered.character
        match gathered.effect:
            case GrantBonus(bonus=bonus):
                sheets.set_bonus(turn, key, bonus, on=True)
            case GrantTag() as tag:
                sheets.add_tag(turn, key, Tag(_filled(turn, move, tag.tag), tag.lasts, tag.move, tag.band))
            case TakeCondition(condition=named) if named in owed.unmarked(turn.game, turn.sheet(key)):
                sheets.set_condition(turn, key, named, on=True)
            case TakeCondition():
                due[key] += 1
    for key, count in due.items():
        owed.owe(turn, key, count, move.name)


def _filled(turn: Turn, move: Move, text: str) -> str:
    names = turn.state.names
    text = text.replace("{roller}", names.get(move.roller or "", ""))
    return text.replace("{target}", names.get(move.target or "", move.stranger))[: limits.NOTE]
