"""The map in words, for anyone who can't see it."""

from collections.abc import Sequence

from engine.text import safe

from .spies import SPY_NOUNS, Hooks, Nouns, Spy, mark

LIMIT = 1024  # Discord's, in UTF-16 units.


def alt_text(spies: Sequence[Spy], hooks: Hooks, nouns: Nouns = SPY_NOUNS) -> str:
    """Every spy, then every count, largest first. If that is too long, it says how much is left out."""
    marks = [mark(index) for index in range(len(spies))]
    names = [safe(" ".join(spy.name.split())) or "unnamed" for spy in spies]
    lines = [f"{nouns.hook} map of {_count(len(spies), nouns.spy, nouns.spies)}."]
    for letters, name, spy in zip(marks, names, spies, strict=True):
        lines.append(f"{letters}: {name}{' (retired)' if spy.retired else ''}.")

    # Names are kinder to the ear, but marks are shorter and tell namesakes apart.
    by_name = " ".join(lines + _holdings(names, hooks, nouns))
    if _fits(by_name) and len(set(names)) == len(names):
        return by_name
    lines += _holdings(marks, hooks, nouns)
    if _fits(by_mark := " ".join(lines)):
        return by_mark

    said = ""
    for index, line in enumerate(lines):
        if not _fits(f"{said}{line} {_left_out(index, len(spies), len(hooks), nouns)}"):
            return said + _left_out(index - 1, len(spies), len(hooks), nouns)
        said += f"{line} "
    return said


def _holdings(names: Sequence[str], hooks: Hooks, nouns: Nouns) -> list[str]:
    return [
        f"{names[holder]} holds {_count(count, nouns.hook, nouns.hooks)} in {names[subject]}."
        for (holder, subject), count in sorted(hooks.items(), key=lambda item: (-item[1], item[0]))
    ] or [f"Nobody holds any {nouns.hooks}."]


def _left_out(told: int, spies: int, pairs: int, nouns: Nouns) -> str:
    """What remains after the first `told` entries, spies coming before pairs."""
    rest = []
    if told < spies:
        rest.append(_count(spies - told, f"more {nouns.spy}", f"more {nouns.spies}"))
    if untold := min(pairs, spies + pairs - told):
        rest.append(_count(untold, f"more {nouns.hook} count", f"more {nouns.hook} counts"))
    return f"And {' and '.join(rest) or f'no {nouns.hooks}'}."


def _count(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= LIMIT
