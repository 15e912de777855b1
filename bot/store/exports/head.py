"""What an export holds. Nothing in it belongs to a server: docs/exports.md has the format."""

from msgspec.structs import replace

from bot.campaign import Style
from bot.store.tables.entries import JournalEntry
from bot.store.tables.line_kinds import LineKind
from engine.model.state import State
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Library, Parts
from engine.sight import placeless_events
from engine.values import Value

PRODUCT = "hooks-and-pacts"


class Head(Value):
    """All but the history."""

    product: str
    format: int
    name: str
    game: str
    settings: Style
    state: State
    homebrew: dict[str, MoveRule]
    secrets: dict[str, str]
    lines: dict[str, LineKind]
    people: dict[str, str] = {}
    parts: Parts = Parts()
    rules: str = ""  # An uploaded game's file.
    secrets_by: dict[str, str] = {}  # Who wrote each, where that is known.

    @property
    def library(self) -> Library:
        return Library(self.homebrew, self.parts)


class Past(Value):
    """One action of the history."""

    entry: JournalEntry
    undone: bool = False


def placed(state: State, place: str) -> State:
    recent = tuple(replace(finished, move=replace(finished.move, place=place)) for finished in state.recent)
    return replace(state, open=tuple(replace(item, place=place) for item in state.open), recent=recent)


def without_places(entry: JournalEntry) -> JournalEntry:
    return replace(entry, events=placeless_events(entry.events))
