"""A table's own moves: from a file or a form, and back to a file."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
import tomli_w

from engine import limits
from engine.files import size
from engine.refusals import Refused
from engine.rulebook.loader import check_moves, parse_toml, read_moves
from engine.rulebook.rules import HOOKS, NO_ROLL, THEN, Game, MoveRule
from engine.rulebook.shapes import Flaw, key_of, unknown
from engine.rulebook.steps import GrantTag, Say, Step, walk
from engine.text import fold, tidy

FORMAT = 1
Moves = dict[str, MoveRule]


def read_file(game: Game, data: bytes) -> Moves:
    """The moves in an upload, in the right shape. `merged` checks their sense."""
    if len(data) > limits.HOMEBREW_BYTES:
        raise Refused(f"That file is over {size(limits.HOMEBREW_BYTES)}, the most that homebrew may be.")
    raw = parse_toml(data)
    version = raw.get("format", FORMAT)
    if not isinstance(version, int) or version < 1:
        raise Flaw(("format",), f"this must be the number {FORMAT}, or be left out.")
    if version > FORMAT:
        raise Refused("That file is from a newer release of the bot. Ask your host to upgrade.")
    for key in raw:
        if key not in ("format", "game", "moves"):
            raise Flaw((), unknown("top-level key", key, ["format", "game", "moves"]))
    wanted = raw.get("game", game.id)
    if not isinstance(wanted, str) or key_of(wanted) not in (game.id, key_of(game.name)):
        raise Refused(f'That file is for another game. This campaign needs game = "{game.id}".')
    if not raw.get("moves"):
        raise Refused("That file has no moves. Each one starts with a line like [moves.my-move].")
    return read_moves(game, raw["moves"])


def merged(game: Game, moves: Mapping[str, MoveRule]) -> Moves:
    """The table's moves with these added, each replacing any that has its key."""
    for key, move in moves.items():
        if key in game.moves and key not in game.homebrew:
            raise Refused(
                f"“{move.name}” has the key of one of {game.name}'s own moves. Call it something else."
            )
    library = {**game.homebrew, **moves}
    if len(library) > limits.HOMEBREW_MOVES:
        raise Refused(
            f"A campaign holds {limits.HOMEBREW_MOVES} moves of its own. /homebrew remove makes room."
        )
    check_moves(game.with_homebrew(library), moves)
    if len(write_file(game, library)) > limits.HOMEBREW_BYTES:
        raise Refused(f"Together the table's moves would be over {size(limits.HOMEBREW_BYTES)}. Remove some.")
    return library


def without(game: Game, key: str) -> Moves:
    library = {other: move for other, move in game.homebrew.items() if other != key}
    for move in library.values():
        steps = [step for outcome in move.outcomes.values() for step in walk(outcome)]
        if any(isinstance(step, GrantTag) and step.move == key for step in steps):
            raise Refused(f"“{move.name}” has a tag that names that move. Change or remove it first.")
    return library


def from_form(
    game: Game, name: str, roll: str, texts: Mapping[str, str], *, villain: bool = False
) -> tuple[str, MoveRule]:
    """A move whose outcomes are only text. It takes the key of the table's move of that name."""
    name, _, about = name.strip().partition("\n")
    name = tidy(name, limits.TITLE, "move's name", required=True)
    texts = {
        band: re.sub(r"(?i)\{(roller|target)\}", lambda found: found[0].lower(), text)
        for band, text in texts.items()
    }
    said = {band: tidy(text, limits.MOVE_TEXT, "outcome", lines=True) for band, text in texts.items()}
    outcomes: dict[str, tuple[Step, ...]] = {band: (Say(text),) for band, text in said.items() if text}
    about = tidy(about, limits.MOVE_TEXT, "description", lines=True)
    if not outcomes and not about:
        raise Refused("Say what the move does, in at least one of the form's boxes.")
    if roll == NO_ROLL:
        outcomes = {THEN: tuple(step for steps in outcomes.values() for step in steps)}
    aimed = roll == HOOKS or any("{target}" in text for text in said.values())
    move = MoveRule(
        name, about, (), roll, "character" if aimed else "optional", villain=villain, outcomes=outcomes
    )
    return _key_for(game, name), move


def _key_for(game: Game, name: str) -> str:
    for key, move in game.moves.items():
        if fold(move.name) == fold(name):
            return key
    stem = re.sub(r"\W+", "-", fold(name)).strip("-")[: limits.NAME] or "move"
    keys = (stem, *(f"{stem}-{number}" for number in range(2, len(game.moves) + 3)))
    return next(key for key in keys if key not in game.moves)


def write_file(game: Game, moves: Mapping[str, MoveRule]) -> bytes:
    tables = {}
    for key, move in moves.items():
        body = _untagged(msgspec.to_builtins(move))
        outcomes = body.pop("outcomes", {})
        tables[key] = body | outcomes
    return tomli_w.dumps({"format": FORMAT, "game": game.id, "moves": tables}, indent=2).encode()


def _untagged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untagged(item) for key, item in value.items() if key != "is"}
    return [_untagged(item) for item in value] if isinstance(value, list | tuple) else value
