"""A change to a table's library, checked and ready to be stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict

from engine.rulebook.library import homebrew
from engine.rulebook.schema.rules import Game, Library, MoveRule, Parts


class Revision(NamedTuple):
    library: Library
    lost: str = ""  # The name of the first thing that it replaces or removes.
    copy: bytes = b""  # All such things, as a file.


def adding(game: Game, added: Mapping[str, MoveRule]) -> Revision:
    return _to(game, homebrew.merged(game, added))


def removing(game: Game, key: str, kind: str) -> Revision:
    return _to(game, homebrew.without(game, key, kind))


def _to(game: Game, library: Library) -> Revision:
    now = {"moves": library, **asdict(library.parts)}
    lost: dict[str, Any] = {
        kind: {key: entry for key, entry in table.items() if now[kind].get(key) != entry}
        for kind, table in {"moves": game.homebrew, **asdict(game.parts)}.items()
    }
    first = next((entry for table in lost.values() for entry in table.values()), None)
    if first is None:
        return Revision(library)
    moves = lost.pop("moves")
    copy = Library(moves, Parts(**lost)) if any(lost.values()) else moves
    return Revision(library, first.name, homebrew.write_file(game, copy))
