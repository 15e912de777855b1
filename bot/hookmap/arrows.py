"""An arrow's shape, and a place for its number where it touches no arrow but its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from .canvas import WIDTH, Point
from .seating import Seat
from .spies import Pair

STEP = 8  # Between the points of a path: close enough that nothing slips between two.
AIR = (26, 12, 3)  # Round a number: as much as can be had.


@dataclass(frozen=True)
class Arrow:
    pair: Pair
    count: int
    width: float
    path: list[Point]  # From the holder to the tip.

    @property
    def neck(self) -> int:
        """Where on the path the head begins."""
        return len(self.path) - 1 - round((26 + self.width * 1.2) / STEP)

    @property
    def head(self) -> Point:
        return self.path[self.neck + 1]

    @property
    def barb(self) -> float:
        return 11 + self.width * 0.7

    @property
    def badge_radius(self) -> float:
        return max(27, 10 + 11 * len(str(self.count)))

    def touches(self, at: Point, radius: float) -> bool:
        reach = radius + self.width / 2
        return abs(at - self.head) < radius + self.barb or any(abs(at - point) < reach for point in self.path)


def place_badges(seats: Mapping[int, Seat], arrows: Sequence[Arrow]) -> list[Point] | None:
    badges: list[Point] = []
    for arrow in arrows:
        spots = sorted(arrow.path[: arrow.neck], key=lambda at: abs(at - arrow.path[arrow.neck // 2]))
        for air, at in product(AIR, spots):
            radius = arrow.badge_radius + air
            if (
                radius < at.real < WIDTH - radius
                and abs(at - arrow.path[arrow.neck]) > radius
                and all(seat.distance(at) > radius + 10 for seat in seats.values())
                and all(abs(at - b) > radius + a.badge_radius for a, b in zip(arrows, badges, strict=False))
                and not any(other.touches(at, radius) for other in arrows if other is not arrow)
            ):
                badges.append(at)
                break
        else:
            return None
    return badges
