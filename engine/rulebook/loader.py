"""Reads a game, or a table's own moves, from TOML."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import json
from msgspec.structs import replace

from engine import limits
from engine.files import size, weight_of
from engine.refusals import Refused
from engine.rulebook.checks.games import check_basics, check_game
from engine.rulebook.checks.links import check_links
from engine.rulebook.checks.moves import check_move, check_moves_named
from engine.rulebook.checks.standing import check_additions_fit
from engine.rulebook.checks.tables import check_tables
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import CRITICAL, THEN, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Step
from engine.rulebook.shapes import Flaw, check_top_keys, shape, table, unknown
from engine.rulebook.toml_text import parse_toml
from engine.text import fold

_BESIDE_THE_RULE = 4096  # Bytes of an open move: who makes it, the roll, and a note.
GAME_KEYS = [
    key for key in Game.__struct_fields__ if key not in ("homebrew", "parts", "base", "official_only")
]


@cache
def built_in_games() -> dict[str, Game]:
    return {key: game for key, (game, _) in _built_in().items()}


def game_source(key: str) -> bytes:
    """The file of the built-in game with this id."""
    return _built_in()[key][1]


@cache
def _built_in() -> dict[str, tuple[Game, bytes]]:
    folder = sorted(files("engine").joinpath("games").iterdir(), key=lambda file: file.name)
    sources = [
        file.read_bytes() + _tables_beside(file.name) for file in folder if file.name.endswith(".toml")
    ]
    return {game.id: (game, source) for game, source in zip(map(load_game, sources), sources, strict=True)}


def _tables_beside(name: str) -> bytes:
    """A built-in game's tables to draw from, which are read as the end of its file."""
    file = files("engine").joinpath("tables").joinpath(name)
    return b"\n" + file.read_bytes() if file.is_file() else b""


def load_game(data: bytes) -> Game:
    """A game from its file, which may be anyone's: it is checked whole."""
    if len(data) > sizes.GAME_BYTES:
        raise Refused(f"That file is over {size(sizes.GAME_BYTES)}, the most that a game may be.")
    raw = parse_toml(data)
    if "dice" not in raw and "id" not in raw and "moves" in raw:
        raise Refused("That file holds a table's moves, not a whole game. /homebrew import takes it.")
    check_top_keys(raw, GAME_KEYS)
    raw_moves = raw.pop("moves", {})
    game = shape(_spelled_out(raw), Game)
    check_basics(game)
    game = replace(game, moves=read_moves(game, raw_moves))
    check_moves(game, game.moves)
    check_game(game)
    check_tables(game)
    return game


def load_new_game(data: bytes) -> Game:
    """`load_game` for an upload, which also refuses a move too long to play. A stored game must open."""
    game = load_game(data)
    check_weights(game.moves.values())
    return game


def check_weights(moves: Iterable[MoveRule]) -> None:
    """Refuse a move that would be too large while it is open, with its rule and its steps to run."""
    for move in moves:
        rule, *bands = (weight_of(json.encode(part)) for part in (move, (), *move.outcomes.values()))
        if rule + max(bands) + _BESIDE_THE_RULE > limits.OPEN_BYTES_EACH:
            most = size(limits.OPEN_BYTES_EACH)
            raise Refused(f"“{move.name}” would come to over {most}, which is too long to play. Shorten it.")


def _spelled_out(raw: dict[str, Any]) -> dict[str, Any]:
    if raw.get("hooks") is True and "hook_rules" not in raw:  # What it meant before there were any.
        reward = [{"experience": 1}, {"experience": 1, "who": "target"}] if "experience" in raw else []
        raw["hook_rules"] = {"spends": True, "roll_costs": True, "bribe": reward}
    books = raw.get("playbooks")
    if isinstance(books, dict) and all(isinstance(book, dict) for book in books.values()):
        raw["playbooks"] = list(books.values())  # [playbooks.x], as in a table's file.
    return raw


def read_moves(game: Game, raw: object) -> dict[str, MoveRule]:
    tables = table(raw, ("moves",))
    if len(tables) > limits.HOMEBREW_MOVES:
        raise Refused(f"That is {len(tables)} moves, and the most is {limits.HOMEBREW_MOVES}.")
    return {key: _read_move(game, key, body) for key, body in tables.items()}


def _read_move(game: Game, key: str, raw: object) -> MoveRule:
    body = table(raw, (f"move “{key}”",))
    where = _where(key, body.get("name"))
    bands = [*game.band_ids, THEN, CRITICAL]
    keys = [*(name for name in MoveRule.__struct_fields__ if name != "outcomes"), *bands]
    for name in body:
        if name not in keys:
            raise Flaw(where, unknown("key", name, keys))
    move = shape({name: value for name, value in body.items() if name not in bands}, MoveRule, where)
    outcomes = {band: body[band] for band in bands if band in body}
    return replace(move, outcomes=shape(outcomes, dict[str, tuple[Step, ...]], where))


def _where(key: str, name: object) -> tuple[str, ...]:
    return (f"move “{name[: limits.NAME] if isinstance(name, str) and fold(name) else key}”",)


def check_moves(game: Game, keys: Iterable[str]) -> None:
    """Check these moves of `game`, each alone and against all the others."""
    owners: dict[str, list[str]] = {}
    for key, move in game.moves.items():
        owners.setdefault(fold(move.name), []).append(key)
    for key in keys:
        move = game.moves[key]
        where = _where(key, move.name)
        if not 0 < len(key) <= limits.TITLE or not re.fullmatch(r"[\w-]+", key):
            raise Flaw(where, f"a move's key is 1 to {limits.TITLE} letters, digits and hyphens.")
        if twin := next((other for other in owners[fold(move.name)] if other != key), None):
            raise Flaw(where, f"the move with the key “{twin}” has that name already.")
        check_move(game, move, where)
        check_moves_named(game, move, where)
    check_additions_fit(game)
    check_links(game)
