"""Play stops short of what an export can't carry."""

import pytest
import tomli_w
from msgspec import json

from bot.store.exports.head import PRODUCT
from bot.store.tables.entries import JournalEntry
from engine import Refused, apply, built_in_games, limits
from engine.model.actions import Actor, Cancel, StartMove
from engine.saves import FORMAT
from tests.kit.exports import packed, unpack
from tests.kit.table import GM, SPIES, Table

ASK = {"ask": "gm", "options": [{"label": "Yes"}, {"label": "No"}]}
AGAIN = StartMove("Epic", character="Ange", confirmed=True)
MOST_PARTS = [{"ask": "gm", "options": [{"label": letter} for letter in "abcdefghijklmnopqrst"]}] * 100


def filled(steps):
    """A table whose GM has opened this move until refused, and the refusal."""
    moves = {"epic": {"name": "Epic", "everyone": True, "then": steps}}
    table = Table(SPIES).write(tomli_w.dumps({"moves": moves})).join("Ange", "2 1 1", player="1")
    while True:  # Not through `Table`, whose checks of each state would take most of a minute.
        try:
            table.state, _ = apply(table.game, table.state, table.action(GM, AGAIN), table.dice)
        except Refused as refusal:
            return table, str(refusal)


def imported(table, *history):
    head = {"product": PRODUCT, "format": FORMAT, "name": "Full", "game": SPIES.id, "history": history}
    document = head | {
        "settings": {},
        "secrets": {},
        "lines": {},
        "state": table.state,
        "homebrew": dict(table.game.homebrew),
    }
    return unpack(packed(json.encode(document).decode()), built_in_games()).state


@pytest.mark.parametrize(("letter", "least"), [("x", 50), ("é", 50), ("😀", 24)])
def test_moves_of_the_longest_text_can_be_open_and_import(letter, least):
    table, _ = filled([ASK, *[{"say": letter * limits.MOVE_TEXT}] * 99])
    assert len(imported(table).open) == len(table.state.open) >= least


def test_moves_of_the_most_parts_are_refused_while_they_still_import():
    table, refusal = filled([step | {"prompt": "?" * limits.MOVE_TEXT} for step in MOST_PARTS])
    count = len(table.state.open)
    assert (count < 50, "as much text as a campaign can" in refusal) == (True, True)
    assert len(imported(table).open) == count
    table.gm(Cancel(table.state.open[0].id)).gm(AGAIN)
    assert len(table.state.open) == count


def test_the_smallest_parts_import():
    table, _ = filled(MOST_PARTS)
    assert len(imported(table).open) == len(table.state.open) > 20


def test_a_campaign_past_the_limit_plays_on_and_can_shrink(monkeypatch):
    table, _ = filled([step | {"prompt": "?" * limits.MOVE_TEXT} for step in MOST_PARTS])
    monkeypatch.setattr(limits, "OPEN_BYTES", 1000)
    count = len(table.state.open)
    table.track("Ange", "heat", 1).answer("gm", "a").gm(Cancel(table.state.open[0].id))
    assert (table["Ange"].tracks, len(table.state.open)) == ({"heat": 1}, count - 1)


def test_one_move_that_standing_moves_make_too_long_is_refused():
    echo = {
        "name": "Echo",
        "everyone": True,
        "changes": [{"whose": "others", "move": "flirt", "then": [{"tag": "x" * 150}] * 99}],
    }
    table = Table(SPIES).write(tomli_w.dumps({"moves": {"echo": echo}}))
    for n in range(40):
        table.join(f"Spy {n:02}", "2 1 1")
    before = table.state
    with pytest.raises(Refused, match="too long to play"):
        table.move("Spy 00", "Flirt", "Spy 01", dice=(3, 3))
    assert table.state == before


def crowd(moves, size):
    table = Table(SPIES).write(tomli_w.dumps({"moves": moves}))
    for n in range(size):
        table.join(f"Spy {n:02}", "2 1 1", player=str(n + 1))
    return table


def test_an_answer_that_would_swell_a_move_past_the_limit_is_refused_and_a_gm_can_drop_it():
    steps = [ASK, *[{"tag": "x" * 150, "who": "others"}] * 98, ASK]
    table = crowd({"epic": {"name": "Epic", "everyone": True, "then": steps}}, 30).do("1", StartMove("Epic"))
    with pytest.raises(Refused, match="too long to play"):
        table.answer(GM, "Yes")
    assert table.gm(Cancel(table.item.id)).state.open == ()


@pytest.mark.parametrize("steps", [[{"say": "x" * limits.MOVE_TEXT}] * 99, MOST_PARTS], ids=["says", "asks"])
def test_a_scene_ends_and_imports_however_much_it_sets_off(steps):
    reacts = [{"on": "scene-end", "then": steps}]
    table = crowd({f"r{n}": {"name": f"R{n}", "everyone": True, "reacts": reacts} for n in range(10)}, 30)
    table.end_scene()
    assert (table.state.scene, table.events[-1].skipped) == (2, True)
    entry = JournalEntry(1, Actor("1", True), "end-scene", table.events, table.state.names)
    assert imported(table, {"entry": entry}).scene == 2
