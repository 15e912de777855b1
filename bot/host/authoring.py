"""For those who write a game or homebrew: `check`, and finding a game by its name or its file."""

import sys
from pathlib import Path

from bot.settings import BadSetting
from engine import Game, Refused, built_in_games
from engine.rulebook.library import homebrew
from engine.rulebook.loader import load_new_game
from engine.rulebook.toml_text import parse_toml
from engine.text import counted, find, listed

_ONLY_IN_A_GAME = {"id", "stats", "bands", "spreads"}


def game_called(wanted: str) -> Game:
    """A built-in game, or the one in a file."""
    file = Path(wanted).expanduser()
    if file.suffix or file.is_file():
        try:
            return load_new_game(_read(file))
        except Refused as error:
            raise BadSetting(f"{file}: {error}") from None
    if game := _built_in(wanted):
        return game
    raise BadSetting(f"There is no game called “{wanted}”. Try {_choices()}.")


def check(file: Path, game: str | None) -> int:
    try:
        print(f"{file}: {_verdict(_read(file.expanduser()), game)}")
    except Refused as error:
        print(f"{file}: {error}", file=sys.stderr)
        return 1
    return 0


def _verdict(data: bytes, wanted: str | None) -> str:
    raw = parse_toml(data)
    if raw.keys() & _ONLY_IN_A_GAME:
        game = load_new_game(data)
        return f"{game.name} is a sound game, with {counted(len(game.moves), 'move')}."
    against = game_called(wanted) if wanted else _built_in(str(raw.get("game", "")))
    if against is None:
        raise Refused(f"Say which game this homebrew is for: add --game with {_choices()}.")
    moves = homebrew.merged(against, homebrew.read_file(against, data)).moves
    return f"Sound homebrew for {against.name}, with {counted(len(moves), 'move')}."


def _built_in(name: str) -> Game | None:
    games = built_in_games()
    key = find(name, {key: game.name for key, game in games.items()})
    return games[key] if key else None


def _choices() -> str:
    return listed([*built_in_games(), "a game file"], "or")


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Refused(f"That file can't be read ({error.strerror}).") from None
