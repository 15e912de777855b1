"""The closed vocabulary that every move's outcomes are written in.

In TOML a step is known by its first field: `{ hooks = 1 }` is a `ChangeHooks`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from engine import limits
from engine.rulebook.schema import sizes
from engine.values import Tagged, Value

Key = Annotated[str, Meta(min_length=1, max_length=limits.TITLE, extra={"caseless": True})]
Keys = Annotated[tuple[Key, ...], Meta(max_length=limits.KNOWN_MOVES)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.TITLE)]
Text = Annotated[str, Meta(max_length=limits.MOVE_TEXT)]
Amount = Annotated[int, Meta(ge=-10, le=10)]
Size = Annotated[int, Meta(ge=-sizes.TOP, le=sizes.TOP)]
DiceText = Annotated[
    str, Meta(min_length=1, max_length=sizes.WORD)
]  # "2d4+1", or the name of a game's throw.
ItemName = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Count = Annotated[int, Meta(ge=0, le=limits.CHARACTERS)]
Who = Literal["roller", "target", "chosen", "others"]
Span = Literal["scene", "mission"]
Lasts = Literal["scene", "mission", "removed"]

CHOSEN = "chosen"
OTHERS = "others"  # Every other player's character.
ANY = "any"
ALL = "all"


class Test(Value):
    """One number on a sheet. It holds from `least` to `most`, or with neither, at 1 or more.

    Where a number is wanted, it is that number, kept within them.
    """

    track: Key | None = None
    hooks: Literal["roller", "target", "any"] | None = None  # Whom they are held in.
    condition: Key | None = None  # "any" counts those marked.
    bonus: Key | None = None
    tag: Annotated[str, Meta(max_length=limits.NOTE)] | None = None
    stat: Key | None = None
    experience: bool = False
    item: ItemName | None = None
    relationship: Literal["roller", "target", "any"] | None = None  # Whether that one is the key one.
    who: Literal["roller", "target"] = "roller"  # Whose sheet.
    least: Annotated[int, Meta(ge=-100, le=100)] | None = None
    most: Annotated[int, Meta(ge=-100, le=100)] | None = None

    @property
    def subjects(self) -> list[str]:
        """The kinds of slot that it names. The checker holds it to one."""
        return [key for key in TEST_KEYS if getattr(self, key)]

    @property
    def reads(self) -> tuple[str, str]:
        """The kind of slot, and what the file says of which."""
        kind = self.subjects[0]
        return kind, key if isinstance(key := getattr(self, kind), str) else ""

    @property
    def is_about_target(self) -> bool:
        return "target" in (self.who, self.hooks, self.relationship)

    def bounded(self, number: int) -> int:
        number = number if self.least is None else max(number, self.least)
        return number if self.most is None else min(number, self.most)

    def passes(self, number: int) -> bool:
        return number >= 1 if self.least is None and self.most is None else number == self.bounded(number)

    def span(self, show: Callable[[int], str] = str) -> str:
        """The values that pass, in words."""
        if self.most is None:
            return f"{show(1 if self.least is None else self.least)} or more"
        if self.least == self.most or (self.most == 0 and show is str):
            return show(self.most)
        return (
            f"{show(self.most)} or less" if self.least is None else f"{show(self.least)} to {show(self.most)}"
        )


TEST_KEYS = tuple(key for key in Test.__struct_fields__ if key not in ("who", "least", "most"))


class Say(Tagged):
    say: Text
    gm: bool = False  # The GM owes the table some narration.
    speaker: Literal["roller", "target"] | None = None  # Or this one owes it some words.
    draw: Key | None = None  # A table, from which one entry follows these words.


Terms = Annotated[tuple[Count | DiceText | Test, ...], Meta(max_length=sizes.TESTS)]
Numbers = Annotated[tuple[Count | Test, ...], Meta(max_length=sizes.TESTS)]


class Reckoned(Tagged, kw_only=True):
    """An effect whose `by` is worked out in play, in the order of these keys. It never passes 0."""

    per: Test | None = None  # `by` is multiplied by this.
    plus: Terms = ()  # Away from 0.
    less: Terms = ()  # Towards 0.
    pierce: Numbers = ()  # This much of `less` doesn't count.

    @property
    def is_adjusted(self) -> bool:
        return bool(self.plus or self.less or self.pierce)

    @property
    def tests(self) -> list[Test]:
        return [term for term in (self.per, *self.plus, *self.less, *self.pierce) if isinstance(term, Test)]


class ChangeTrack(Reckoned):
    track: Key
    by: Size | DiceText = 0
    to: Count | None = None
    who: Who = "roller"


class ChangeItem(Reckoned):
    item: ItemName
    by: Size | DiceText = 0
    to: Count | None = None
    who: Who = "roller"


class RaiseTop(Reckoned):
    top: Key  # A track.
    by: Size | DiceText = 0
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
    remove: bool = False


class GrantTag(Tagged):
    tag: Annotated[str, Meta(min_length=1, max_length=limits.NOTE // 2)]
    lasts: Lasts = "removed"
    who: Who = "roller"
    move: Key | None = None  # While the tag lasts, this move lands in `band` with no dice.
    band: Key | None = None
    cut_off: bool = False  # While it lasts no ally can reach its bearer, and a recovery warns of that.
    remove: bool = False


class ClearCondition(Tagged):
    clear: Key  # A condition, "any" one of the owner's choice, or "all".
    who: Who = "roller"


class ChangeStat(Tagged):
    stat: Key
    by: Amount = 0
    swap: Key | None = None  # The stat that it trades values with.
    who: Who = "roller"
    otherwise: "tuple[Effect, ...]" = field(default=(), name="else")  # If it is at its limit already.


class LearnMove(Tagged):
    learn: Key  # A move, or "any" that can be learned.
    who: Who = "roller"


class Relate(Tagged):
    """The target becomes the roller's answer to one of the playbooks' questions."""

    relate: Key
    who: ClassVar[Who] = "roller"
    subject: ClassVar[Who] = "target"


class Retire(Tagged):
    retire: Who


class Make(Tagged):
    """Starts another move when this one is done. Its maker need not have learned it."""

    make: Key  # A move, or "any" one borrowed from whoever is at the other end.
    who: Literal["roller", "target"] = "roller"
    at: Literal["roller", "target", "chosen"] | None = None  # Left out: the other end, if it needs a target.
    stat: Key | None = None  # For a move that rolls any.
    modifier: Amount = 0


# After the first three, the engine's own: for "any" in `condition`, `clear` and `learn`, and for `make`.
Among = Literal["characters", "tracks", "stats", "conditions", "marked", "moves", "next", "onward"]


class Option(Value):
    label: Annotated[str, Meta(min_length=1, max_length=limits.LABEL)]
    then: "tuple[Step, ...]" = ()
    needs: tuple[Test, ...] = ()  # It is offered only while these hold and its cost can be paid.
    cost: "tuple[Effect, ...]" = ()
    literal: bool = False  # Its label says what it does. So it isn't offered at a target with no sheet.


class Ask(Tagged):
    ask: Literal["roller", "target", "gm"]
    prompt: Text = ""
    options: tuple[Option, ...] = ()
    among: Among | None = None
    then: "tuple[Step, ...]" = ()  # With `among`: run once for each one chosen.
    least: Count = 1
    most: Count | None = None
    bare: bool = False  # Buttons carry the labels alone; the card still tells the effects.
    per: Test | None = None  # `least` and `most` are multiplied by this.
    typed: bool = False  # It is answered in words, which the tags under `then` keep.

    def most_of(self, choices: int) -> int:
        """How many may be picked: `most`, or else `least`, or if that is 0, all of the `choices`."""
        return self.most or self.least or choices


class If(Tagged):
    """A step that goes one of two ways. It reads the sheets as they are before the move's effects."""

    tests: tuple[Test, ...] = field(name="if")
    then: "tuple[Step, ...]" = ()
    otherwise: "tuple[Step, ...]" = field(default=(), name="else")


