"""The map as a grid, holder by subject, for when arrows would be a tangle."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import frame
from .canvas import ASH, CRIMSON, IVORY, MARGIN, NIGHT, SHADOW, SMOKE, WIDTH, WINE, Canvas
from .lettering import fit
from .names import drawable
from .spies import Hooks, Nouns, Spy, mark, retired_last

DIGIT = 0.7  # A digit's width, as a share of the font size.
NAMES = 330
RETIRED_GAP = 14
HEAT = ("#47202e", "#651c2f", "#84182f", WINE, "#c41638")


@dataclass(frozen=True)
class Grid:
    columns: dict[int, float]  # The middle of each spy's column, and of her row.
    rows: dict[int, float]
    cell: tuple[float, float]
    size: int  # Of the counts.
    names: float  # The width kept for seals and names.
    width: float

    @property
    def named(self) -> bool:
        return self.names >= NAMES


def plan(spies: Sequence[Spy], hooks: Hooks) -> Grid:
    count, digits = max(1, len(spies)), len(str(max(hooks.values(), default=1)))
    usable_width = WIDTH - 2 * MARGIN - RETIRED_GAP
    names, height = NAMES, 68 if count <= 20 else 36 if count <= 40 else 22
    if count <= 12:
        # Wide numbers need the whole width, so the names move to the roster.
        if (usable_width - NAMES) / count < digits * DIGIT * 28 + 8:
            names = 64
        cell = min(130, (usable_width - names) / count)
        size = min(40, int((cell - 8) / digits / DIGIT))
        names, height = int(usable_width - cell * count), 68 if count > 8 or names < NAMES else 92
    else:
        # No phone can show this many at once: the picture grows, to be zoomed into.
        size = 30 if count <= 20 else 20 if count <= 40 else 12
        cell = max((usable_width - names) / count, max(digits, 2) * DIGIT * size + 6)

    columns, rows = {}, {}
    for place, index in enumerate(retired_last(spies)):
        apart = spies[index].retired
        columns[index] = MARGIN + names + (place + 0.5) * cell + apart * RETIRED_GAP
        rows[index] = frame.HEADER + 112 + (place + 0.5) * height + apart * frame.ROSTER_HEADING
    return Grid(columns, rows, (cell, height), size, names, WIDTH - usable_width + names + cell * count)


def paint(title: str, spies: Sequence[Spy], hooks: Hooks, grid: Grid, nouns: Nouns) -> Canvas:
    across, down = grid.cell[0] / 2, grid.cell[1] / 2
    listed = [] if grid.named else range(len(spies))
    bottom = max(grid.rows.values(), default=frame.HEADER + 100) + down + 16
    height = bottom + frame.roster_height(spies, listed) + frame.FOOTER
    canvas = Canvas(grid.width, height, 2 if len(spies) <= 20 else 1)
    frame.draw_title(canvas, title, nouns.hook)
    holds = f"holds {nouns.hooks} in →".upper()
    canvas.text(complex(MARGIN + grid.names, frame.HEADER + 20), holds, 28, CRIMSON, "lm")
    if grid.named:
        canvas.text(complex(MARGIN, frame.HEADER + 78), "HOLDER ↓", 28, CRIMSON, "lm")
    if retired := [y for index, y in grid.rows.items() if spies[index].retired]:
        frame.retired_rule(canvas, min(retired) - down - frame.ROSTER_HEADING / 2)

    most = max(5, max(hooks.values(), default=0))
    for holder, y in grid.rows.items():
        _headings(canvas, grid, holder, spies[holder])
        for subject, x in grid.columns.items():
            count = hooks.get((holder, subject), 0)
            fill = NIGHT if holder == subject else SHADOW
            if count:
                apart = spies[holder].retired or spies[subject].retired
                fill = SMOKE if apart else HEAT[(count * len(HEAT) - 1) // most]
            canvas.box((x - across + 2, y - down + 2, x + across - 2, y + down - 2), fill)
            if count:
                canvas.count(complex(x, y), count, grid.size, IVORY)
            elif holder == subject:
                canvas.text(complex(x, y), "×", grid.size, SMOKE)

    frame.roster(canvas, spies, listed)
    frame.key(
        canvas,
        [
            f"Each row has the {nouns.hooks} that one {nouns.spy} holds",
            "in whoever's letter heads that column.",
        ],
    )
    return canvas


def _headings(canvas: Canvas, grid: Grid, index: int, spy: Spy) -> None:
    radius = min(30, min(grid.cell) / 2 - 1)
    row = complex(MARGIN + radius, grid.rows[index])
    for at in (row, complex(grid.columns[index], frame.HEADER + 106 - radius)):
        if radius > 20:
            frame.seal(canvas, at, radius, index, spy)
        else:  # Too small for wax: the letters need all the room.
            canvas.text(at, mark(index), round(grid.size * 0.9), frame.ink(index, spy))
    if grid.named:
        rows, size = (2, 30 if grid.cell[1] < 90 else 34) if grid.cell[1] > 60 else (1, grid.size)
        lines, size = fit(drawable(spy.name), grid.names - 2 * radius - 18, rows, size)
        canvas.lines(row + radius + 12, lines, size, ASH if spy.retired else IVORY, "lm")
