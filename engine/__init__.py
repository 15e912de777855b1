"""The rules. Pure: no Discord, no SQL, no clock, no chance of its own, and no game by name.

`apply` is the one way that a campaign changes. Games are the TOML files in `games/`.
"""

from engine import actions, events
from engine.actions import Action, Actor, Deed, HouseRules
from engine.dice import Dice
from engine.events import Event
from engine.play.items import question
from engine.play.questions import Question
from engine.prompts import Needs, NeedsPicks
from engine.reducer import apply
from engine.refusals import Refused
from engine.rulebook.loader import built_in_games, load_game
from engine.rulebook.rules import Game
from engine.saves import load, save
from engine.state import State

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
    "Question",
    "Refused",
    "State",
    "actions",
    "apply",
    "built_in_games",
    "events",
    "load",
    "load_game",
    "question",
    "save",
]
