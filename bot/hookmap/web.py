"""The map as a web: a seal for each spy, and a numbered arrow for each hold she has."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import frame
from .arrows import Arrow
from .canvas import ASH, IVORY, NIGHT, WIDTH, Canvas, Point
from .routing import route
from .seating import RETIRED_TAG, Label, Seat, seat
from .spies import Hooks, Nouns, Spy, retired_last

MOST_SPIES = 12


@dataclass(frozen=True)
class Web:
    seats: dict[int, Seat]
    arrows: list[tuple[Arrow, Point]]


def plan(spies: Sequence[Spy], hooks: Hooks) -> Web | None:
    """The seats and arrows of the web. None if its arrows could not be read."""
    if not 0 < len(spies) <= MOST_SPIES:
        return None
    # A retired spy leaves the table, unless Hooks still tie her to it.
    tied = {index for pair in hooks for index in pair}
    everyone = retired_last(spies)
    seats = seat(
        spies, [index for index in everyone if index in tied or not spies[index].retired] or everyone
    )
    arrows = route(seats, hooks)
    return None if arrows is None else Web(seats, arrows)


def paint(title: str, spies: Sequence[Spy], web: Web, nouns: Nouns) -> Canvas:
    named = {index for index, place in web.seats.items() if place.label}
    listed = [index for index in range(len(spies)) if index not in named]
    bottom = max(
        [place.span[1] for place in web.seats.values()]
        + [badge.imag + arrow.badge_radius for arrow, badge in web.arrows]
    )
    canvas = Canvas(WIDTH, bottom + 28 + frame.roster_height(spies, listed) + frame.FOOTER)
    frame.draw_title(canvas, title, nouns.hook)
    inks = [frame.ink(index, spy) for index, spy in enumerate(spies)]

    # A dark edge on each shaft shows which passes over which.
    for arrow, _ in sorted(web.arrows, key=lambda routed: -routed[0].count):
        _shaft(canvas, arrow, arrow.width + 7, NIGHT)
        _shaft(canvas, arrow, arrow.width, inks[arrow.pair[0]])
    for arrow, badge in web.arrows:
        _head(canvas, arrow, inks[arrow.pair[0]])
        canvas.disc(badge, arrow.badge_radius, inks[arrow.pair[0]])
        canvas.disc(badge, arrow.badge_radius - 4, NIGHT)
        canvas.count(badge, arrow.count, 36 if arrow.count < 10 else 31, IVORY)
    for index, place in web.seats.items():
        frame.seal(canvas, place.at, place.radius, index, spies[index])
        if place.label:
            _name(canvas, place, place.label, spies[index])

    frame.roster(canvas, spies, listed)
    key = [f"Each arrow points away from whoever holds the {nouns.hooks}.", "Its number says how many."]
    frame.key(canvas, key if web.arrows else [f"Nobody holds any {nouns.hooks}. Yet."])
    return canvas


def _shaft(canvas: Canvas, arrow: Arrow, width: float, colour: str) -> None:
    path = arrow.path[: arrow.neck + 2]
    sides = [_across(at, ahead) * width / 2 for at, ahead in zip(path, arrow.path[1:], strict=False)]
    left = [at - side for at, side in zip(path, sides, strict=True)]
    right = [at + side for at, side in zip(path, sides, strict=True)]
    canvas.polygon(left + right[::-1], colour)
    canvas.disc(path[0], width / 2, colour)


def _head(canvas: Canvas, arrow: Arrow, colour: str) -> None:
    neck, tip = arrow.path[arrow.neck], arrow.path[-1]
    barb = _across(neck, tip) * arrow.barb
    # Edged like the shafts, in case it lands on another arrow.
    shoulder = (tip - neck) * 0.1
    canvas.polygon([tip + shoulder * 2, neck + barb * 1.25, neck + shoulder * 3, neck - barb * 1.25], NIGHT)
    canvas.polygon([tip, neck + barb, neck + (tip - neck) * 0.15, neck - barb], colour)


def _across(start: Point, end: Point) -> Point:
    return (end - start) / abs(end - start) * 1j


def _name(canvas: Canvas, place: Seat, label: Label, spy: Spy) -> None:
    left, top, right, bottom = label.box
    x, y, reach = place.at.real, place.at.imag, place.radius + 8
    start, end = (bottom + 6, y - reach) if bottom < y else (y + reach, top - 4)
    if end - start > 16:  # A thread ties her to a name that had to stand off.
        canvas.box((x - 1, start, x + 1, end), ASH)
    if spy.retired:
        bottom -= RETIRED_TAG
        canvas.text(complex((left + right) / 2, bottom + RETIRED_TAG / 2), "RETIRED", 28, ASH)
    canvas.lines(
        complex(left + right, top + bottom) / 2, label.lines, label.size, ASH if spy.retired else IVORY
    )
