"""The rules. Pure: no Discord, no SQL, no clock, no chance of its own, and no game by name.

`apply` is the one way that a campaign changes. Games are the TOML files in `games/`.
"""

from engine.play.items import question
from engine.reducer import apply
from engine.refusals import Refused
from engine.rulebook.loader import built_in_games, load_game
from engine.saves import load, save

__all__ = ["Refused", "apply", "built_in_games", "load", "load_game", "question", "save"]
