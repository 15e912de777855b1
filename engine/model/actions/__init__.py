"""What people can do. A character, move or stat is named as it was typed, or by its id.

A stored menu names a deed by its class, so a released deed keeps its name.
"""

# ruff: noqa: F403
from engine.model.actions.base import *
from engine.model.actions.cast import *
from engine.model.actions.fights import *
from engine.model.actions.moves import *
from engine.model.actions.sheets import *
from engine.model.actions.story import *
