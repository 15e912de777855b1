"""The closed vocabulary that every move's outcomes are written in.

In TOML a step is known by its first field: `{ hooks = 1 }` is a `ChangeHooks`.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from engine import limits
from engine.values import Tagged, Value

Key = Annotated[str, Meta(min_length=1, max_length=limits.TITLE, extra={"caseless": True})]
Name = Annotated[str, Meta(min_length=1, max_length=limits.TITLE)]
Text = Annotated[str, Meta(max_length=limits.MOVE_TEXT)]
Amount = Annotated[int, Meta(ge=-10, le=10)]
Count = Annotated[int, Meta(ge=0, le=limits.CHARACTERS)]
Who = Literal["roller", "target", "chosen"]

CHOSEN = "chosen"
ANY = "any"


class Say(Tagged):
    say: Text
    gm: bool = False  # The GM owes the table some narration.


class ChangeTrack(Tagged):
    track: Key
    by: Amount = 0
    to: Count | None = None
    who: Who = "roller"


class ChangeHooks(Tagged):
    hooks: Amount
    holder: Who = "roller"
    over: Who | None = field(default=None, name="in")

    @property
    def subject(self) -> Who:
        return self.over or ("target" if self.holder == "roller" else "roller")


class GiveExperience(Tagged):
    experience: Amount
    who: Who = "roller"


class TakeCondition(Tagged):
    condition: Key
    who: Who = "roller"


class GrantBonus(Tagged):
    bonus: Key
    who: Who = "roller"


class GrantTag(Tagged):
    tag: Annotated[str, Meta(min_length=1, max_length=limits.NOTE // 2)]
    lasts: Literal["scene", "removed"] = "removed"
    who: Who = "roller"
    move: Key | None = None  # While the tag lasts, this move lands in `band` with no dice.
    band: Key | None = None


class Retire(Tagged):
    retire: Who


class Option(Value):
    label: Annotated[str, Meta(min_length=1, max_length=limits.LABEL)]
    then: "tuple[Step, ...]" = ()


class Ask(Tagged):
    ask: Literal["roller", "target", "gm"]
    prompt: Text = ""
    options: tuple[Option, ...] = ()
    among: Literal["characters", "tracks", "conditions"] | None = None
    then: "tuple[Step, ...]" = ()  # With `among`: run once for each one chosen.
    least: Count = 1
    most: Count | None = None
    bare: bool = False  # Buttons carry the labels alone; the card still tells the effects.

    def most_of(self, choices: int) -> int:
        """With no `most`, exactly `least` are picked, or any number if that is 0."""
        return self.most or self.least or choices


Effect = ChangeTrack | ChangeHooks | GiveExperience | TakeCondition | GrantBonus | GrantTag | Retire
Step = Say | Ask | Effect


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step, those inside questions too."""
    for step in steps:
        yield step
        if isinstance(step, Ask):
            yield from walk(step.then)
            for option in step.options:
                yield from walk(option.then)


def affected(effect: Effect) -> Who:
    """Whose sheet an effect changes."""
    match effect:
        case ChangeHooks():
            return effect.holder
        case Retire():
            return effect.retire
        case _:
            return effect.who
