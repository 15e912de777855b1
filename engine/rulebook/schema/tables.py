"""Tables to draw from, as `[tables.x]` gives them."""

import re
from collections.abc import Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from engine import limits
from engine.rulebook.schema.steps import Key, Keys, Name, Step, Test, Text
from engine.values import Value

TABLES: Final = 100  # In a game's file, and as many of a campaign's own.
ENTRIES: Final = 500  # In one table of one file.
ALL_ENTRIES: Final = 5000
PARTS: Final = 12
NESTING: Final = 6
NESTED_DRAWS: Final = 50  # For one text.
TEXT: Final = 1000  # One text, with everything filled in.
CARD: Final = 3500  # All the parts of one draw.

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
# The placeholders that stand for a character. In an entry's tests and steps, they are "roller" and "target".
FIRST = frozenset({"character", "roller", "them", "their"})
SECOND = frozenset({"other", "target"})

Becomes = Literal[
    "title", "briefing", "clock", "award", "note", "secret", "person", "pronouns", "about", "truth", "enemy"
]
SHORT = {
    "title": limits.TITLE,
    "person": limits.TITLE,
    "pronouns": limits.NAME,
}  # The longest text for these.


class Entry(Value):
    """One row of a table. In a file, plain text stands for an entry with only `text`."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.MOVE_TEXT)]
    tests: tuple[Test, ...] = field(default=(), name="if")
    highest: bool = False  # It goes to whoever its first test reads highest for.
    secret: bool = False  # It is for someone with a secret that no such entry has yet tested.
    then: tuple[Step, ...] = ()
    kinds: Keys = ()  # What it goes with, for a part that `fits` another.
    name: Annotated[str, Meta(max_length=limits.NAME)] = ""  # Of a clock or an enemy.
    number: Annotated[int, Meta(ge=0, le=limits.CLOCK_SIZE)] | None = None
    threat: Annotated[str, Meta(max_length=limits.NOTE)] = ""

    @property
    def aimed(self) -> bool:
        return bool(self.tests) or self.secret


class TablePart(Value):
    """One line of a draw that has several, such as a mission's deadline."""

    name: Name
    table: Key
    fits: Key | None = None  # Another part, whose entry this one's shares a kind with.
    becomes: Becomes = "briefing"


class DrawTable(Value):
    """Something to draw: one of its `entries`, or one for each of its `parts`."""

    name: Name
    about: Text = ""
    entries: Annotated[tuple[Entry, ...], Meta(max_length=ENTRIES)] = ()
    parts: Annotated[dict[str, TablePart], Meta(max_length=PARTS)] = {}
    drawn_by: Literal["anyone", "gm", "nobody"] | None = None  # Unsaid: as the table it replaces, or "gm".
    band: Key | None = None  # Its entries are ideas for the GM, when a roll lands here.
    move: Keys = ()  # And only for these moves.
    adds: bool = False  # To the game's table with this key, which it would otherwise replace.
    unofficial: bool = False


def placeholders(text: str) -> list[str]:
    return [word.strip().lower() for word in PLACEHOLDER.findall(text)]


def nested(text: str) -> list[str]:
    """The keys of the tables that a text draws from."""
    return [word for word in placeholders(text) if word not in FIRST and word not in SECOND]


def combined(games: Mapping[str, DrawTable], own: Mapping[str, DrawTable]) -> dict[str, DrawTable]:
    """A game's tables with a campaign's own. One that replaces another keeps its place in play."""
    tables = dict(games)
    for key, table in own.items():
        old = games.get(key, DrawTable(table.name))
        tables[key] = replace(
            table,
            entries=old.entries + table.entries if table.adds else table.entries,
            parts=old.parts | table.parts if table.adds else table.parts,
            about=table.about or (old.about if table.adds else ""),
            drawn_by=table.drawn_by or old.drawn_by,
            band=table.band or old.band,
            move=table.move or old.move,
            unofficial=table.unofficial or (table.adds and old.unofficial),
        )
    return tables
