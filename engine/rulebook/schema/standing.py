"""What a move does without being made: it changes other moves, or reacts to what happens."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine import limits
from engine.rulebook.schema.steps import (
    Amount,
    Ask,
    Effect,
    Key,
    Keys,
    Make,
    Option,
    Say,
    Span,
    Step,
    Test,
    walk,
)
from engine.values import Value


class Change(Value):
    """How a standing move alters other moves' rolls or results. It applies by itself unless `claimed`.

    On someone else's move, "roller" still means this change's owner, and "target" the one who rolls.
    """

    # Which moves. With no `move`, every one that rolls.
    move: Keys = ()
    stat: Key | None = None  # Only those rolled with this.
    whose: Literal["own", "others", "against"] = "own"  # "against" is a move aimed at the owner.
    tests: tuple[Test, ...] = field(default=(), name="if")
    when: Annotated[str, Meta(max_length=limits.LABEL * 2)] = ""
    cost: tuple[Effect, ...] = ()
    once: Span | None = None
    # What it does to the roll.
    modifier: Amount = 0
    per: Test | None = None  # `modifier` is multiplied by this.
    roll: Key | None = None  # Another stat, used if it is better.
    counts: Amount | None = None  # The stat counts as this, if that is better.
    advantage: Literal[-1, 0, 1] = 0  # One more die, and the worst is dropped. With -1, the best.
    result: Key | None = None  # It lands in this band at least. Against the owner, at most.
    # What it does to the outcome: in these bands, or all; and from this total up, or any.
    band: Keys = ()
    total: Annotated[int, Meta(ge=1, le=100)] | None = None
    then: tuple[Step, ...] = ()  # After the band's own steps.
    instead: bool = False  # In place of them.
    picks: Amount = 0  # More or fewer, in the band's first question that has options.
    options: tuple[Option, ...] = ()  # Added to that question.
    reroll: bool = False  # The dice are thrown again, and the new throw stands.

    @property
    def claimed(self) -> bool:
        """Whether it waits for its owner's press, and doesn't apply by itself."""
        return bool(self.when or self.cost or self.reroll or self.whose == "others")

    @property
    def reshapes(self) -> bool:
        """Whether it changes what a band does, and not only the roll."""
        return bool(self.then or self.instead or self.picks or self.options)

    @property
    def speaks_apart(self) -> bool:
        """Whether its steps, on another's move, are more than effects, and so are played as its owner's."""
        return self.whose != "own" and any(isinstance(step, Say | Ask | Make) for step in walk(self.then))

    def applies(self, band: str | None, total: int) -> bool:
        """Whether it reshapes this result."""
        in_band = not self.band or band in self.band
        return self.reshapes and in_band and (self.total is None or total >= self.total)


Trigger = Literal[
    "condition-marked",
    "condition-cleared",
    "hook-gained",
    "hook-given",
    "hook-spent",
    "track-raised",
    "track-lowered",
    "track-filled",
    "track-emptied",
    "experience-gained",
    "learned",
    "scene-end",
    "mission-start",
    "mission-end",
]


class Reaction(Value):
    """Something happens to its owner, and `then` runs. What a reaction does sets off no other.

    With a Hook, "target" is the one at its other end: "hook-given" is one that they gain in the owner.
    """

    on: Trigger
    then: tuple[Step, ...]
    track: Key | None = None  # Only this one.
    condition: Key | None = None
    tests: tuple[Test, ...] = field(default=(), name="if")
    once: Span | None = None
