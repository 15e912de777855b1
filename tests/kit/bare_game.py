"""A game with next to nothing in it, for tests that bring their own moves."""

from engine import load_game
from tests.kit.table import Table

BARE = """
id = "bare"
name = "Bare"
dice = [6, 6]
bands = [
  { id = "miss", name = "Miss" },
  { id = "weak", name = "Weak", least = 7 },
  { id = "strong", name = "Strong", least = 10 },
]
stats = { wit = { name = "Wit" }, grit = { name = "Grit" } }
stat_range = [-1, 3]
spreads = [[1, 0]]
hooks = true
experience = { advance = 1 }
advances.new = { name = "a move", gives = "move" }
tracks.level = { name = "Level", top = 10 }
tracks.harm = { name = "Harm", top = 10 }
"""


def bare(toml):
    return load_game((BARE + toml).encode())


def seated(toml):
    return Table(bare(toml)).join("Ann", "1 0").join("Bea", "1 0").join("Cy", "1 0")
