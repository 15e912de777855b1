"""How much of an export is held in memory at once. Both are far above what a table's play comes to."""

from typing import NamedTuple


class Bound(NamedTuple):
    characters: int
    values: int


HEAD = Bound(32 * 1024**2, 500_000)
ENTRY = Bound(16 * 1024**2, 200_000)
