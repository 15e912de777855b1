"""One line of the doctor's report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    mark: Literal["ok", "note", "PROBLEM"]
    text: str
