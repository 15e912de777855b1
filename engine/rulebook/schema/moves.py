"""A move, as a file gives it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from engine import limits
from engine.rulebook.schema.parts import (
    Named,
    Total,
)
from engine.rulebook.schema.standing import Change, Reaction
from engine.rulebook.schema.steps import (
    Amount,
    Effect,
    Key,
    Keys,
    Span,
    Step,
    Test,
    Text,
    tests_in,
    walk,
)

HOOKS = "hooks"
NO_ROLL = "none"
FLAT = "flat"  # A roll on no stat.
THEN = "then"
CRITICAL = "critical"


class Topic(Named):
    rulings: Annotated[tuple[Text, ...], Meta(max_length=limits.MOVE_OPTIONS)] = ()
    unofficial: bool = False  # Ours, and not the game's author's.


class MoveRule(Topic):
    roll: Key = NO_ROLL  # A stat, "any" stat, "hooks", "flat" or "none".
    target: Literal["optional", "character", "anyone"] = "optional"
    group: Annotated[str, Meta(max_length=40)] = ""
    intimate: bool = False  # Its target may wave it off.
    villain: bool = False
    fight: Literal["enemy", "ally", "self"] | None = None  # It is made only in a fight, and at whom.
    everyone: bool = False  # One of the table's own that needs no learning.
    outcomes: dict[str, tuple[Step, ...]] = {}  # By band, "critical", or "then" with no roll.
    needs: tuple[Test, ...] = ()
    cost: tuple[Effect, ...] = ()
    once: Span | None = None
    each: bool = False  # `once` is for each target.
    modifier: Amount = 0
    per: Test | None = None  # `modifier` is multiplied by this.
    advantage: Literal[-1, 0, 1] = 0
    critical_at: Total | None = None  # If not the game's.
    changes: tuple[Change, ...] = ()
    reacts: tuple[Reaction, ...] = ()
    learned: bool = False  # One of the game's own that only those who learn it have.
    part_of: Key | None = None  # Whoever has that move has this one too.
    requires: Keys = ()  # It can be learned only after these.
    replaces: Key | None = None  # And after this, whose place it takes.
    learn_needs: tuple[Test, ...] = ()  # And only while these hold.
    answers: dict[str, Amount] = {}  # By band: what it adds to the roll that its target has just made.

    @property
    def standing_only(self) -> bool:
        """Whether it is never made, and only changes other moves or reacts."""
        return bool(self.changes or self.reacts) and self.roll == NO_ROLL and not any(self.outcomes.values())

    @property
    def learnable(self) -> bool:
        return not (self.villain or self.everyone or self.part_of)

    @property
    def prerequisites(self) -> tuple[str, ...]:
        return (*self.requires, self.replaces) if self.replaces else self.requires

    def every_test(self) -> list[Test]:
        """What it needs, what its modifier is multiplied by, and all that its steps read."""
        in_steps = (test for step in self.every_step() for test in tests_in(step))
        return [test for test in (*self.needs, self.per, *in_steps) if test]

    def every_step(self) -> Iterator[Step]:
        yield from self.cost
        for steps in self.outcomes.values():
            yield from walk(steps)
        for change in self.changes:
            yield from walk((*change.cost, *change.then))
            for option in change.options:
                yield from walk((*option.cost, *option.then))
        for reaction in self.reacts:
            yield from walk(reaction.then)
