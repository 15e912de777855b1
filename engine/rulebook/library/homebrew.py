"""A table's own moves, tracks, bonuses and playbooks: from a file or a form, and back to a file."""

from typing import Any
from zlib import crc32

import msgspec
import tomli_w
from msgspec.structs import replace

from engine import limits
from engine.files import size
from engine.refusals import Refused
from engine.rulebook.checks.parts import check_parts
from engine.rulebook.checks.tables import check_tables
from engine.rulebook.loader import check_moves, check_weights, read_moves
from engine.rulebook.schema import sizes
from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.rules import Game, Library, Parts
from engine.rulebook.schema.tables import TABLES
from engine.rulebook.shapes import Flaw, check_top_keys, key_of, shape
from engine.rulebook.toml_text import parse_toml
from engine.text import fold

FORMAT = 3
_Tables = dict[str, dict[str, Any]]
_PARTS = Parts.__struct_fields__
_MOST = {"tracks": sizes.TRACKS, "bonuses": sizes.BONUSES, "playbooks": sizes.PLAYBOOKS, "tables": TABLES}


def read_file(game: Game, data: bytes) -> Library:
    """What an upload defines, in the right shape. `merged` checks its sense."""
    if len(data) > limits.HOMEBREW_BYTES:
        raise Refused(f"That file is over {size(limits.HOMEBREW_BYTES)}, the most that homebrew may be.")
    raw = parse_toml(data)
    version = raw.get("format", FORMAT)
    if not isinstance(version, int) or version < 1:
        raise Flaw(("format",), f"this must be the number {FORMAT}, or be left out.")
    if version > FORMAT:
        raise Refused("That file is from a newer release of the bot. Ask your host to upgrade.")
    if "dice" in raw and "bands" in raw:
        raise Refused("That file is a whole game, not a table's moves. /campaign start takes one.")
    check_top_keys(raw, ["format", "game", "moves", *_PARTS])
    wanted = raw.get("game", game.id)
    if not isinstance(wanted, str) or key_of(wanted) not in (game.id, key_of(game.name)):
        raise Refused(f'That file is for another game. This campaign needs game = "{game.id}".')
    if not any(raw.get(key) for key in ("moves", *_PARTS)):
        raise Refused("That file has no moves. Each one starts with a line like [moves.my-move].")
    parts = shape({key: raw[key] for key in _PARTS if key in raw}, Parts)
    return Library(read_moves(game, raw.get("moves", {})), parts)


def merged(game: Game, added: Library, *, stored: bool = False) -> Library:
    """The table's library with these added, each replacing any that has its key.

    What was `stored` by an earlier table wins over whatever its game has gained since.
    """
    if not stored:
        _check_clashes(game, added)
        check_weights(added.moves.values())
    new = added.tables()
    tables = {kind: table | new[kind] for kind, table in game.library.tables().items()}
    for key in added.moves:
        _drop_leftovers(tables, key, new)
    library = Library.of(tables)
    if len(library.moves) > limits.HOMEBREW_MOVES:
        raise Refused(
            f"A campaign holds {limits.HOMEBREW_MOVES} moves of its own. /homebrew remove makes room."
        )
    for kind, most in _MOST.items():
        if len(tables[kind]) > most:
            raise Refused(f"A campaign holds {most} {kind} of its own. /homebrew remove makes room.")
    # The new ones first. The rest may depend on what those replace.
    played = (game.base or game).with_homebrew(library)  # With nothing hidden, as that may be shown again.
    check_moves(played, added.moves | library.moves)
    check_parts(played)
    check_tables(played)
    if len(write_file(game, library)) > limits.HOMEBREW_BYTES:
        raise Refused(f"Together the table's moves would be over {size(limits.HOMEBREW_BYTES)}. Remove some.")
    return library


def made_for(key: str, what: str = "") -> str:
    """The key of something that the form made for one move: a bonus, its hold, or the move that spends it."""
    return f"{key[:18]}-{crc32(key.encode()):08x}--{what}"


def _drop_leftovers(tables: _Tables, key: str, new: _Tables) -> None:
    """Drop what was made for a move once nothing names it. A move that spends hold goes with the hold."""
    made = {(kind, k) for kind, table in tables.items() for k in table if k.startswith(made_for(key))}
    used = {(kind, k) for kind, table in new.items() for k in table}
    for kind, table in tables.items():
        used.update(mentions({k: entry for k, entry in table.items() if (kind, k) not in made}))
    for kind, k in made:
        if kind == "moves" and any(name in used for name in mentions(tables[kind][k].cost)):
            used |= {(kind, k), *mentions(tables[kind][k])}
    for kind, k in made - used:
        del tables[kind][k]


