"""What a measure is given, and what it yields: rows of the table in docs/performance.md."""

from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    folder: Path
    url: str
    quick: bool = False
    against: Path | None = None

    def count(self, full: int, quick: int) -> int:
        return quick if self.quick else full


class Row(NamedTuple):
    measure: str
    figures: str
    result: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        return f"| {' | '.join(self[:4])}{'' if self.met else ': **missed**'} |"


def times(measure: str, ours: float, other: float, most: float | None = None) -> Row:
    figures = f"{ours * 1000:.2f} ms against {other * 1000:.2f} ms"
    target = f"at most {most}×" if most else ""
    return Row(measure, figures, f"{ours / other:.2f}×", target, not most or ours / other <= most)
