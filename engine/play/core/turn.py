"""One action in progress: the state so far, and the events that led to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace

from engine.model.actions import Action, Deed, GmDeed, Press
from engine.model.changes import Delta, Reacted, Slot, Touch, Trace
from engine.model.events import Closed, Ending, Event, Opened
from engine.model.open_items import Crisis, Finished, Lateness, Move, OpenItem, parties
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.records import recorded_delta, recorded_item
from engine.play.core.throws import Throws
from engine.refusals import NotInThisGame, Stale
from engine.rulebook.schema.rules import Game, Part
from engine.sheet.reading import Sheets
from engine.sight import Viewer, as_hidden, audience, view
from engine.typed.dice import Dice

ItemT = TypeVar("ItemT", bound=OpenItem)


_LATE_KEPT = 10


class Tracing:
    """Gathers what happens within `Turn.tracing`."""

    def __init__(self) -> None:
        self.deltas: list[Delta] = []
        self.opened: dict[str, str] = {}
        self.reacted: list[Reacted] = []

    @property
    def trace(self) -> Trace:
        return Trace(tuple(self.deltas), self.opened, tuple(self.reacted))


class Turn:
    def __init__(self, game: Game, state: State, action: Action, dice: Dice) -> None:
        self.game = game
        self.state = state
        self.action = action
        self.actor = action.actor
        self.deed: Deed = action.deed
        self.dice = dice
        self.throws = Throws(dice, {})  # For effects. A move brings its own as it finishes.
        self.events: list[Event] = []
        self.cause = ""
        self.viewer = Viewer(
            action.actor.person,
            action.actor.gm,
            action.place,
            action.privacy.within if action.privacy else "",
        )
        # A press takes these from its item.
        self.place, self.privacy = action.place, action.privacy
        self.secret = Privacy(action.actor.person)  # What this action has if it is made a secret.
        if action.actor.gm:
            self.credit("")
        self.loose = Tracing()  # The changes that no move accounts for.
        self._tracing = self.loose
        self._minted = 0
        self._seen: tuple[State, State] | None = None  # A state, and the actor's view of it.
        self.chained = 0  # How many moves have been started by others.
        # For `overtaking`: every slot read or changed, how many of each it has seen, and what this crosses.
        self.reads: list[Slot] = []
        self.deltas: list[Delta] = []
        self.noted = (0, 0)
        self.crossing: list[Touch] = []
        self.follows: tuple[str, str] | None = None  # A move, and the key in its `followed` for all this.
        self.reaction_bytes: int | None = None  # How many are left. Worked out at the first.

    def credit(self, person: str) -> None:
        """Say whose secret this action is, beside the GMs'. A GM's own is only what her character does."""
        if self.privacy and self.privacy.by == self.secret.by:
            self.privacy = replace(self.privacy, by=person)
        self.secret = Privacy(person)

    def emit(self, event: Event) -> None:
        if isinstance(event, Delta):
            self.deltas.append(event)
            self._tracing.deltas.append(event)
            event = recorded_delta(event, self.cause)
        elif isinstance(event, Reacted):
            self._tracing.reacted.append(event)
        self.events.append(event)

    @contextmanager
    def tracing(self) -> Iterator[Tracing]:
        """Gather the changes made within, apart from the rest. Nothing reacts to them unless asked."""
        outer, self._tracing = self._tracing, Tracing()
        yield self._tracing
        self._tracing = outer

    def adopt(self, trace: Trace) -> None:
        """Count a payment that no item keeps as part of what is being traced now."""
        self._tracing.deltas += trace.deltas
        self._tracing.opened |= trace.opened

    def leave_behind(self, which: Callable[[Finished], bool], why: Lateness) -> None:
        """End the chance to cut in on these finished moves."""
        self.state = left_behind(self.state, which, why)

    @property
    def seen(self) -> State:
        """The campaign as the actor may know it: what names are looked up in, and menus made from."""
        if self._seen is None or self._seen[0] is not self.state:
            self._seen = self.state, view(self.state, self.viewer)
        return self._seen[1]

    @property
    def sheets(self) -> Sheets:
        """The sheets as they are now, for a rule to read."""
        return Sheets(self.game, self.state, self.reads)

    @property
    def scene(self) -> str:
        """This place if it has a scene of its own. Empty for the campaign's."""
        return self.place if self.place in self.state.scenes else ""

    @property
    def is_ruling(self) -> bool:
        """Whether what changes now does so by a GM's word."""
        return isinstance(self.deed, GmDeed) and self._tracing is self.loose

    def require(self, part: Part) -> None:
        if not self.game.has(part):
            raise NotInThisGame(self.game.name, part)

    def mint(self) -> str:
        """An id or token that no other action can make."""
        self._minted += 1
        return self.action.id if self._minted == 1 else f"{self.action.id}.{self._minted}"

    def sheet(self, key: str) -> Character:
        return self.state.character(key)

    def put(self, character: Character) -> None:
        """Store a new version of a character's sheet."""
        cast = tuple(character if c.id == character.id else c for c in self.state.characters)
        self.state = replace(self.state, characters=cast)

    @contextmanager
    def because(self, item: OpenItem) -> Iterator[None]:
        """Changes made within are shown on this item's card."""
        outer, self.cause = self.cause, item.id
        yield
        self.cause = outer

    def stamp(self) -> tuple[str, str, int, str]:
        """The id, token, time and place that every new open item begins with."""
        key = self.mint()
        return key, key, self.action.at, self.place

    def open(self, item: ItemT) -> ItemT:
        # A Crisis is as public as its full track. Nothing is more public than those who are in it.
        privacy = None if isinstance(item, Crisis) else self.privacy
        hidden = (
            as_hidden(sheet) for sheet in map(self.sheet, parties(item)) if not audience(privacy).knows(sheet)
        )
        if privacy := next(hidden, privacy):
            item = replace(item, privacy=privacy)
        self.state = replace(self.state, open=(*self.state.open, item))
        if not isinstance(item, Crisis):
            self._tracing.opened[item.id] = item.token
            self.emit(Opened(recorded_item(item)))
        return item

    def keep(self, item: OpenItem) -> None:
        """Store a new version of an open item, or of a move that has just finished."""
        if isinstance(item, Move) and (finished := self.state.finished(item.id)):
            recent = (replace(f, move=item) if f is finished else f for f in self.state.recent)
            self.state = replace(self.state, recent=tuple(recent))
        self.state = replace(self.state, open=tuple(item if i.id == item.id else i for i in self.state.open))

    def ask_anew(self, item: ItemT) -> ItemT:
        """Keep an item whose question has changed, which ends the old controls."""
        item = replace(item, token=self.mint(), since=self.action.at)
        self.keep(item)
        return item

    def close(self, item: OpenItem, how: Ending = "done") -> None:
        self.state = replace(self.state, open=tuple(i for i in self.state.open if i.id != item.id))
        self.emit(Closed(recorded_item(item), how))

    def pressed(self, press: Press, *, any_question: bool = False) -> OpenItem:
        """The open item whose card was pressed, if that card is still current. The turn joins it."""
        item = self.state.item(press.item)
        if item is None or not self.viewer.sees(item.privacy):
            raise Stale(still_open=False)
        if not (any_question or item.token == press.token):
            raise Stale(still_open=True)
        return self.join(item)

    def join(self, item: ItemT) -> ItemT:
        """The rest of this turn happens where `item` does, and is as private."""
        if isinstance(item, Crisis):
            return item
        here = self.action.privacy
        if (
            item.privacy
            and here
            and item.privacy.place == here.place
            and item.privacy.present != here.present
        ):
            item = replace(item, privacy=replace(item.privacy, present=here.present))
            self.keep(item)
        self.place, self.privacy = item.place, item.privacy
        return item


def left_behind(state: State, which: Callable[[Finished], bool], why: Lateness) -> State:
    """`state`, in which these finished moves can no longer be cut in on."""
    late = {finished.move.id: why for finished in state.recent if which(finished)}
    if not late:
        return state
    recent = tuple(finished for finished in state.recent if finished.move.id not in late)
    return replace(state, recent=recent, late=dict(list((state.late | late).items())[-_LATE_KEPT:]))
