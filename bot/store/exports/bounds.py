"""How much of an export is held in memory at once, and what it weighs once stored."""

from typing import NamedTuple


class Bound(NamedTuple):
    """The most text, and the most JSON values, that one part of a file may hold."""

    characters: int
    values: int


# Both are above what play can make: see `limits.OPEN_BYTES`.
HEAD = Bound(32 * 1024**2, 650_000)
ENTRY = Bound(16 * 1024**2, 200_000)
_INDEX_ROW_BYTES = 32


def weight(entry_bytes: int, appearances: int) -> int:
    """How many bytes some history counts for, against its server's quota."""
    return entry_bytes + appearances * _INDEX_ROW_BYTES
