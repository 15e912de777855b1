"""Reads a game, or a table's own moves, from TOML."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.files import read_text
from engine.refusals import Refused
from engine.rulebook.checks import check_fixed_moves, check_move
from engine.rulebook.rules import CRITICAL, THEN, Game, MoveRule
from engine.rulebook.shapes import Flaw, shape, table, unknown
from engine.rulebook.steps import Step
from engine.text import fold

# tomllib takes quadratic time over a key such as a.a.a.a…
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_PHONE_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
GAME_KEYS = [key for key in Game.__struct_fields__ if key not in ("homebrew", "parts", "base")]


@cache
def built_in_games() -> dict[str, Game]:
    sources = [
        source for source in files("engine").joinpath("games").iterdir() if source.name.endswith(".toml")
    ]
    games = [load_game(source.read_bytes()) for source in sorted(sources, key=lambda source: source.name)]
    return {game.id: game for game in games}


def load_game(data: bytes) -> Game:
    raw = parse_toml(data)
    raw_moves = raw.pop("moves", {})
    for key in raw:
        if key not in GAME_KEYS:
            raise Flaw((), unknown("top-level key", key, GAME_KEYS))
    if raw.get("hooks") is True and "hook_rules" not in raw:  # What it meant before there were any.
        reward = [{"experience": 1}, {"experience": 1, "who": "target"}] if "experience" in raw else []
        raw["hook_rules"] = {"spends": True, "roll_costs": True, "bribe": reward}
    game = shape(raw, Game)
    _check_game(game)
    game = replace(game, moves=read_moves(game, raw_moves))
    check_moves(game, game.moves)
    for key, track in game.tracks.items():
        if track.crisis and track.crisis not in game.moves:
            raise Flaw(("tracks", key), unknown("move", track.crisis, game.moves))
    return game


def parse_toml(data: bytes) -> dict[str, Any]:
    text = read_text(data)
    if _ENDLESS_KEY.search(text):
        raise Refused("That file is nested too deeply: a key in it has dozens of dots.")
    errors = []
    for attempt in (text, text.translate(_PHONE_PUNCTUATION)):
        try:
            return table(tomllib.loads(attempt), ())
        except RecursionError:
            raise Refused("That file is nested too deeply.") from None
        except ValueError as error:
            found = re.search(r"at line (\d+)", str(error))
            errors.append((int(found[1]) if found else text.count("\n") + 1, str(error)[:200]))
    # The reading that got further is the one that met the real mistake.
    number, problem = max(errors, key=lambda error: error[0])
    line = text.split("\n")[number - 1].strip()[:120]
    raise Refused(f"That file isn't valid TOML: {problem}." + (f" The line reads: {line}" if line else ""))


def read_moves(game: Game, raw: object) -> dict[str, MoveRule]:
    tables = table(raw, ("moves",))
    if len(tables) > limits.HOMEBREW_MOVES:
        raise Refused(f"That is {len(tables)} moves, and the most is {limits.HOMEBREW_MOVES}.")
    return {key: _read_move(game, key, body) for key, body in tables.items()}


def _read_move(game: Game, key: str, raw: object) -> MoveRule:
    body = table(raw, (f"move “{key}”",))
    where = _where(key, body.get("name"))
    bands = [*(band.id for band in game.bands), THEN, CRITICAL]
    keys = [*(name for name in MoveRule.__struct_fields__ if name != "outcomes"), *bands]
    for name in body:
        if name not in keys:
            raise Flaw(where, unknown("key", name, keys))
    move = shape({name: value for name, value in body.items() if name not in bands}, MoveRule, where)
    outcomes = {band: _steps(body[band]) for band in bands if band in body}
    return replace(move, outcomes=shape(outcomes, dict[str, tuple[Step, ...]], where))


def _steps(raw: object) -> object:
    return [{"say": raw}] if isinstance(raw, str) else raw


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
        check_fixed_moves(game, move, where)


def _check_game(game: Game) -> None:
    floors = [band.least for band in game.bands[1:]]
    if not 2 <= len(game.bands) <= 3 or floors != sorted(set(floors)):
        # Three boxes are all that the form for a new move has room for.
        raise Flaw(("bands",), "give two or three bands, worst first, each with a higher “least”.")
    if not 1 <= len(game.dice) <= 4 or not all(2 <= sides <= 20 for sides in game.dice):
        raise Flaw(("dice",), "give one to four dice, of 2 to 20 sides.")
    if len(game.stat_range) != 2:
        raise Flaw(("stat_range",), "give the lowest and the highest value.")
    if not game.spreads or any(len(spread) != len(game.stats) for spread in game.spreads):
        raise Flaw(("spreads",), "give at least one, with a value for each stat.")
    for key in (*game.stats, *game.tracks, *game.conditions, *game.tolls):
        if not re.fullmatch(r"[\w-]{1,16}", key):  # These travel in buttons' ids.
            raise Flaw((key,), "a key is 1 to 16 letters, digits and hyphens.")
    if game.advances and not game.experience:
        raise Flaw(("advances",), "these are bought with Experience, so add an [experience] table.")
    for key, condition in game.conditions.items():
        if condition.stat and condition.stat not in game.stats:
            raise Flaw(("conditions", key), unknown("stat", condition.stat, game.stats))
