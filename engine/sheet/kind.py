"""What each kind of slot must say of itself, and the worksheet that edits are worked out on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from engine import limits
from engine.model.changes import EVERY, Delta, Edit, Slot, Sum
from engine.model.playing import Gathered, Roles
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Span
from engine.text import fold

Bounds = tuple[int, int | None]
People = Mapping[str, str]  # Names, by role.


class Kind:
    """One kind of value on a sheet. The defaults are those of a count from 0, kept in `Character.slots`."""

    name: ClassVar[str]  # Also the key that a test reads it by.
    effects: ClassVar[tuple[type, ...]] = ()  # The steps of a file that change it.
    is_number: ClassVar[bool] = True  # Otherwise it is a mark, which is there or not.

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        """The slots of this kind that have something in them."""
        return sheet.held(self.name)

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        """The slots of this kind that can be raised or lowered by hand, empty ones too."""
        return self.keys(game, sheet)

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return state.character(slot.character).held(self.name).get(self.spelled(state, slot).key, 0)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        slots = state.character(delta.character).slots
        own = with_count(slots.get(self.name, {}), self.spelled(state, delta.slot).key, delta.after)
        return with_fields(
            state, delta.character, slots={k: v for k, v in {**slots, self.name: own}.items() if v}
        )

    def spelled(self, state: State, slot: Slot) -> Slot:
        """The slot, with its key spelled as the sheet has it already. Keys are compared as names are."""
        held = state.character(slot.character).held(self.name) if slot.character else {}
        return next((slot._replace(key=key) for key in held if fold(key) == fold(slot.key)), slot)

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        """The least and the most that a slot can hold now. None for no most."""
        return 0, None

    def slack(self, game: Game, state: State, slot: Slot) -> Bounds:
        """The values that it can pass through with nothing else happening."""
        return self.bounds(game, state, slot)

    def start(self, game: Game, state: State, slot: Slot) -> int:
        return 0

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        """Whether play could have left these slots of an imported sheet as they are."""
        for key, count in sheet.held(self.name).items():
            slot = Slot(sheet.id, self.name, key)
            if not 0 < count <= limits.ITEM_COUNT or self.spelled(state, slot) != slot:
                return False
        return True

    # Effects.

    def edit(self, game: Game, effect: Any, character: str, subject: str, people: People) -> Edit:
        """What one of `effects` asks of a character's sheet. `subject` is the other one in it, if any.

        The amount of a `Counted` effect is filled in afterwards.
        """
        raise NotImplementedError

    def resolve(self, worksheet: "Worksheet", edits: Sequence[Edit]) -> None:
        """Make all of a move's edits of this kind. Those to one slot are added up, and only then bounded."""
        merged: dict[Slot, Edit] = {}
        for edit in edits:
            if edit.to is None and (earlier := merged.get(edit.slot)):
                edit = earlier._replace(by=earlier.by + edit.by, sums=_sums(earlier, edit))
            merged[edit.slot] = edit
        for edit in merged.values():
            worksheet.make(self, edit)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        """False if what it names has gone, as when the table has removed a counter of its own."""
        return True

    def follow(self, worksheet: "Worksheet", delta: Delta) -> None:
        """Make whatever else a change to one of these slots brings with it."""

    def is_veiled(self, state: State, slot: Slot) -> bool:
        """Whether only GMs may see a slot's value."""
        return False

    def touched(self, delta: Delta) -> list[Slot]:
        """Every slot that reads differently for a delta."""
        return [delta.slot]

    # Tests.

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        """The slot that a test reads, given what the file has for this kind's key."""
        return Slot(character, self.name, key)

    def counted(self, game: Game, state: State, slot: Slot, roles: Roles) -> int:
        """The number that a test reads from a slot. The key `EVERY` adds up all of this kind."""
        keys = self.keys(game, state.character(slot.character)) if slot.key == EVERY else [slot.key]
        return sum(self.read(game, state, slot._replace(key=key)) for key in keys)

    # Lapsing.

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        """The scene or mission with which what this edit gives ends, if it does."""
        return None

    def resets(self, game: Game, state: State, sheet: Character) -> Iterable[Edit]:
        """The edits that would put each of a sheet's slots back to its start."""
        slots = (Slot(sheet.id, self.name, key) for key in self.keys(game, sheet))
        return [Edit(slot, to=self.start(game, state, slot)) for slot in slots]

    # For refusals.

    def called(self, game: Game, state: State, slot: Slot) -> str:
        """A slot's name, as plain text."""
        return slot.key

    def shortfall(self, game: Game, state: State, delta: Delta) -> str:
        """Why a cost that was cut short can't be paid."""
        whose, what = state.names.get(delta.character, "the table"), self.called(game, state, delta.slot)
        if not self.is_number:
            return f"it needs {whose} {'to have' if delta.cut < 0 else 'to have room for'} {what}"
        if delta.veiled:
            return f"{whose}'s {what} can't go that far"
        way = "below" if delta.cut < 0 else "above"
        return f"{whose}'s {what} would go {way} {delta.after}, from {delta.before}"


