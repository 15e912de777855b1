"""Nothing public depends on what is hidden, and names stay where they were given."""

import pytest
from msgspec.structs import replace

from engine import actions
from engine.model.events import StrangerChanged
from engine.model.privacy import Privacy
from engine.model.prompts import Needs
from engine.sight import Viewer, seen, view
from tests.kit.table import GM, SPIES, Table

MOVES = """
[moves.web]
name = "Web"
roll = "flat"
modifier = 1
per = { hooks = "any" }
flawless = "It holds."

[moves.watch]
name = "Watch"
roll = "none"
target = "anyone"
then = [{ tag = "Watching {target}", lasts = "scene" }]
"""


@pytest.fixture
def table():
    return Table(SPIES).join("Ange", "2 1 1").join("Bea", "2 1 1").interrupting().write(MOVES)


def go(table, place="", person=GM):
    table.place, table.privacy = place or "channel", Privacy(person, place, (person,)) if place else None
    return table


def asked(do):
    with pytest.raises(Needs) as needs:
        do()
    return {completion.label: completion.deed for completion in needs.value.completions}


def met(table):
    return [stranger.name for stranger in table.state.strangers]


def test_hooks_in_someone_hidden_count_only_where_they_are_known(table):
    go(table, "den").gm(actions.CreateNpc("Wren")).hooks("Ange", "Wren", 2)
    go(table).hooks("Ange", "Bea", 1).learn("Ange", "Web")
    assert ("Web", 1) in table.move("Ange", "Web", dice=(6, 6)).roll.roll.modifiers
    assert ("Web", 3) in go(table, "den", "Ange").move("Ange", "Web", dice=(6, 6)).roll.roll.modifiers


def test_a_move_learned_in_private_is_made_in_the_open_only_after_a_warning(table):
    go(table, "den").learn("Ange", "Web")
    go(table, "den", "Ange").move("Ange", "Web", dice=(6, 6))
    ways = asked(lambda: go(table).do("Ange", actions.StartMove("Web")))
    table.dice.load(6, 6, 6, 6)
    assert seen(table.do("Ange", ways["Make it in secret"]).events, Viewer(), set()) == ()
    assert table.do("Ange", ways["Make it openly"]).roll.privacy is None


def test_a_secret_move_does_not_make_a_press_on_an_open_one_late(table):
    first = table.hooks("Bea", "Ange", 1).move("Ange", "Assess the Situation", dice=(4, 4)).made
    assert table.state.finished(first)
    table.move("Ange", "Resort to Violence", dice=(6, 6), secret=True)
    assert table.state.finished(first)


def test_what_a_format_2_gm_hid_is_not_hers_once_she_is_no_gm(table):
    table.gm(actions.CreateNpc("Wren", hidden=True)).gm(actions.AddClock("Dawn", 4, hidden=True))
    table.state = replace(
        table.state,
        characters=(replace(table["Wren"], privacy=Privacy(GM)),),
        clocks={key: replace(clock, privacy=Privacy(GM)) for key, clock in table.state.clocks.items()},
    )
    hers = view(table.state, Viewer(GM))
    assert (hers.characters, hers.clocks) == ((), {})


def test_a_stranger_is_renamed_only_where_he_was_met_and_his_tag_still_lapses(table):
    table.learn("Ange", "Watch").learn("Bea", "Watch")
    for place, spy in (("one", "Ange"), ("two", "Bea")):
        go(table, place).gm(actions.StartScene(place))
        go(table, place, spy).move(spy, "Watch", "the courier")
    ways = asked(lambda: go(table).gm(actions.ChangeStranger("the courier", "Kessler")))
    assert list(ways) == ["1. Met by Ange", "2. Met by Bea"]
    go(table, "two").gm(actions.ChangeStranger("the courier", "Kessler"))
    assert StrangerChanged("the courier", "Kessler") in seen(table.events, Viewer(place="two"), set())
    assert seen(table.events, Viewer("Ange", place="one"), set()) == ()
    assert met(table) == ["the courier", "Kessler"]
    assert [table[spy].tags[0].text for spy in ("Ange", "Bea")] == [
        "Watching the courier",
        "Watching Kessler",
    ]
    table.end_scene()
    assert (len(table["Ange"].tags), table["Bea"].tags) == (1, ())
    assert list(asked(lambda: table.gm(actions.ChangeStranger("the courier", "Otto")))) == ["Rename them"]


def test_a_stranger_already_met_is_offered_and_found_and_never_made_twice(table):
    table.learn("Ange", "Watch").move("Ange", "Watch", "the courier")
    assert list(asked(lambda: table.move("Ange", "Flirt"))) == ["Bea", "the courier", "Someone else"]
    for typed in ("the cou", "Someone else: THE COU", '"The Courier"'):
        assert table.move("Ange", "Watch", typed).roll.stranger == "the courier"
    ways = asked(lambda: table.move("Ange", "Watch", "Someone else: courier"))
    assert (list(ways), met(table)) == (["the courier", "Someone new: courier"], ["the courier"])
    assert met(table.do("Ange", ways["Someone new: courier"])) == ["the courier", "courier"]


def test_first_letters_never_bring_a_private_name_into_the_open(table):
    table.learn("Ange", "Watch")
    go(table, "den", "Ange").move("Ange", "Watch", "Kessler")
    assert go(table).move("Ange", "Watch", "Kes").roll.stranger == "Kes"
