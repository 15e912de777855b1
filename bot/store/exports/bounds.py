"""How much of an export is held in memory at once, and what it weighs once stored."""

from typing import NamedTuple


class Bound(NamedTuple):
    characters: int
    values: int


# Both are far above what a table's play comes to.
HEAD = Bound(32 * 1024**2, 500_000)
ENTRY = Bound(16 * 1024**2, 200_000)
_INDEX_ROW_BYTES = 32


def weight(entry_bytes: int, appearances: int) -> int:
    """Of history, against its server's quota."""
    return entry_bytes + appearances * _INDEX_ROW_BYTES
