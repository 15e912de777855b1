"""The smallest changes to a sheet. Each one is recorded, so every number can be traced."""

from msgspec.structs import replace

from engine import limits
from engine.events import Changed, Mark, Marked, Number
from engine.play.turn import Turn
from engine.state import Tag


def record(turn: Turn, key: str, what: Number, name: str, before: int, after: int) -> None:
    if before != after:
        turn.emit(Changed(key, what, name, before, after, turn.cause))


def mark(turn: Turn, key: str, what: Mark, name: str = "", *, on: bool = True) -> None:
    turn.emit(Marked(key, what, name, on, turn.cause))


def with_count(counts: dict[str, int], key: str, value: int) -> dict[str, int]:
    return {name: count for name, count in {**counts, key: value}.items() if count}


def add_hooks(turn: Turn, holder: str, subject: str, by: int) -> None:
    sheet = turn.sheet(holder)
    before = sheet.hooks.get(subject, 0)
    after = max(before + by, 0)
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


def set_bonus(turn: Turn, key: str, bonus: str, *, on: bool) -> None:
    sheet = turn.sheet(key)
    if (bonus in sheet.bonuses) != on:
        turn.put(replace(sheet, bonuses=_toggled(sheet.bonuses, bonus)))
        mark(turn, key, "bonus", bonus, on=on)


def set_condition(turn: Turn, key: str, condition: str, *, on: bool) -> None:
    sheet = turn.sheet(key)
    if (condition in sheet.conditions) != on:
        turn.put(replace(sheet, conditions=_toggled(sheet.conditions, condition)))
        mark(turn, key, "condition", condition, on=on)


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key) if key in keys else (*keys, key)


def add_tag(turn: Turn, key: str, tag: Tag) -> None:
    sheet = turn.sheet(key)
    if tag in sheet.tags:
        return
    if len(sheet.tags) >= limits.TAGS:
        # A full sheet must not stop a move from finishing.
        mark(turn, key, "tag-refused", tag.text)
        return
    turn.put(replace(sheet, tags=(*sheet.tags, tag)))
    mark(turn, key, "tag", tag.text)


def remove_tag(turn: Turn, key: str, tag: Tag) -> None:
    sheet = turn.sheet(key)
    turn.put(replace(sheet, tags=tuple(other for other in sheet.tags if other != tag)))
    mark(turn, key, "tag", tag.text, on=False)
