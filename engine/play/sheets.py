"""The smallest changes to a sheet. Each one is recorded, so every number can be traced."""

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Mark, Number
from engine.model.events import Changed, Marked
from engine.model.sheets import Known, Tag
from engine.play.core.turn import Turn
from engine.rulebook.schema.rules import name_of
from engine.rulebook.schema.steps import Span
from engine.sight import audience


def record(turn: Turn, key: str, what: Number, name: str, before: int, after: int) -> None:
    if before != after:
        turn.emit(Changed(key, what, name, before, after, turn.cause))


def mark(turn: Turn, key: str, what: Mark, name: str = "", *, on: bool = True) -> None:
    turn.emit(Marked(key, what, name, on, turn.cause))


def with_count(counts: dict[str, int], key: str, value: int, start: int = 0) -> dict[str, int]:
    return {name: count for name, count in {**counts, key: value}.items() if (name, count) != (key, start)}


def gain(turn: Turn, key: str, what: str, name: str = "") -> None:
    """Note which scene something came from, as only that scene's end will end it."""
    sheet, thing = turn.sheet(key), f"{what}:{name}"
    if turn.scene or thing in sheet.gained:
        gained = {other: place for other, place in {**sheet.gained, thing: turn.scene}.items() if place}
        turn.put(replace(sheet, gained=gained))


def add_hooks(turn: Turn, holder: str, subject: str, by: int) -> None:
    sheet = turn.sheet(holder)
    before = sheet.hooks.get(subject, 0)
    after = max(before + by, 0)
    if by > 0 and (most := turn.game.hook_rules.most):
        after = min(after, max(most, before))
    turn.put(replace(sheet, hooks=with_count(sheet.hooks, subject, after)))
    record(turn, holder, "hooks", subject, before, after)


def add_experience(turn: Turn, key: str, by: int) -> None:
    sheet = turn.sheet(key)
    after = max(sheet.experience + by, 0)
    turn.put(replace(sheet, experience=after))
    record(turn, key, "experience", "", sheet.experience, after)


def set_stat(turn: Turn, key: str, stat: str, value: int) -> None:
    sheet = turn.sheet(key)
    turn.put(replace(sheet, stats={**sheet.stats, stat: value}))
    record(turn, key, "stat", stat, sheet.stats[stat], value)


def set_bonus(turn: Turn, key: str, bonus: str, uses: int) -> None:
    sheet = turn.sheet(key)
    before = sheet.bonuses.count(bonus)
    if before == uses:
        return
    turn.put(replace(sheet, bonuses=(*(other for other in sheet.bonuses if other != bonus), *[bonus] * uses)))
    if before + uses == 1:
        mark(turn, key, "bonus", bonus, on=bool(uses))
    else:
        record(turn, key, "uses", bonus, before, uses)


def grant_bonus(turn: Turn, key: str, bonus: str) -> None:
    """Two of a kind don't stack."""
    set_bonus(turn, key, bonus, turn.game.bonuses[bonus].uses or 1)
    gain(turn, key, "bonus", bonus)


def set_used(turn: Turn, key: str, use: str, span: Span | None) -> None:
    sheet = turn.sheet(key)
    others = {other: until for other, until in sheet.used.items() if other != use}
    turn.put(replace(sheet, used={**others, use: span} if span else others))
    mark(turn, key, "used", use, on=span is not None)
    if span:
        gain(turn, key, "used", use)


def remove_move(turn: Turn, key: str, entry: Known) -> None:
    sheet = turn.sheet(key)
    turn.put(replace(sheet, moves=tuple(other for other in sheet.moves if other != entry)))
    turn.emit(Marked(key, "move", name_of(turn.game.moves, entry.move), False, turn.cause, entry.privacy))


def set_condition(turn: Turn, key: str, condition: str, *, on: bool) -> None:
    sheet = turn.sheet(key)
    if (condition in sheet.conditions) != on:
        turn.put(replace(sheet, conditions=_toggled(sheet.conditions, condition)))
        mark(turn, key, "condition", condition, on=on)


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key) if key in keys else (*keys, key)


def add_tag(turn: Turn, key: str, tag: Tag) -> None:
    sheet = turn.sheet(key)
    tag = replace(tag, privacy=turn.privacy)
    if any(
        other == replace(tag, privacy=other.privacy) and audience(turn.privacy).sees(other.privacy)
        for other in sheet.tags
    ):
        return
    if len(sheet.tags) >= limits.TAGS:
        # A full sheet must not stop a move from finishing.
        mark(turn, key, "tag-refused", tag.text)
        return
    turn.put(replace(sheet, tags=(*sheet.tags, tag)))
    turn.emit(Marked(key, "tag", tag.text, True, turn.cause), tag)
    gain(turn, key, "tag", tag.text)


def remove_tag(turn: Turn, key: str, tag: Tag) -> None:
    sheet = turn.sheet(key)
    turn.put(replace(sheet, tags=tuple(other for other in sheet.tags if other != tag)))
    turn.emit(Marked(key, "tag", tag.text, False, turn.cause, tag.privacy), tag)


def shift_stat(turn: Turn, key: str, stat: str, by: int) -> None:
    least, most = turn.game.stat_range
    set_stat(turn, key, stat, min(max(turn.sheet(key).stats[stat] + by, least), most))
