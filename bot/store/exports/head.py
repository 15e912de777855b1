"""What an export holds. Nothing in it belongs to a server: docs/exports.md has the format."""

from msgspec.structs import replace

from bot.campaign import Style
from bot.store.journal import Entry
from bot.store.lines import Kind
from engine.rulebook.homebrew import Moves
from engine.rulebook.rules import Game
from engine.state import State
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
    homebrew: Moves
    secrets: dict[str, str]
    lines: dict[str, Kind]
    people: dict[str, str] = {}

    def played(self, game: Game) -> Game:
        return game.with_homebrew(self.homebrew)


class Past(Value):
    entry: Entry
    undone: bool = False


def placed(state: State, place: str) -> State:
    return replace(state, open=tuple(replace(item, place=place) for item in state.open))
