"""What is done to the sheets, kept so that it can be told and taken back."""

from typing import Literal, NamedTuple

from msgspec import field

from engine.model.privacy import Privacy
from engine.model.sheets import Known, Tag
from engine.rulebook.schema.steps import Say, Span
from engine.values import Tagged, Value

EVERY = "*"  # In a slot that is read: all of that kind, or everyone's.
IDLE = "idle"  # The kind of a delta for effects that found no slot to change. Its key says why:
GONE, NOBODY, NO_HARM = "gone", "nobody", "no harm"


class Slot(NamedTuple):
    """One value on a sheet, such as a track, or the Hooks held in one other character. A mark is 0 or 1."""

    character: str  # Empty for what the table shares.
    kind: str  # The name of one of `engine.sheet.kinds`.
    key: str = ""


# A slot may be kept for each target. Its key then ends in a character's id, or in a stranger's name.
_FOR, _STRANGER = "\t", ":"


def aimed_at(character: str | None, stranger: str = "") -> str:
    """The target's part of a slot's key: a character's id, or else a stranger's name."""
    return character or (stranger and _STRANGER + stranger)


def key_for(key: str, aim: str) -> str:
    return f"{key}{_FOR}{aim}"


class AimedKey(NamedTuple):
    """The key of a slot that is kept for each target, in its parts: what is kept, and for whom."""

    key: str
    character: str
    stranger: str

    @classmethod
    def of(cls, whole: str) -> "AimedKey":
        key, _, aim = whole.partition(_FOR)
        return cls(key, *aim.partition(_STRANGER)[::2])


class Sum(Value):
    """The working of an amount, for its card to show. All but `sign` are counted away from 0."""

    sign: int
    dice: tuple[int, ...] = ()  # The sides of each. One that is taken off is negative, as is its face.
    fixed: int = 0
    name: str = ""  # Of the game's throw.
    best: int = 0  # Of this many first dice only the highest counts, or if it is negative, the lowest.
    plus: tuple[tuple[str, int], ...] = ()  # Each with its name.
    less: tuple[tuple[str, int], ...] = ()
    pierce: int = 0
    faces: tuple[int, ...] = ()  # Once the dice are thrown.

    @classmethod
    def of(cls, number: int) -> "Sum":
        return cls(-1 if number < 0 else 1, fixed=abs(number))

    @property
    def is_known(self) -> bool:
        return bool(self.faces) or not (self.dice or self.name)

    @property
    def total(self) -> int:
        less = max(sum(n for _, n in self.less) - self.pierce, 0)
        rivals, others = self.faces[: abs(self.best)], self.faces[abs(self.best) :]
        thrown = (max if self.best > 0 else min)(rivals, default=0) + sum(others)
        return self.sign * max(thrown + self.fixed + sum(n for _, n in self.plus) - less, 0)


class Edit(NamedTuple):
    """What is asked of one slot, before its bounds have their say: `to` a value, and then `by` an amount."""

    slot: Slot
    by: int = 0
    to: int | None = None
    tag: Tag | None = None  # Whole, as two may have the same text.
    known: Known | None = None
    lasts: Span | None = None  # Of a once-only use.
    swap: str = ""  # The key that it trades values with.
    sums: tuple[Sum, ...] = ()  # Behind `by`. Until one's dice are thrown, `by` is only its sign.

    @property
    def gains(self) -> bool:
        return (self.to or 0) + self.by > 0


class Delta(Tagged, tag="changed"):
    """What an edit did to its slot. One that could do nothing is kept too, so that a card can say so."""

    character: str
    kind: str = field(name="what")
    key: str
    before: int
    after: int
    item: str = ""  # The open item whose outcome this was.
    cut: int = 0  # How much more was asked than the slot's bounds allowed.
    name: str = ""  # Of a move, which history may outlive, or of what someone with no sheet was to mark.
    privacy: Privacy | None = None  # Of something gained in private.
    sums: tuple[Sum, ...] = ()
    veiled: bool = False  # Only its amount is told, and not the values.
    at_end: bool = False  # A veiled one can go no further.
    # The rest is for taking it back, and history leaves it out.
    exact: bool = False  # It was set to a value, and not moved by an amount.
    tag: Tag | None = None
    known: Known | None = None
    lasts: Span | None = None
    place: str = ""  # The scene that the slot's old value came from, if a place had its own.

    @property
    def slot(self) -> Slot:
        return Slot(self.character, self.kind, self.key)

    @property
    def by(self) -> int:
        return self.after - self.before

    @property
    def edit(self) -> Edit:
        """The edit that does just this much."""
        return Edit(self.slot, self.by, tag=self.tag, known=self.known, lasts=self.lasts)

    @property
    def has_no_sheet(self) -> bool:
        """Whether the edit was meant for someone who has no sheet."""
        return not self.character and not self.key


Unmade = Literal["needs", "cost", "used", "barred", "by-hand", "nothing"]


class Reacted(Tagged):
    """A move that had nothing to ask came into play by itself. Its changes follow."""

    character: str
    move: str
    says: tuple[Say, ...] = ()
    target: str | None = None
    item: str = ""
    skipped: bool = False  # Too much was happening at once, so it did nothing.
    unmade: Unmade | None = None  # Or it was to follow another, and this is why it didn't.


class Trace(Value):
    """All that a payment or a move's effects did, so that it can be taken back."""

    deltas: tuple[Delta, ...] = ()
    opened: dict[str, str] = {}  # Items' tokens, by id.
    reacted: tuple[Reacted, ...] = ()

    def __add__(self, other: "Trace") -> "Trace":
        return Trace(
            (*self.deltas, *other.deltas), self.opened | other.opened, (*self.reacted, *other.reacted)
        )


NO_TRACE = Trace()  # A save leaves out only this very one.


class Touch(Value, array_like=True):
    """What play has done with one slot since a move that can still be cut in on."""

    since: int  # That move's `order`.
    slot: Slot
    exact: bool  # Its very value mattered: it was read, set, or held at a bound.
    low: int | None = None  # The values that it has had, if anything tried to change it.
    high: int | None = None
