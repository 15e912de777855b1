"""The bonuses, hold and spending move that the form makes for one move."""

from typing import TypeVar
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from engine import limits
from engine.rulebook.library.homebrew import made_for
from engine.rulebook.schema.parts import Bonus, Track, name_of
from engine.rulebook.schema.rules import Game
from engine.text import signed

HOLD, SPEND = "hold", "spend"
_MOST_HOLD = 10
_Part = TypeVar("_Part", Bonus, Track)


class Made:
    """The bonuses and hold made for one move. Their keys start with its key, so they are removed with it."""

    def __init__(self, game: Game, key: str, name: str) -> None:
        self._game, self._key, self._name = game, key, name
        self.bonuses: dict[str, Bonus] = {}
        self.tracks: dict[str, Track] = {}

    def hold(self) -> str:
        key = made_for(self._key, HOLD)
        self.tracks[key] = self._kept(
            self._game.tracks.get(key, Track("", top=_MOST_HOLD, counter=True)), "Hold"
        )
        return key

    def bonus(self, bonus: Bonus, move: str = "") -> str:
        """Make a bonus, and return its key. Its `about` is the circumstance that it is limited to, if any."""
        bonus = replace(bonus, move=(move,) if move else ())
        key = made_for(self._key, f"{crc32(json.encode(bonus)):08x}")
        if key not in self.bonuses:
            name = f"{signed(bonus.by)} {'forward' if bonus.uses else 'ongoing'}"
            twins = sum(other.name.startswith(name) for other in self.bonuses.values())
            name += f" #{twins + 1}" if twins else ""
            self.bonuses[key] = self._kept(self._game.bonuses.get(key, bonus), name)
        return key

    def named(self, what: str, name: str) -> str:
        """The name for something made for the move: after the move's own, unless a file gave it another."""
        return name if name and not name.startswith(f"{what} (") else f"{what} ({self._name[: limits.NAME]})"

    def _kept(self, part: _Part, what: str) -> _Part:
        return replace(part, name=self.named(what, part.name))


def bonus_terms(game: Game, bonus: Bonus) -> str:
    """A bonus that the form made, in words that read back as it: "+1 ongoing to Cool this scene"."""
    only = [name_of(game.stats, bonus.stat)] if bonus.stat else [name_of(game.moves, k) for k in bonus.move]
    lasts = {"scene": "this scene", "mission": f"this {game.words.mission}", "removed": "until removed"}
    words = (
        f"{signed(bonus.by)} {'forward' if bonus.uses else 'ongoing'}",
        *(f"to {name}" for name in only),
        bonus.about,
        "" if bonus.uses and bonus.lasts == "removed" else lasts[bonus.lasts],
    )
    return " ".join(filter(None, words))
