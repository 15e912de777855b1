"""Applies what a move has gathered: all together, to the values as they are now."""

from collections import Counter
from collections.abc import Sequence

from engine import limits
from engine.model.items import Gathered, Move
from engine.model.sheets import Tag
from engine.play import sheets
from engine.play.conditions import owed
from engine.play.core.turn import Turn
from engine.play.dropping import retire
from engine.play.moves import known
from engine.play.readings import level
from engine.play.tracks import set_track
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    GiveExperience,
    GrantBonus,
    GrantTag,
    LearnMove,
    Retire,
    TakeCondition,
)
from engine.text import fold


def apply_effects(turn: Turn, move: Move, effects: Sequence[Gathered]) -> list[Gathered]:
    """Returns those that their character must still choose: a condition to clear or mark, or a move."""
    if not effects:
        return []
    # Someone who was picked may have retired since.
    playing = {None, *(character.id for character in turn.state.in_play)}
    effects = [g for g in effects if {g.character, g.subject} <= playing]
    _change_numbers(turn, effects)
    undecided = _change_marks(turn, move, effects)
    for gathered in effects:
        if isinstance(gathered.effect, Retire):
            retire(turn, gathered.character)
    return undecided


def _change_numbers(turn: Turn, effects: list[Gathered]) -> None:
    """An effect on something that the table has since removed does nothing."""
    game = turn.game
    tracks: dict[tuple[str, str], int] = {}
    hooks: Counter[tuple[str, str]] = Counter()
    experience: Counter[str] = Counter()
    for gathered in effects:
        key = gathered.character
        match gathered.effect:
            case ChangeTrack(track=track, by=by, to=to) if track in game.tracks:
                key = "" if game.tracks[track].shared else key
                now = tracks.get((key, track), level(game, turn.state, key, track))
                tracks[key, track] = now + by if to is None else to
            case ChangeHooks(hooks=by) if gathered.subject and game.hooks:
                hooks[key, gathered.subject] += by
            case GiveExperience(experience=by):
                experience[key] += by
            case ChangeStat(stat=stat, swap=str(other)) if {stat, other} <= set(game.stats):
                stats = turn.sheet(key).stats
                sheets.set_stat(turn, key, stat, stats[other])
                sheets.set_stat(turn, key, other, stats[stat])
            case ChangeStat(stat=stat, by=by) if stat in game.stats:
                sheets.shift_stat(turn, key, stat, by)
    for (key, subject), by in hooks.items():
        sheets.add_hooks(turn, key, subject, by)
    for key, by in experience.items():
        sheets.add_experience(turn, key, by)
    for (key, track), value in tracks.items():
        set_track(turn, key, track, value)


def _change_marks(turn: Turn, move: Move, effects: list[Gathered]) -> list[Gathered]:
    game, undecided = turn.game, []
    due: Counter[str] = Counter()
    # Clearing comes first, as it makes room.
    for gathered in sorted(effects, key=lambda gathered: not isinstance(gathered.effect, ClearCondition)):
        key, sheet = gathered.character, turn.sheet(gathered.character)
        match gathered.effect:
            case ClearCondition(clear=clear) if not sheet.villain:
                if clear == ANY and len(sheet.conditions) > 1:
                    undecided.append(gathered)
                    continue
                for condition in sheet.conditions:
                    if clear in (condition, ANY, ALL):
                        sheets.set_condition(turn, key, condition, on=False)
            case GrantBonus(bonus=bonus, remove=True):
                sheets.set_bonus(turn, key, bonus, 0)
            case GrantTag(tag=text, remove=True):
                for worn in sheet.tags:
                    if fold(worn.text) == fold(_filled(turn, move, text)):
                        sheets.remove_tag(turn, key, worn)
            case GrantBonus(bonus=bonus) if bonus in game.bonuses:
                sheets.grant_bonus(turn, key, bonus)
            case GrantTag() as tag if text := _filled(turn, move, tag.tag):
                fixes = tag.move if tag.band in [band.id for band in game.bands] else None
                sheets.add_tag(turn, key, Tag(text, tag.lasts, fixes, tag.band, tag.cut_off))
            case TakeCondition(condition=named) if named in owed.unmarked(game, sheet):
                sheets.set_condition(turn, key, named, on=True)
            case TakeCondition():
                due[key] += 1
            case LearnMove(learn=learn) if len(known.known(game, sheet)) < known.capacity(game):
                if learn == ANY:
                    undecided.append(gathered)
                elif learn in known.learnable(game, sheet):
                    known.teach(turn, sheet, learn, "gm")
    for key, count in due.items():
        if move.reaction and count < len(owed.unmarked(game, turn.sheet(key))):
            # Asked as part of the reaction, so that marking it sets off no other.
            undecided += [Gathered(TakeCondition(ANY), key)] * count
        else:
            owed.owe(turn, key, count, move.name)
    return undecided


def _filled(turn: Turn, move: Move, text: str) -> str:
    names = turn.state.names
    text = text.replace("{roller}", names.get(move.roller or "", ""))
    return text.replace("{target}", names.get(move.target or "", move.stranger))[: limits.NOTE]
