"""A change to a table's library, checked and ready to be stored."""

from typing import NamedTuple

from engine.rulebook.library import homebrew
from engine.rulebook.schema.rules import Game, Library


class Revision(NamedTuple):
    library: Library
    lost: str = ""  # The name of the first thing that it replaces or removes.
    copy: bytes = b""  # All such things, as a file.


def adding(game: Game, added: Library) -> Revision:
    return _to(game, homebrew.merged(game, added))


def removing(game: Game, key: str, kind: str) -> Revision:
    return _to(game, homebrew.without(game, key, kind))


def difference(library: Library, other: Library) -> Library:
    """What `library` has that `other` lacks, or has in another form."""
    theirs = other.tables()
    return Library.of(
        {
            kind: {key: entry for key, entry in table.items() if theirs[kind].get(key) != entry}
            for kind, table in library.tables().items()
        }
    )


def _to(game: Game, library: Library) -> Revision:
    lost = difference(game.library, library)
    first = next((entry for table in lost.tables().values() for entry in table.values()), None)
    if first is None:
        return Revision(library)
    return Revision(library, first.name, homebrew.write_file(game, homebrew.with_what_it_names(game, lost)))
