"""Counters and locks that are kept for each target."""

import pytest

from bot.cards.sheets.sheet import sheet_card
from engine import Refused, actions
from engine.queries import nudges
from engine.sight import Viewer, seen, view
from tests.bot.cards.test_true_cards import campaign, read
from tests.kit.games.gear import told, yard

GRUDGES = """
then = { track = "grudge", by = 2 }
[tracks.grudge]
name = "Grudge"
top = 3
each = true
resets = "scene"
[moves.settle]
name = "Settle Up"
target = "anyone"
cost = { track = "grudge", by = -1 }
then = "Even."
once = "scene"
each = true
"""


def sheet(table, name="Ann"):
    return read(sheet_card(campaign(table), table[name]))[0].replace("\\", "")


def test_each_target_has_a_counter_of_their_own():
    table = yard(GRUDGES).move("Ann", "Try", "Bea").move("Ann", "Try", "Wren").move("Ann", "Try", "wren")
    assert told(table) == ["Ann: Grudge (Wren) 2 → 3"]
    assert "Grudge (Bea) 2/3 · Grudge (Wren) 3/3" in sheet(table)
    with pytest.raises(Refused, match=r"Grudge \(the cook\) would go below 0"):
        table.move("Ann", "Settle Up", "the cook")
    assert "Grudge" not in sheet(table.end_scene())


def test_a_lock_holds_for_one_target_until_the_scene_ends():
    table = (
        yard(GRUDGES).move("Ann", "Try", "Bea").move("Ann", "Try", "Wren").move("Ann", "Settle Up", "Wren")
    )
    with pytest.raises(Refused, match="once a scene on each target, and Ann has used it on Wren"):
        table.move("Ann", "Settle Up", "Wren")
    table.move("Ann", "Settle Up", "Bea").end_scene().move("Ann", "Try", "Wren")
    assert told(table.move("Ann", "Settle Up", "Wren")) == ["Ann: Grudge (Wren) 2 → 1"]


def test_they_follow_a_new_name_and_go_with_someone_removed():
    table = (
        yard(GRUDGES).move("Ann", "Try", "Bea").move("Ann", "Try", "Wren").move("Ann", "Settle Up", "Wren")
    )
    table.gm(actions.ChangeStranger("Wren", "Lady Wren")).gm(actions.RemoveCharacter("Bea", confirmed=True))
    assert "Grudge (Lady Wren) 1/3" in sheet(table)
    assert sheet(table).count("Grudge") == 1
    with pytest.raises(Refused, match="used it on Lady Wren"):
        table.move("Ann", "Settle Up", "Lady Wren")


def test_they_name_nobody_who_is_a_secret():
    table = yard(GRUDGES).gm(actions.CreateNpc("Shade", hidden=True))
    table.move("Ann", "Try", "Wren", secret=True).move("Ann", "Settle Up", "Wren", secret=True)
    shade, bea = table["Shade"].id, Viewer("Bea")
    table.gm(actions.StartMove("Try", "Shade", character="Ann", confirmed=True))
    assert len(table["Ann"].slots["target-counter"]) == 2
    for shown in (view(table.state, bea).characters, seen(table.end_scene().events, bea, set())):
        assert "Wren" not in repr(shown)
        assert shade not in repr(shown)


def test_a_player_marks_her_own():
    table = yard(GRUDGES)
    (nudge,) = nudges(table.game, table.state, table["Ann"], 1, gm=False)
    assert told(table.do("Ann", actions.AdjustOwn(1, nudge.key))) == ["Ann: Grudge (Bea) 0 → 1"]


def test_a_move_with_no_target_is_refused_one():
    with pytest.raises(Refused, match="kept for each target, and the move has none"):
        yard(GRUDGES + '[moves.sulk]\nname = "Sulk"\nthen = { track = "grudge", by = 1 }')
