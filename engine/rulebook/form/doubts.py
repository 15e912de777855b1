"""What the form asks its writer, in place of guessing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from engine.values import Value

Why = Literal[
    "slip",
    "whom",
    "how long",
    "how many",
    "which way",
    "which track",
    "when",
    "who picks",
    "no list",
    "twice",
    "also",
    "unread",
]


class Doubt(Value):
    """Words that the form can't be sure of. Until they are reworded, they are text."""

    typed: str
    why: Why = "unread"
    meant: dict[str, str] = {}  # Rewordings that are certain, by the label of the button for each.


class Unclear(Exception):
    """A clause is an effect, but leaves something out."""

    def __init__(self, why: Why = "unread", meant: dict[str, str] | None = None) -> None:
        self.why, self.meant = why, meant or {}


@contextmanager
def within(whole: str, part: str) -> Iterator[None]:
    """Catch an `Unclear` about `part` of a sentence, and raise it again with the `whole` reworded."""
    try:
        yield
    except Unclear as unclear:
        before, _, after = whole.rpartition(part) if part else ("", "", whole)
        meant = {label: before + text + after for label, text in unclear.meant.items()}
        raise Unclear(unclear.why, meant) from None
