"""A stat that can shift no further, and a condition that takes no ally."""

from engine import actions
from tests.kit.games.gear import told, yard

MOODS = """
[conditions]
angry = { name = "Angry", alone = true, first = "break something" }
guilty = { name = "Guilty" }
"""


def test_a_stat_at_its_limit_can_be_picked_and_something_else_happens():
    shift = '{ stat = "chosen", by = 1, who = "target", else = { condition = "angry", who = "target" } }'
    table = yard(f'then = {{ ask = "roller", among = "stats", then = {shift} }}{MOODS}')
    assert told(table.move("Ann", "Try", "Bea").answer("Ann", "Might")) == ["Bea: Might +2 → +3"]
    table.move("Ann", "Try", "Bea").answer("Ann", "Might")
    assert told(table) == ["Bea: Might stays at +3", "Bea is now Angry"]


def test_a_condition_is_cleared_alone():
    table = yard(f'then = "Hm."{MOODS}').mark("Ann", "Angry").do("Ann", actions.Recover("Angry"))
    assert table.question.prompt == "Play the scene. Is it done?"
    assert told(table.press("Ann", actions.Answer, ("worked",))) == ["Ann is no longer Angry"]
