"""What a move gathers as its steps are played: answers, effects, and the moves that are to follow."""

from typing import NamedTuple

from engine.model.changes import Sum, aimed_at
from engine.model.privacy import Privacy
from engine.model.written import Written
from engine.rulebook.schema.steps import Effect
from engine.values import Tagged, Value


class Pick(Tagged):
    """An answer that was given."""

    who: str | None  # None for the GM.
    labels: tuple[str, ...]  # As the game's file had them. Empty for one of the bot's own answers.
    by_gm: bool = False
    keys: tuple[str, ...] = ()
    written: Written | None = None

    @property
    def is_the_bots(self) -> bool:
        """Whether it is one of the bot's own answers, such as accepting, and not a file's option."""
        return bool(self.keys) and not (self.labels or self.written)


class Roles(NamedTuple):
    """Who is who in a move's steps."""

    roller: str | None
    target: str | None = None
    stranger: str = ""  # The name of a target with no sheet.
    privacy: Privacy | None = None  # Of the card. What its readers can't see isn't counted on it.

    def other_end(self, character: str | None) -> str:
        """Whom this character's counter or lock is about, if it is kept for each target."""
        return aimed_at(self.target, self.stranger) if character == self.roller else aimed_at(self.roller)


class Gathered(Value):
    """An effect that waits for its move's last answer."""

    effect: Effect
    character: str  # Empty for someone with no sheet.
    subject: str | None = None
    times: int = 1  # What its `per` came to.
    sum: Sum | None = None  # In place of `times`, for an amount that has dice, or more to it.
    same_throw: bool = False  # As the one before it: one step that lands on several is thrown once.
    written: Written | None = None  # For a tag to keep.
    aim: str = ""  # Whom it is about, for a counter that is kept for each target.


class Sequel(Value):
    """A move that starts when this one is done."""

    rule: str  # "any" until one of the lender's is picked.
    roller: str | None  # None for someone with no sheet.
    target: str | None = None
    stranger: str = ""
    stat: str = ""
    modifier: int = 0
    lender: str | None = None
    aim: bool = False  # Its target is asked for, even if it needs none.
    ready: bool = False  # Nothing is left to ask.
