"""Replacing an uploaded game under a campaign that is being played."""

import pytest

from engine import actions, load_game
from engine.play.new_rules import differences, library_misfit, misfit
from engine.soundness import check_state
from tests.kit.games.third_games import KITCHEN, KITCHEN_FILE, UNDERSTUDIES, UNDERSTUDIES_FILE
from tests.kit.table import Table


def edited(*swaps, source=KITCHEN_FILE):
    text = source.decode()
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return load_game(text.encode())


@pytest.fixture
def kitchen():
    return Table(KITCHEN).join("Ida", "2 1 -1").join("Joss", "2 1 -1")


def test_new_names_text_and_moves_fit_an_open_move(kitchen):
    kitchen.track("Ida", "warmth", -1).move("Ida", "Cook a Memory", dice=(3, 3)).settle_if_waiting()
    new = edited(('"Warmth"', '"Pulse"'), ("work-the-room", "chat"), ("least = 13", "least = 14"))
    assert misfit(KITCHEN, new, kitchen.state) is None
    check_state(new, kitchen.state)
    kitchen.game = new
    assert kitchen.answer("Ida", "Something of yours")["Ida"].tracks == {"warmth": 2}


def test_anything_fits_a_campaign_with_no_sheets():
    assert misfit(KITCHEN, UNDERSTUDIES, Table(KITCHEN).state) is None


@pytest.mark.parametrize(
    ("play", "swaps", "cause"),
    [
        (lambda t: t, [("knife", "blade")], "Ida has Knife Work, and the new file has no “knife”"),
        (lambda t: t.gm(actions.SetStat("Ida", "front", -2)), [("[-2, 3]", "[-1, 3]")], "Front of House −2"),
        (lambda t: t.track("Ida", "warmth", -1), [("warmth", "pulse")], "Ida has Warmth"),
        (lambda t: t.track("Ida", "warmth", -1), [("top = 4, start = 4", "top = 2, start = 2")], "Warmth 3"),
        (lambda t: t.track("Ida", "warmth", -4), [(', crisis = "feel-the-chill"', "")], "lose its Reckoning"),
        (lambda t: t.track("Ida", "warmth", -1), [("4, start = 4, down = true", "3")], "bring its Reckoning"),
        (
            lambda t: t.hooks("Ida", "Joss", 2),
            [("hook_rules = {}", "hook_rules = { most = 1 }")],
            "more Debts",
        ),
        (lambda t: t.gm(actions.Learn("Family", character="Ida")), [("family-meal", "meal")], "Family Meal"),
        (lambda t: t.gm(actions.SetBonus("Ida", "inspired")), [("inspired", "keen")], "has Inspired"),
        (
            lambda t: t.experience("Ida", 4).do("Ida", actions.TakeAdvance("day-off")),
            [("day-off", "rest")],
            "no “day-off” among its advances",
        ),
        (
            lambda t: t.move("Ida", "Cook", dice=(3, 3)),
            [("edible", "fine")],
            "Cook a Memory needs the dice and",
        ),
        (lambda t: t.move("Ida", "Cook", dice=(3, 3)), [("warmth", "pulse")], "Cook a Memory needs Warmth"),
        (
            lambda t: t.write('[moves.a]\nname = "Mine"\nthen = { track = "stars", by = 1 }'),
            [("stars", "fame")],
            "own moves don't fit the new file. In move “Mine”",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_play_cant_fit_is_refused_by_cause(kitchen, play, swaps, cause):
    table = play(kitchen)
    new = edited(*swaps)
    assert cause in (library_misfit(table.game, new) or misfit(table.game, new, table.state))


def test_a_marked_condition_must_stay():
    table = Table(UNDERSTUDIES).join("Ida", "2 1 0 0 -1").mark("Ida", "corpsing")
    new = edited(("corpsing =", "giggling ="), source=UNDERSTUDIES_FILE)
    assert "Ida has Corpsing" in misfit(UNDERSTUDIES, new, table.state)


def test_the_differences_are_told_by_kind():
    new = edited(
        ('name = "Night Kitchen"', 'name = "Day Kitchen"'),
        ('"Front of House"', '"Charm"'),
        ('work-the-room]\nname = "Work the Room"', 'chat]\nname = "Chat"'),
        ('"Service."', '"Yes, chef."'),
        ("dice = [6, 6]", "dice = [6, 8]"),
    )
    assert differences(KITCHEN, new) == [
        "The game is now called Day Kitchen.",
        "Stats changed: Front of House (now Charm).",
        "Moves added: Chat.",
        "Moves removed: Work the Room.",
        "Moves changed: Get Out of the Weeds.",
        "Also changed: “dice”.",
    ]
    assert differences(Table(KITCHEN).write('[moves.a]\nname = "A"').game, KITCHEN) == []