def _sums(*edits: Edit) -> tuple[Sum, ...]:
    """The workings of edits that are added up, plain amounts included. Empty if none has a working."""
    if not any(edit.sums for edit in edits):
        return ()
    return tuple(each for edit in edits for each in edit.sums or [Sum.of(edit.by)])


class Worksheet:
    """Edits as they are worked out: the deltas so far, and the state that those lead to."""

    def __init__(
        self,
        game: Game,
        state: State,
        privacy: Privacy | None = None,
        qualifies: Callable[[State, str, str], bool] = lambda *_: True,
    ) -> None:
        self.qualifies = qualifies  # Whether a character passes the tests for learning a move.
        self.game, self.state, self.privacy = game, state, privacy
        self.deltas: list[Delta] = []
        self.missed = False  # Something that an edit names has gone.
        self.undecided: list[Gathered] = []  # Effects that wait for a pick, or for their dice.
        self.reads: list[Slot] = []  # What the outcome rested on, beside the slots that it changed.

    def make(self, kind: Kind, edit: Edit, *, back: bool = False) -> None:
        """Work out one edit, within its slot's bounds. Nothing follows from taking a change `back`."""
        game, state, slot = self.game, self.state, kind.spelled(self.state, edit.slot)
        if not kind.can_make(game, state, edit):
            self.missed = True
            return
        before, (least, most) = kind.read(game, state, slot), kind.bounds(game, state, slot)
        wanted = (before if edit.to is None else edit.to) + edit.by
        after = max(wanted if most is None else min(wanted, max(most, before)), least)
        mark = edit.tag or edit.known
        delta = Delta(
            *slot,
            before,
            after,
            cut=wanted - after,
            name=game.moves[slot.key].name if edit.known and slot.key in game.moves else "",
            privacy=mark.privacy if mark else None,
            sums=edit.sums,
            veiled=(veiled := kind.is_veiled(state, slot)),
            at_end=veiled and after in (least, most),
            exact=edit.to is not None,
            tag=edit.tag,
            known=edit.known,
            lasts=edit.lasts,
            place=origin(state, slot),
        )
        self.deltas.append(delta)
        if delta.by:
            self.state = kind.write(game, state, delta)
            if not back:
                kind.follow(self, delta)

    def fail(self, slot: Slot, by: int) -> None:
        """Note an edit that found no slot to change."""
        self.deltas.append(Delta(*slot, 0, 0, cut=by))


def origin(state: State, slot: Slot) -> str:
    """The place whose own scene a slot's value came from. Empty for the campaign's scene."""
    return state.character(slot.character).gained.get(f"{slot.kind}:{slot.key}", "") if slot.character else ""


def with_origin(state: State, slot: Slot, place: str) -> State:
    if origin(state, slot) == place or not slot.character:
        return state
    gained = {**state.character(slot.character).gained, f"{slot.kind}:{slot.key}": place}
    return with_fields(state, slot.character, gained={key: each for key, each in gained.items() if each})


def with_fields(state: State, character: str, **fields: object) -> State:
    cast = tuple(replace(c, **fields) if c.id == character else c for c in state.characters)
    return replace(state, characters=cast)


def with_count(counts: dict[str, int], key: str, value: int, start: int = 0) -> dict[str, int]:
    """`counts` with one set to `value`. A count that is at its start is left out."""
    return {name: count for name, count in {**counts, key: value}.items() if (name, count) != (key, start)}


def with_copies(keys: tuple[str, ...], key: str, count: int) -> tuple[str, ...]:
    return (*(other for other in keys if other != key), *[key] * count)
