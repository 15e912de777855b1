"""Where each spy sits in the web of arrows, and where her name goes."""

from cmath import rect, tau
from collections.abc import Sequence
from dataclasses import dataclass

from .canvas import WIDTH, Point, Rect
from .frame import HEADER
from .lettering import LEADING, fit, font
from .names import drawable
from .spies import Spy

# Clockwise. Small tables sit along the top and the bottom, which leaves room for names outside the web.
TABLES: dict[int, tuple[Point, ...]] = {
    1: (540,),
    2: (230, 850),
    3: (540, 870 + 520j, 210 + 520j),
    4: (230, 850, 850 + 560j, 230 + 560j),
    5: (540, 970 + 300j, 815 + 800j, 265 + 800j, 110 + 300j),
    6: (540, 965 + 225j, 965 + 685j, 540 + 910j, 115 + 685j, 115 + 225j),
}
NAME_WIDTH = {1: 900, 2: 420, 3: 380, 4: 420, 5: 400, 6: 400}
CORNER_WIDTH = 270
RING = 440
EDGE = 24
RETIRED_TAG = 36


@dataclass(frozen=True)
class Label:
    lines: list[str]
    size: int
    box: Rect


@dataclass(frozen=True)
class Seat:
    at: Point
    radius: float
    label: Label | None = None  # A large table is named in the roster instead.

    @property
    def span(self) -> tuple[float, float]:
        box = self.label.box if self.label else (0, self.at.imag, 0, self.at.imag)
        return min(box[1], self.at.imag - self.radius), max(box[3], self.at.imag + self.radius)

    def distance(self, point: Point) -> float:
        """From `point` to her seal or her name, whichever is nearer."""
        to_seal = abs(point - self.at) - self.radius
        if self.label is None:
            return to_seal
        left, top, right, bottom = self.label.box
        nearest = complex(min(max(point.real, left), right), min(max(point.imag, top), bottom))
        return min(to_seal, abs(point - nearest))


def seat(spies: Sequence[Spy], seated: Sequence[int]) -> dict[int, Seat]:
    # Names differ in height, so the table is laid once to learn how far down it must start.
    top = min(place.span[0] for place in _lay(spies, seated, 0).values())
    return _lay(spies, seated, HEADER + (80 if len(seated) <= 2 else 24) - top)


def _lay(spies: Sequence[Spy], seated: Sequence[int], down: float) -> dict[int, Seat]:
    count = len(seated)
    if count not in TABLES:
        centre = complex(WIDTH / 2, down)
        return {
            index: Seat(centre + rect(RING, tau * (place / count - 0.25)), 44)
            for place, index in enumerate(seated)
        }
    radius = 72 if count <= 3 else 62 if count == 4 else 54
    seats = {}
    for index, spot in zip(seated, TABLES[count], strict=True):
        at, above = spot + down * 1j, count > 2 and spot.imag <= 300
        usable_width, slope = NAME_WIDTH[count], 0.0
        if min(at.real, WIDTH - at.real) < CORNER_WIDTH / 2:
            usable_width, slope = CORNER_WIDTH, abs(TABLES[count][1].imag / (at.real - WIDTH / 2))
        seats[index] = Seat(at, radius, _label(spies[index], at, radius + 14, usable_width, slope, above))
    return seats


def _label(spy: Spy, at: Point, gap: float, usable_width: float, slope: float, above: bool) -> Label:
    name = drawable(spy.name)
    lines, size = fit(name, usable_width, 2, 42)
    if size < 34:
        lines, size = fit(name, usable_width, 3, 34)
    width = max(font(size).getlength(line) for line in lines)
    height = len(lines) * size * LEADING
    if spy.retired:
        width, height = max(width, 140), height + RETIRED_TAG
    left = min(max(at.real - width / 2, EDGE), WIDTH - EDGE - width)
    # Arrows climb past a corner seat at `slope`, so a wider name must stand further off.
    gap = max(gap, slope * max(at.real - left, left + width - at.real) + 50)
    top = at.imag - gap - height if above else at.imag + gap
    return Label(lines, size, (left, top, left + width, top + height))