Counted = ChangeTrack | ChangeItem | RaiseTop
Effect = (
    Counted
    | ChangeHooks
    | GiveExperience
    | TakeCondition
    | ClearCondition
    | GrantBonus
    | GrantTag
    | ChangeStat
    | LearnMove
    | Relate
    | Retire
)
Step = Say | Ask | If | Make | Effect


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step, those inside questions and tests too."""
    for step in steps:
        yield step
        if isinstance(step, Ask):
            yield from walk(step.then)
            for option in step.options:
                yield from option.cost
                yield from walk(option.then)
        elif isinstance(step, If):
            yield from walk((*step.then, *step.otherwise))
        elif isinstance(step, ChangeStat):
            yield from walk(step.otherwise)


def tests_in(step: Step) -> list[Test]:
    """All that one step reads. Those of the steps inside it are their own."""
    if isinstance(step, Ask):
        return [test for test in (step.per, *(t for option in step.options for t in option.needs)) if test]
    return list(step.tests) if isinstance(step, If | Counted) else []


def is_rider(step: Step) -> bool:
    """Whether a step has no amount of its own, and only changes the harm that its move does to a track."""
    return isinstance(step, ChangeTrack) and not step.by and step.to is None and step.is_adjusted


def affected(effect: Effect) -> Who:
    """Whose sheet an effect changes."""
    if isinstance(effect, ChangeHooks):
        return effect.holder
    return effect.retire if isinstance(effect, Retire) else effect.who


def left_to_pick(step: Step) -> Among | None:
    """What an effect on "any" leaves its character to pick among."""
    if not isinstance(step, TakeCondition | ClearCondition | LearnMove):
        return None
    return next((among for among, effect in _ON_ANY.items() if replace(step, who="roller") == effect), None)


def as_effect(ask: Ask) -> Effect | None:
    """The effect on "any" that one of the engine's own questions stands for."""
    effect = _ON_ANY.get(ask.among)
    return replace(effect, who=ask.ask) if effect and ask.ask != "gm" else None


_ON_ANY: dict[Among | None, TakeCondition | ClearCondition | LearnMove] = {
    "conditions": TakeCondition(ANY),
    "marked": ClearCondition(ANY),
    "moves": LearnMove(ANY),
}


def is_on_target(step: Step) -> bool:
    if isinstance(step, ChangeHooks | Relate):
        return "target" in (affected(step), step.subject)
    return isinstance(step, Effect) and affected(step) == "target"
