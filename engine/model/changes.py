"""What was done to the sheets, kept so that it can be told and taken back."""

from typing import Literal

from engine.model.sheets import Tag
from engine.rulebook.schema.steps import Say
from engine.values import Tagged, Value

Number = Literal["stat", "track", "hooks", "experience", "uses"]


Mark = Literal[
    "condition",
    "bonus",
    "tag",
    "tag-refused",
    "move",
    "advance",
    "crisis",
    "villain",
    "retired",
    "active",
    "used",
    "hidden",
]


class Delta(Value):
    """One thing on a sheet, changed. A mark is 0 or 1."""

    character: str
    what: Number | Mark
    key: str
    before: int
    after: int
    tag: Tag | None = None  # Whole, as two may have the same text.


class Reacted(Tagged):
    """A move that had nothing to ask came into play by itself. Its changes follow."""

    character: str
    move: str
    says: tuple[Say, ...] = ()
    target: str | None = None
    item: str = ""


class Trace(Value):
    """What was done to the campaign, so that it can be taken back."""

    deltas: tuple[Delta, ...] = ()
    opened: dict[str, str] = {}  # Items' tokens, by id.
    reacted: tuple[Reacted, ...] = ()

    def __add__(self, other: "Trace") -> "Trace":
        return Trace(
            (*self.deltas, *other.deltas), self.opened | other.opened, (*self.reacted, *other.reacted)
        )


NO_TRACE = Trace()  # A save leaves out only this very one.
