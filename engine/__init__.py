"""The rules. Pure: no Discord, no SQL, no clock, no chance of its own, and no game by name.

`apply` is the one way that a campaign changes. Games are the TOML files in `games/`.
"""

from engine.model import actions, events
from engine.model.actions import Action, Actor, Deed, HouseRules
from engine.model.events import Event
from engine.model.prompts import Needs, NeedsPicks
from engine.model.state import State
from engine.reducer import apply
from engine.refusals import Refused
from engine.rulebook.loader import built_in_games, load_game
from engine.rulebook.schema.rules import Game
from engine.saves import load, save
from engine.typed.dice import Dice

__all__ = [
    "Action",
    "Actor",
    "Deed",
    "Dice",
    "Event",
    "Game",
    "HouseRules",
    "Needs",
    "NeedsPicks",
    "Refused",
    "State",
    "actions",
    "apply",
    "built_in_games",
    "events",
    "load",
    "load_game",
    "save",
]
