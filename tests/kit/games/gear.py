"""A small game of health, armour and items, and what its cards say."""

from bot.cards.phrases.changes import happened
from bot.cards.phrases.names import Names
from engine import actions, load_game
from engine.model.changes import Delta
from engine.sheet.kinds.track import level, top
from tests.kit.table import Table

BASE = """
id = "yard"
name = "The Yard"
dice = [6, 6]
stat_range = [-1, 3]
spreads = [[2, 0]]
throws = { damage = "1d4" }
hooks = true
hook_rules = { spends = true }
bands = [{ id = "miss", name = "Miss" }, { id = "weak", name = "Weak", least = 7 },
  { id = "strong", name = "Strong", least = 10 }]
stats = { might = { name = "Might" }, wits = { name = "Wits" } }

[tracks]
hp = { name = "HP", top = 16, start = 16, down = true, crisis = "last-gasp", crisis_now = true }
armour = { name = "Armour", top = 5 }

[playbooks]
knight = { name = "Knight", tops = { hp = 26 }, throws = { damage = "1d10" }, then = {item = "Axe", by = 1} }
scribe = { name = "Scribe", tops = { hp = 12 } }

[moves.last-gasp]
name = "Last Gasp"
roll = "flat"
miss = { retire = "roller" }
weak = { track = "hp", to = 1 }
strong = { track = "hp", to = 1 }

[moves.try]
name = "Try"
target = "anyone"
"""


def yard(toml="then = 'Nothing.'"):
    """`toml` goes on with the move Try. Ann is a Knight, and Bea has no playbook."""
    table = Table(load_game((BASE + toml).encode()))
    return table.do("Ann", actions.CreateCharacter("Ann", "2 0", playbook="Knight")).join("Bea", "2 0")


def hp(table, name):
    where = (table.game, table.state, table[name].id, "hp")
    return level(*where), top(*where)


def carried(table, name):
    return table[name].slots.get("item", {})


def told(table):
    names = Names(table.game, table.state.names)
    lines = (happened(names, event) for event in table.events if isinstance(event, Delta))
    return [line.replace("*", "").replace("\\", "") for line in lines if line]
