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


def large(books=30, each=8):
    """The file of a game of 250 moves: ten for everyone, and eight in each of 30 playbooks."""
    lines = [BARE, "own_moves = { free = 25 }"]
    for book in range(books):
        keys = [f"m{book}-{number}" for number in range(each)]
        lines.append(
            f'playbooks.b{book} = {{ name = "Book {book}", moves = {keys[:2]}, choose = {keys[2:]} }}'
        )
        kinds = [
            'roll = "wit", strong = [{ experience = 1 }], miss = [{ track = "harm", by = 1 }]',
            'changes = [{ move = "basic-1", modifier = 1 }]',
            'reacts = [{ on = "track-raised", then = [{ experience = 1 }] }]',
            'changes = [{ when = "it rains", modifier = 1 }]',
        ]
        for number, key in enumerate(keys):
            lines.append(
                f'moves.{key} = {{ name = "Knack {book}.{number}", learned = true, {kinds[number % 4]} }}'
            )
    lines += [f'moves.basic-{n} = {{ name = "Basic {n}", {kinds[0]} }}' for n in range(10)]
    return "\n".join(lines).encode()
