"""What a campaign has drawn before, so that nothing repeats until its table is used up."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from engine.model.draws import DrawnBefore
from engine.rulebook.schema.tables import ALL_ENTRIES, Entry


@lru_cache(maxsize=ALL_ENTRIES)
def _mark(text: str) -> str:
    """An entry is known by its words, not its place, so a table can be reordered or added to."""
    return b64encode(blake2b(text.encode(), digest_size=3).digest()).decode()


def due(used: DrawnBefore, entries: Sequence[Entry]) -> list[Entry]:
    """Which of `entries` may come next: those never drawn, or else a few that were drawn longest ago."""
    now = set(used.now.split())
    ages = {mark: age for age, mark in enumerate(f"{used.before} {used.now}".split())}
    if never := [entry for entry in entries if _mark(entry.text) not in ages]:
        return never
    left = [entry for entry in entries if _mark(entry.text) not in now] or entries
    few = max(1, min(len(entries) // 2, 3 + len(entries) // 40))
    return sorted(left, key=lambda entry: ages[_mark(entry.text)])[:few]


def after(used: DrawnBefore, entry: Entry, offered: Sequence[Entry], table: Sequence[Entry]) -> DrawnBefore:
    """The record once `entry` is drawn from those `offered`. What has left the table is forgotten."""
    drawn, now, before = _mark(entry.text), used.now.split(), used.before.split()
    if drawn in now:  # They were all used up, and start again.
        again = {_mark(each.text) for each in offered}
        before += [mark for mark in now if mark in again]
        now = [mark for mark in now if mark not in again]
    kept = {_mark(each.text) for each in table} - {drawn}
    return DrawnBefore(
        " ".join([*(mark for mark in now if mark in kept), drawn]),
        " ".join(mark for mark in before if mark in kept),
    )
