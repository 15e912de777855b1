"""The spies on the map, and the letters that stand for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Pair = tuple[int, int]  # The holder, then the spy the Hooks are held in.
Hooks = Mapping[Pair, int]

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # No I or O: they would read as counts of 1 and 0.


@dataclass(frozen=True)
class Spy:
    name: str
    retired: bool = False


def mark(index: int) -> str:
    """The letters for `spies[index]`: A for the first spy, on to Z, then AA, AB and so on."""
    laps, letter = divmod(index, len(LETTERS))
    return (mark(laps - 1) if laps > 0 else "") + LETTERS[letter]


def retired_last(spies: Sequence[Spy]) -> list[int]:
    return sorted(range(len(spies)), key=lambda index: spies[index].retired)


class Nouns(NamedTuple):
    """What a game calls them."""

    spy: str = "spy"
    spies: str = "spies"
    hook: str = "Hook"
    hooks: str = "Hooks"


SPY_NOUNS = Nouns()
