"""What the built-in games' files must go on saying."""

import pytest

from engine.rulebook.schema.steps import GrantTag, Retire, Say
from tests.kit.table import PACTS, SPIES, Table

# Sheets, open moves, posted buttons and tables' files name these. Add to them, and never take one out.
PERMANENT = {
    SPIES.id: {
        "stats": "lies clues weapons",
        "tracks": "heat suspicion pain",
        "bonuses": "cover answer",
        "advances": "asset special-move relief",
        "moves": "escape-notice assess-the-situation resort-to-violence rescue-her flirt read-her "
        "push-her-away open-up exposed-and-pursued left-in-the-cold bleeding-out",
    },
    PACTS.id: {
        "stats": "leather acuity terror empathy",
        "conditions": "hopeless inadequate uncertain spiteful",
        "tolls": "deathbells shadowed taken_out",
        "moves": "charge-in figure-it-out make-miracles-happen have-a-chat "
        "why-even-try all-by-yourself choose-then tell-them-what-you-did",
    },
}
BANDS = {SPIES.id: ["bust", "shaky", "flawless"], PACTS.id: ["miss", "partial", "full"]}
VILLAIN_MOVES = [move for move in PACTS.moves.values() if move.villain]


@pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)
def test_keys_are_permanent(game):
    for kind, keys in PERMANENT[game.id].items():
        assert set(keys.split()) <= set(getattr(game, kind))
    assert " ".join(game.stats) == PERMANENT[game.id]["stats"]
    assert [band.id for band in game.bands] == BANDS[game.id]


def said(table):
    return " ".join(line.say for line in table.roll.story if isinstance(line, Say))


def test_being_spotted_leaves_her_needing_another_way_out(table):
    assert "another way out" in said(table.move("Ange", "Escape Notice", dice=(1, 1)))
    assert "another way out" in said(
        table.move("Ange", "Escape Notice", dice=(3, 3)).answer("Ange", "Be spotted")
    )


def test_a_bust_at_violence_says_that_she_fails(table):
    assert "fails" in said(table.move("Ange", "Resort to Violence", dice=(1, 1)))


def test_a_chats_question_is_put_as_it_would_be_said_and_the_target_answers(pacts):
    pacts.move("Mira", "Have A Chat", "the baker", dice=(6, 6)).answer("Mira", "What do they want?")
    assert "“What do you want?”" in said(pacts)
    assert pacts.roll.story[-1].speaker == "target"


def test_being_cut_off_is_marked_as_such():
    tags = [step for step in PACTS.moves["charge-in"].every_step() if isinstance(step, GrantTag)]
    assert [tag.tag for tag in tags if tag.cut_off] == ["Cut off from allies' help"]


def test_each_condition_has_an_unofficial_villain_move_that_has_no_roll_and_cant_win():
    assert [move.about.partition(".")[0] for move in VILLAIN_MOVES] == [
        f"From {condition.name}" for condition in PACTS.conditions.values()
    ]
    assert {(move.unofficial, move.roll) for move in VILLAIN_MOVES} == {(True, "none")}
    assert not [step for move in VILLAIN_MOVES for step in move.every_step() if isinstance(step, Retire)]


@pytest.mark.parametrize(
    ("move", "answer", "danger"),
    [
        ("Why Even Try", "Shut your eyes", "In danger: what they guard is falling"),
        ("All By Yourself", "Face it alone", "Cut off from allies' help"),
        ("Tell Them What You Did", "Own it", "In danger: guard down"),
    ],
)
def test_a_villain_puts_a_danger_to_a_hero(pacts, move, answer, danger):
    pacts.mark("Mira", *PACTS.conditions, "")
    assert [tag.text for tag in pacts.move("Mira", move, "Noor").answer("Noor", answer)["Noor"].tags] == [
        danger
    ]


def test_a_hero_may_pay_a_condition_to_save_both(pacts):
    pacts.mark("Mira", *PACTS.conditions, "").move("Mira", "Choose, Then", "Noor")
    assert pacts.answer("Noor", "Tear yourself in two").answer("Noor", "Hopeless")["Noor"].conditions == (
        "hopeless",
    )


@pytest.mark.parametrize(
    "heading", ['[moves.choose-then]\nname = "Mine"', '[moves.mine]\nname = "Choose, Then"']
)
def test_a_tables_move_takes_the_place_of_an_unofficial_one(heading):
    game = Table(PACTS).write(f'format = 1\n{heading}\nthen = "Ours."').game
    assert len(game.moves) == len(PACTS.moves)
    assert PACTS.moves["choose-then"] not in game.moves.values()
