"""Starting Hooks, beside those earned in play."""

import pytest
from msgspec.structs import replace

from engine import actions
from engine.model.story import Tie
from tests.kit.table import GM, SPIES, Table


@pytest.fixture
def pair():
    return Table(SPIES).join("Ange", "2 1 1").join("Bea", "2 1 1")


def say(table, *counts):
    table.gm(actions.OpenSessionZero())
    for count in counts:
        table.press("Ange", actions.SayTies, (Tie(table["Ange"].id, table["Bea"].id, "sister", count),))
    return table


def held(table):
    return table.answer(GM, "Confirm").hooks_between("Ange", "Bea")[0]


@pytest.mark.parametrize(("counts", "total"), [((0,), 3), ((2,), 5), ((2, 2), 5), ((2, 1), 4)])
def test_the_last_count_sent_is_added_to_what_was_earned(pair, counts, total):
    assert held(say(pair, *counts).hooks("Ange", "Bea", 3)) == total


@pytest.mark.parametrize(("second", "total"), [(2, 5), (3, 6), (0, 3)])
def test_a_second_session_zero_corrects_the_first(pair, second, total):
    assert held(say(pair, 2)) == 2
    assert held(say(pair.hooks("Ange", "Bea", 3), second)) == total


def test_what_a_limit_kept_from_her_is_not_taken_from_what_she_earned(pair):
    pair.game = replace(SPIES, hook_rules=replace(SPIES.hook_rules, most=3))
    assert held(say(pair.hooks("Ange", "Bea", 3), 2)) == 3
    assert held(say(pair, 0)) == 3