def _check_clashes(game: Game, added: Library) -> None:
    """Refuse an addition that has the key or name of one of the game's own, unless that is unofficial."""
    base = game.base or game
    fixed = {
        key: move for key, move in game.moves.items() if key not in game.homebrew and not move.unofficial
    }
    owners = {fold(move.name): key for key, move in fixed.items()}
    for key, move in added.moves.items():
        if key in fixed:
            raise Refused(
                f"“{move.name}” has the key of one of {game.name}'s own moves. Call it something else."
            )
        if twin := owners.get(fold(move.name)):
            raise Flaw((f"move “{move.name}”",), f"the move with the key “{twin}” has that name already.")
    for kind in ("tracks", "bonuses"):
        for key in getattr(added.parts, kind):
            taken = getattr(base, kind).get(key)
            if taken and not taken.unofficial and key not in getattr(game.parts, kind):
                raise Flaw((kind, key), f"{game.name} has one with that key already. Call it something else.")


def without(game: Game, key: str, kind: str | None = None) -> Library:
    """The table's library less one thing. `kind` is "moves", or a field of `Parts`.

    A move also leaves the playbooks and bonuses that list it. A bonus for that move alone goes with it.
    """
    tables = game.library.tables()
    kind = kind or next((name for name, entries in tables.items() if key in entries), "moves")
    tables[kind].pop(key, None)
    if kind == "moves":
        _drop_leftovers(tables, key, Library().tables())
    # Where the table's own hid one of the game's, that one comes back.
    gone = {(kind, key)} if kind != "playbooks" and key not in getattr(game.base or game, kind) else set()
    if gone and kind == "moves":
        for other, bonus in list(tables["bonuses"].items()):
            tables["bonuses"][other] = replace(bonus, move=_less(bonus.move, key))
            if set(bonus.move) == {key}:
                del tables["bonuses"][other]
                gone.add(("bonuses", other))
        for other, book in tables["playbooks"].items():
            choose = _less(book.choose, key)
            picks = min(book.picks, len(choose)) if choose else 1
            tables["playbooks"][other] = replace(
                book,
                moves=_less(book.moves, key),
                choose=choose,
                picks=picks,
                levels=_less(book.levels, key),
                signature=None if book.signature == key else book.signature,
            )
    for user in (*tables["moves"].values(), *tables["playbooks"].values(), *tables["tables"].values()):
        if gone.intersection(mentions(user)):
            raise Refused(f"“{user.name}” still names that. Change or remove it first.")
    library = Library.of(tables)
    try:
        check_tables(game.with_homebrew(library))
    except Flaw as flaw:
        raise Refused(f"Another table still needs that. Without it: {flaw}") from None
    if not gone and kind != "playbooks":
        _check_return((game.base or game).with_homebrew(library))
    return library


def _check_return(game: Game) -> None:
    """Refuse a removal if the game's own entry, which comes back, doesn't suit what named the table's."""
    try:
        check_moves(game, game.homebrew)
        check_parts(game)
    except Flaw as flaw:
        raise Refused(f"The game's own would take its place, so change this first. {flaw}") from None


def _less(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key)


def write_file(game: Game, library: Library) -> bytes:
    parts = _untagged(msgspec.to_builtins(library.parts))
    tables = {}
    for key, move in library.moves.items():
        body = _untagged(msgspec.to_builtins(move))
        outcomes = body.pop("outcomes", {})
        tables[key] = body | outcomes
    document = {"format": FORMAT, "game": game.id, **parts, "moves": tables}
    return tomli_w.dumps(document, indent=2).encode()


def with_what_it_names(game: Game, some: Library) -> Library:
    """Part of the table's library, with the counters and bonuses that its moves need to stand alone."""
    tables, own = some.tables(), game.library.tables()
    for kind, key in mentions(some.moves):
        if kind != "moves" and key in own.get(kind, ()):
            tables[kind][key] = own[kind][key]
    return Library.of(tables)


def _untagged(value: Any) -> Any:
    if isinstance(value, dict):
        # A table's own key may be "is" too, but it holds a table.
        return {k: _untagged(item) for k, item in value.items() if k != "is" or not isinstance(item, str)}
    return [_untagged(item) for item in value] if isinstance(value, list | tuple) else value
