"""Steering the arrows between the spies, clear of seals, names and each other's heads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .arrows import STEP, Arrow, place_badges
from .canvas import Point
from .seating import Seat
from .spies import Hooks, Pair

MOST_ARROWS = 22  # More can be routed, but not followed on a phone.
BOWS = (0.06, 0.045, 0.03, 0.08, 0.015)  # Of an arrow's length; the handsomest is tried first.


def route(seats: Mapping[int, Seat], hooks: Hooks) -> list[tuple[Arrow, Point]] | None:
    """Each arrow and where its number goes, or None if they can't all be read."""
    if len(hooks) > MOST_ARROWS or any(holder == subject for holder, subject in hooks):
        return None
    for bow in BOWS:
        arrows: list[Arrow] = []
        for pair in sorted(hooks):
            if arrow := _aim(seats, hooks, pair, bow, arrows):
                arrows.append(arrow)
        arrows = [_give_way(arrow, arrows) for arrow in arrows]
        if len(arrows) == len(hooks) and (badges := place_badges(seats, arrows)) is not None:
            return list(zip(arrows, badges, strict=True))
    return None


def _aim(seats: Mapping[int, Seat], hooks: Hooks, pair: Pair, bow: float, drawn: list[Arrow]) -> Arrow | None:
    holder, subject = seats[pair[0]], seats[pair[1]]
    width = 3 + 13 * hooks[pair] / max(5, *hooks.values())
    line = subject.at - holder.at
    left = line / abs(line) * -1j
    centre = sum(seat.at for seat in seats.values()) / len(seats)
    inward = 1 if ((centre - holder.at) / left).real > 0 else -1
    # Arrows keep to their left, so that two spies with Hooks in each other get a lane each.
    mutual = pair[::-1] in hooks
    lane, swell = (13, max(14, bow * abs(line))) if mutual else (0, inward * bow * abs(line) / 2)
    for detour in (0, 25, 50, 80, 110):
        path = _curve(holder.at + left * lane, subject.at + left * lane, left * (swell + inward * detour))
        path = [
            at
            for at in path
            if abs(at - holder.at) > holder.radius + 6 and abs(at - subject.at) > subject.radius + 8
        ]
        others = [seat for index, seat in seats.items() if index not in pair]
        if any(seat.distance(at) < width + 14 for seat in others for at in path[::2]):
            continue
        if any(seat.distance(at) < width / 2 for seat in (holder, subject) for at in path[2:-2]):
            continue
        # In a crowd, an arrow stops short so that its head is not lost under another.
        for short in range(7):
            arrow = Arrow(pair, hooks[pair], width, path[: len(path) - short])
            if all(abs(arrow.head - other.head) > arrow.barb + other.barb for other in drawn):
                return arrow
    return None


def _give_way(arrow: Arrow, arrows: Sequence[Arrow]) -> Arrow:
    """Start the arrow beyond any head that it would run out from under."""
    buried = [
        step + 1
        for step, at in enumerate(arrow.path[: min(12, arrow.neck // 3)])
        for other in arrows
        if other is not arrow and abs(at - other.head) < other.barb + arrow.width / 2
    ]
    return replace(arrow, path=arrow.path[max(buried, default=0) :])


def _curve(start: Point, end: Point, swell: Point) -> list[Point]:
    steps = round(abs(end - start) / STEP)
    parts = (step / steps for step in range(steps + 1))
    return [start + (end - start) * part + swell * 4 * part * (1 - part) for part in parts]
