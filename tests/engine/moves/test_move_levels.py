"""Moves that require or replace others, need a level, or do something on being learned."""

import pytest

from engine import Refused, actions
from engine.model.prompts import Needs
from engine.sheet.kinds.move import known
from tests.kit.games.bare_game import bare, seated

MOVES = """
own_moves = { most = 3 }
playbooks.knight = { name = "Knight", moves = ["sweep", "cleave"], choose = ["great", "veteran"] }
[moves]
cleave = { name = "Cleave", learned = true, roll = "wit", changes = [{ move = "look", modifier = 1 }] }
great = { name = "Great Cleave", replaces = "cleave", roll = "wit" }
other = { name = "Other Cleave", replaces = "cleave", roll = "grit" }
sweep = { name = "Sweep", requires = ["cleave"], changes = [{ move = "cleave", modifier = 2 }] }
veteran = { name = "Veteran", learn_needs = [{ track = "level", least = 6 }], then = "Old." }
tough = { name = "Tough", learned = true, reacts = [{ on = "learned", then = [{ stat = "grit", by = 1 }] }] }
look = { name = "Look", roll = "flat" }
study = { name = "Study", then = [{ learn = "veteran" }, { learn = "great" }] }
"""


def sheet(table, name="Ann"):
    return [entry.move for entry in known(table.game, table[name])]


def on_offer(table):
    with pytest.raises(Needs) as asked:
        table.gm(actions.Learn("", character="Ann"))
    return [completion.label for completion in asked.value.completions]


def test_a_move_is_offered_and_learned_only_after_what_it_needs():
    table = seated(MOVES)
    assert on_offer(table) == ["Cleave", "Tough"]
    for move, cause in (("Sweep", "learn Cleave before"), ("Veteran", "Level at 6 or more, not 0")):
        with pytest.raises(Refused, match=cause):
            table.learn("Ann", move)
    assert sheet(table.move("Ann", "Study")) == []
    table.learn("Ann", "Cleave").track("Ann", "level", 6)
    assert on_offer(table) == ["Great Cleave", "Other Cleave", "Sweep", "Veteran", "Tough"]
    assert sheet(table.move("Ann", "Study")) == ["veteran", "great"]


def test_a_replaced_move_leaves_a_full_sheet_and_returns_on_forgetting():
    table = seated(MOVES).learn("Ann", "Cleave", "Sweep", "Tough", "Great Cleave")
    assert sheet(table) == ["sweep", "tough", "great"]
    assert table.move("Ann", "Look", dice=(3, 3)).roll.total == 6
    assert table.move("Ann", "Great Cleave", dice=(3, 3)).roll.total == 9
    for deed in (
        actions.StartMove("Cleave", character="Ann"),
        actions.Learn("Other Cleave", character="Ann"),
    ):
        with pytest.raises(Refused, match="Great Cleave in place of Cleave"):
            table.gm(deed)
    with pytest.raises(Refused, match="builds on Cleave"):
        table.gm(actions.Forget("Ann", "Cleave"))
    assert sheet(table.gm(actions.Forget("Ann", "Great Cleave"))) == ["cleave", "sweep", "tough"]
    assert table.move("Ann", "Look", dice=(3, 3)).roll.total == 7


def test_steps_run_once_on_learning_their_move():
    assert seated(MOVES).learn("Ann", "Tough", "Cleave")["Ann"].stats["grit"] == 1


def test_a_playbook_starts_with_no_move_that_is_for_later():
    table = seated(MOVES).do("Di", actions.CreateCharacter("Di", "1 0", "Knight"))
    assert sheet(table, "Di") == ["sweep", "great"]


def test_a_circle_is_refused():
    with pytest.raises(Refused, match=r"circle.*A → B → A"):
        bare('moves.a = { name = "A", requires = "b" }\nmoves.b = { name = "B", replaces = "a" }')


def test_an_advance_may_be_for_one_playbook_or_for_later_and_say_where_its_move_comes_from():
    table = seated(
        """
playbooks.knight = { name = "Knight", moves = ["cleave"] }
playbooks.sage = { name = "Sage", moves = ["lore"] }
advances.own = { name = "own", gives = "move", among = "own" }
advances.other = { name = "other", gives = "move", among = "others", after = 1 }
advances.wise = { name = "wise", only = "Sage" }
moves.cleave = { name = "Cleave", learned = true }
moves.sweep = { name = "Sweep", requires = "cleave" }
moves.lore = { name = "Lore", learned = true }
"""
    )
    table.do("Di", actions.CreateCharacter("Di", "1 0", "Knight")).experience("Di", 2)
    for advance, choice in (("own", "lore"), ("other", "lore"), ("wise", "wit")):
        with pytest.raises(Refused):
            table.do("Di", actions.TakeAdvance(advance, choice))
    table.do("Di", actions.TakeAdvance("own", "sweep")).do("Di", actions.TakeAdvance("other", "lore"))
    assert sheet(table, "Di") == ["cleave", "sweep", "lore"]
