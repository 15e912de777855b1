"""What every layout shares: the title, the key, the spies' seals and the roster."""

from cmath import rect, tau
from collections.abc import Sequence

from .canvas import (
    ASH,
    CRIMSON,
    INKS,
    INKS_TO_SPARE,
    IVORY,
    MARGIN,
    NIGHT,
    SHADOW,
    SMOKE,
    WIDTH,
    Canvas,
    Point,
)
from .lettering import fit
from .names import drawable
from .spies import Spy, mark

HEADER, FOOTER = 176, 120
ROSTER_ROW, ROSTER_HEADING = 72, 60


def draw_title(canvas: Canvas, title: str, hook: str) -> None:
    canvas.box((0, 0, canvas.width, HEADER - 16), SHADOW)
    canvas.box((0, 0, 12, HEADER - 16), CRIMSON)
    canvas.text(MARGIN + 38j, " ".join(drawable(f"{hook} map", "map").upper()), 28, CRIMSON, "lm")
    title, usable_width = drawable(title, "Who has a hold on whom"), canvas.width - 2 * MARGIN
    lines, size = fit(title, usable_width, 1, 58)
    if size < 40:
        lines, size = fit(title, usable_width, 2, 38)
    canvas.lines(MARGIN + 104j, lines, size, IVORY, "lm")


def key(canvas: Canvas, lines: Sequence[str]) -> None:
    canvas.box((0, canvas.height - FOOTER + 16, canvas.width, canvas.height), SHADOW)
    canvas.lines(complex(canvas.width / 2, canvas.height - FOOTER / 2 + 8), lines, 30, ASH)


def ink(index: int, spy: Spy) -> str:
    inks = INKS + INKS_TO_SPARE
    return ASH if spy.retired else inks[index % len(inks)]


def seal(canvas: Canvas, at: Point, radius: float, index: int, spy: Spy) -> None:
    """Draw a spy's mark: on wax while she is active, in a ring of dots once she has retired."""
    colour, letters = ink(index, spy), mark(index)
    for step in range(16):
        if spy.retired:
            canvas.disc(at + rect(radius * 0.92, step * tau / 16), radius * 0.08, colour)
        else:
            canvas.disc(at + rect(radius * 0.78, step * tau / 16), radius * 0.22, colour)
    if not spy.retired:
        canvas.disc(at, radius * 0.85, colour)
    size = radius * (1.15 if len(letters) == 1 else 0.85)
    canvas.text(at, letters, round(size), colour if spy.retired else NIGHT)


def retired_rule(canvas: Canvas, y: float) -> None:
    canvas.text(complex(MARGIN, y), "RETIRED", 28, ASH, "lm")
    canvas.box((MARGIN + 156, y - 1, canvas.width - MARGIN, y + 1), SMOKE)


def roster_height(spies: Sequence[Spy], listed: Sequence[int]) -> int:
    retired = sum(spies[index].retired for index in listed)
    rows = (len(listed) - retired + 1) // 2 + (retired + 1) // 2
    return rows * ROSTER_ROW + (ROSTER_HEADING if retired else 0)


def roster(canvas: Canvas, spies: Sequence[Spy], listed: Sequence[int]) -> None:
    """The spies not named elsewhere on the picture, in two columns just above the key."""
    top = canvas.height - FOOTER - roster_height(spies, listed)
    column = WIDTH / 2 - MARGIN
    for retired in (False, True):
        group = [index for index in listed if spies[index].retired == retired]
        if retired and group:
            retired_rule(canvas, top + ROSTER_HEADING / 2)
            top += ROSTER_HEADING
        for place, index in enumerate(group):
            at = complex(MARGIN + place % 2 * column, top + (place // 2 + 0.5) * ROSTER_ROW)
            seal(canvas, at + 29, 29, index, spies[index])
            lines, size = fit(drawable(spies[index].name), column - 86, 2, 30)
            canvas.lines(at + 72, lines, size, ASH if retired else IVORY, "lm")
        top += (len(group) + 1) // 2 * ROSTER_ROW
