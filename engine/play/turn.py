"""One action in progress: the state so far, and the events that led to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace

from engine import limits
from engine.actions import Action, Deed, Press
from engine.dice import Dice
from engine.events import Closed, Ending, Event, Opened
from engine.refusals import NotInThisGame, Refused, Stale
from engine.rulebook.rules import Game, Part
from engine.state import Character, Crisis, Item, Move, State

ItemT = TypeVar("ItemT", bound=Item)


class Turn:
    def __init__(self, game: Game, state: State, action: Action, dice: Dice) -> None:
        self.game = game
        self.state = state
        self.action = action
        self.actor = action.actor
        self.deed: Deed = action.deed
        self.dice = dice
        self.events: list[Event] = []
        self.cause = ""
        self._minted = 0

    def emit(self, event: Event) -> None:
        self.events.append(event)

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
        cast = tuple(character if c.id == character.id else c for c in self.state.characters)
        self.state = replace(self.state, characters=cast)

    @contextmanager
    def because(self, item: Item) -> Iterator[None]:
        """Changes made within are shown on this item's card."""
        outer, self.cause = self.cause, item.id
        yield
        self.cause = outer

    def heading(self) -> tuple[str, str, int, str]:
        """The first four fields of a new item."""
        key = self.mint()
        return key, key, self.action.at, self.action.place

    def check_room(self) -> None:
        if sum(not isinstance(item, Crisis) for item in self.state.open) >= limits.OPEN_ITEMS:
            raise Refused(
                f"{limits.OPEN_ITEMS} things are open already, which is the most. "
                "Finish some from /pending, or have a GM use /gm cancel."
            )

    def open(self, item: Item) -> None:
        self.state = replace(self.state, open=(*self.state.open, item))
        if not isinstance(item, Crisis):
            self.emit(Opened(_for_the_record(item)))

    def keep(self, item: Item) -> None:
        self.state = replace(self.state, open=tuple(item if i.id == item.id else i for i in self.state.open))

    def ask_anew(self, item: ItemT) -> ItemT:
        """Keep an item whose question has changed, which ends the old controls."""
        item = replace(item, token=self.mint(), since=self.action.at)
        self.keep(item)
        return item

    def close(self, item: Item, how: Ending = "done") -> None:
        self.state = replace(self.state, open=tuple(i for i in self.state.open if i.id != item.id))
        self.emit(Closed(_for_the_record(item), how))

    def pressed(self, press: Press, *, any_question: bool = False) -> Item:
        item = self.state.item(press.item)
        if item is None or not (any_question or item.token == press.token):
            raise Stale(still_open=item is not None)
        return item


def _for_the_record(item: Item) -> Item:
    item = replace(item, token="", since=0, place="")
    return replace(item, outcomes={}, steps=(), effects=(), stood=()) if isinstance(item, Move) else item
