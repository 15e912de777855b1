"""Ask, don't refuse: an action that lacks something comes back with the ways to complete it."""

from typing import Literal

from engine.model.actions import Deed
from engine.refusals import Refused
from engine.values import Value


class Completion(Value):
    label: str
    deed: Deed
    detail: str = ""
    write: Literal["target", "move"] | None = None  # What the person must write first.
    group: str = ""  # A long menu shows one group at a time.


class Needs(Refused):
    """One of `completions` is the action that was meant."""

    def __init__(self, prompt: str, completions: list[Completion], *, compared: bool = False) -> None:
        super().__init__(prompt)
        self.compared = compared  # Their details are to be read side by side, before any is picked.
        self.completions = completions


class NeedsPicks(Refused):
    """The deed is whole once its `picks` are filled from `options`, which maps keys to labels."""

    def __init__(
        self, prompt: str, deed: Deed, options: dict[str, str], *, confirm: str, ticked: tuple[str, ...] = ()
    ) -> None:
        super().__init__(prompt)
        self.deed = deed
        self.options = options
        self.confirm = confirm
        self.ticked = ticked
