"""Every move × band × option of In Love And War, against the whole of three sheets."""

import pytest

from engine import Refused
from engine.model.actions import Answer, StartMove
from engine.model.prompts import Needs
from tests.kit.table import GM

A, B, C = "Ange", "Beatrice", "Chise"
TOTALS = {"bust": (5, 6), "shaky": (7, 9), "flawless": (10, 12)}
# Ange holds 3 Hooks in Beatrice, and Beatrice 3 in Ange.
BEFORE = {"ab": 3, "ba": 3, "xp": (0, 0, 0), "perils": {}, "bonuses": ()}
MODIFIERS = {"Escape Notice": 2, "Flirt": 2, "Rescue Her": 3, "Open Up": 3}
PERILS = ("Heat", "Suspicion", "Pain")

CASES = [
    ("Escape Notice", "bust", [], {"perils": {"heat": 1}}),
    ("Escape Notice", "shaky", [(A, "Slip away")], {"perils": {"heat": 1}}),
    ("Escape Notice", "shaky", [(A, "Be spotted")], {}),
    ("Escape Notice", "flawless", [], {"bonuses": ("cover",)}),
    ("Assess the Situation", "bust", [(A, "No answer")], {}),
    *[
        ("Assess the Situation", "bust", [(A, "A true answer"), (A, p)], {"perils": {p.lower(): 1}})
        for p in PERILS
    ],
    ("Assess the Situation", "shaky", [], {"bonuses": ("answer",)}),
    ("Assess the Situation", "flawless", [(A,)], {"bonuses": ("answer",), "xp": (1, 0, 0)}),
    ("Assess the Situation", "flawless", [(A, C)], {"bonuses": ("answer",), "xp": (1, 0, 1)}),
    ("Assess the Situation", "flawless", [(A, B, C)], {"bonuses": ("answer",), "xp": (1, 1, 1)}),
    ("Resort to Violence", "bust", [], {"perils": {"pain": 1}}),
    ("Resort to Violence", "shaky", [(A, "Fall back")], {}),
    ("Resort to Violence", "shaky", [(A, "Win it")], {"perils": {"pain": 1}}),
    ("Resort to Violence", "flawless", [], {}),
    *[("Rescue Her", "bust", [(A, p)], {"ab": 2, "perils": {p.lower(): 1}}) for p in PERILS],
    ("Rescue Her", "shaky", [], {"ab": 2}),
    ("Rescue Her", "flawless", [], {"ab": 3, "ba": 4}),
    ("Flirt", "bust", [], {"ba": 4}),
    ("Flirt", "shaky", [(B, "A Hook each way")], {"ab": 4, "ba": 4}),
    ("Flirt", "shaky", [(B, "An offer")], {}),
    ("Flirt", "shaky", [(B, "A Hook each way", "An offer")], {"ab": 4, "ba": 4}),
    ("Flirt", "flawless", [(B, "Two Hooks each way")], {"ab": 5, "ba": 5}),
    ("Flirt", "flawless", [(B, "An offer")], {}),
    ("Flirt", "flawless", [(B, "Two Hooks each way", "An offer")], {"ab": 5, "ba": 5}),
    ("Read Her", "bust", [], {"ba": 4}),
    ("Read Her", "shaky", [(B, "Honestly")], {"ba": 4}),
    ("Read Her", "shaky", [(B, "Evade")], {"ab": 4}),
    ("Read Her", "flawless", [(B, "Honestly"), (A, "Happy")], {"ba": 4, "xp": (1, 1, 0)}),
    ("Read Her", "flawless", [(B, "Honestly"), (A, "Not happy")], {"ba": 4, "xp": (1, 0, 0)}),
    ("Read Her", "flawless", [(B, "Evade"), (A, "Happy")], {"ab": 4, "xp": (1, 1, 0)}),
    ("Read Her", "flawless", [(B, "Evade"), (A, "Not happy")], {"ab": 4, "xp": (1, 0, 0)}),
    ("Push Her Away", "bust", [], {"ba": 4}),
    ("Push Her Away", "shaky", [(B, "Stay")], {"ab": 2, "ba": 2}),
    ("Push Her Away", "shaky", [(B, "Leave")], {"ab": 1, "ba": 1}),
    ("Push Her Away", "flawless", [(B, "Stay")], {"ab": 4, "ba": 2}),
    ("Push Her Away", "flawless", [(B, "Leave")], {"ba": 1}),
    ("Open Up", "bust", [], {"ab": 1}),
    ("Open Up", "shaky", [(B, "Accept")], {"ab": 3, "ba": 4}),
    ("Open Up", "shaky", [(B, "Don't accept")], {"ab": 2, "ba": 4}),
    ("Open Up", "flawless", [(B, "Accept")], {"ab": 3, "ba": 4, "xp": (1, 1, 0)}),
    ("Open Up", "flawless", [(B, "Don't accept")], {"ab": 2, "ba": 4, "xp": (0, 1, 0)}),
]


@pytest.mark.parametrize("edge", [0, 1])
@pytest.mark.parametrize(("move", "band", "answers", "changes"), CASES)
def test_outcome(table, move, band, answers, changes, edge):
    thrown = TOTALS[band][edge] - MODIFIERS.get(move, 1)
    table.hooks(A, B, 3).hooks(B, A, 3)
    table.move(A, move, B, dice=(thrown // 2, thrown - thrown // 2)).settle_if_waiting()
    for person, *labels in answers:
        assert table.waiting_for == [person]
        with pytest.raises(Refused, match=f"for {person} to answer"):
            table.answer(C, *labels)
        table.answer(person, *labels)

    assert table.state.open == ()
    assert table.roll.band == band
    ab, ba = table.hooks_between(A, B)
    xp = tuple(table[name].experience for name in (A, B, C))
    after = {"ab": ab, "ba": ba, "xp": xp, "perils": table[A].tracks, "bonuses": table[A].bonuses}
    assert after == BEFORE | changes
    assert table[B].tracks == table[C].tracks == table[C].hooks == {}


def test_flirt_worked_case(table):
    table.move(A, "Flirt", B, dice=(3, 3)).answer(B, "A Hook each way", "An offer")
    assert (table.roll.total, table.roll.band, table.hooks_between(A, B)) == (8, "shaky", (1, 1))


def test_hooks_are_counted_before_one_is_paid(table):
    table.hooks(A, B, 2).move(A, "Open Up", B, dice=(1, 2))
    assert (table.roll.total, table.roll.band, table.hooks_between(A, B)) == (5, "bust", (0, 0))


def test_a_loss_stops_at_zero(table):
    table.hooks(A, B, 1).hooks(B, A, 3).move(A, "Push Her Away", B, dice=(4, 3)).stand(A, B)
    assert table.answer(B, "Leave").hooks_between(A, B) == (0, 1)


def test_with_no_hooks_she_rolls_zero_and_pays_nothing(table):
    table.move(A, "Rescue Her", B, dice=(4, 3))
    assert (table.roll.total, table.hooks_between(A, B)) == (7, (0, 0))


def test_effects_wait_for_the_last_answer_and_apply_to_the_values_then(table):
    table.move(A, "Read Her", B, dice=(5, 5)).answer(B, "Honestly")
    assert (table[A].experience, table.hooks_between(A, B)) == (0, (0, 0))
    table.hooks(B, A, 4).answer(A, "Happy")
    assert (table[A].experience, table.hooks_between(A, B)) == (1, (0, 5))


def test_only_perils_below_five_can_be_picked(table):
    table.track(A, "heat", 5).move(A, "Rescue Her", B, dice=(1, 1))
    assert table.labels == ["Suspicion", "Pain"]
    table.track(A, "pain", 5)
    assert table[A].tracks == {"heat": 5, "pain": 5, "suspicion": 1}
    table.track(A, "suspicion", 4).move(A, "Rescue Her", B, dice=(1, 1))
    assert [item.track for item in table.state.open] == ["heat", "pain", "suspicion"]


def test_a_gm_answers_for_a_target_with_no_sheet(table):
    table.move(A, "Read Her", '"the guard"', dice=(5, 5))
    assert table.waiting_for == [GM]
    with pytest.raises(Refused, match="for a GM"):
        table.answer(A, "Evade")
    table.answer(GM, "Evade").answer(A, "Happy")
    assert (table[A].hooks, [c.experience for c in table.state.characters]) == ({}, [1, 0, 0])


def test_a_gm_confirms_before_answering_for_a_player(table):
    table.move(A, "Flirt", B, dice=(3, 3))
    with pytest.raises(Needs) as asked:
        table.answer(GM, "An offer")
    table.gm(asked.value.completions[0].deed)
    assert table.roll.story[1].by_gm


@pytest.mark.parametrize("picks", [(), ("0", "0"), ("7",)])
def test_illegal_picks_are_refused(table, picks):
    with pytest.raises(Refused):
        table.move(A, "Flirt", B, dice=(3, 3)).press(B, Answer, picks)


def test_her_own_open_choice_holds_her_up_but_only_in_that_place(table):
    table.move(A, "Escape Notice", dice=(3, 3))
    with pytest.raises(Refused, match="choice to make"):
        table.move(A, "Flirt", B)
    table.place = "thread"
    table.move(A, "Flirt", B, dice=(3, 3)).move(A, "Read Her", B, dice=(4, 4))
    assert len(table.state.open) == 3


def test_bonuses_are_asked_about_stack_and_are_spent(table):
    for _ in range(2):
        table.move(A, "Escape Notice", dice=(6, 6), bonus="none")
    table.move(A, "Assess the Situation", dice=(4, 4), bonus="none")
    with pytest.raises(Needs) as asked:
        table.move(A, "Resort to Violence")
    labels = [way.label for way in asked.value.completions]
    assert labels == ["Cover +1", "Answer +1", "Cover and Answer +2", "No bonus"]
    table.dice.load(4, 3)
    table.do(A, asked.value.completions[2].deed)
    assert (table.roll.total, table[A].bonuses) == (10, ())


@pytest.mark.parametrize(
    ("deed", "reason"),
    [
        (StartMove("Flirt", A), "takes two"),
        (StartMove("Escape Notice", stat="clues"), "always rolls Lies"),
        (StartMove("Escape Notice", modifier=4), "from −3 to \\+3"),
        (StartMove("Escape Notice", dice="4 5"), "Real dice are off"),
        (StartMove("Escape Notice", dice="7 1"), "rolls 2d6"),
        (StartMove("Escape Notice", dice="1 2 3 4"), "rolls 2d6"),
        (StartMove("Escape Notice", bonus="cover"), "holds no bonus"),
        (StartMove("Escape Notice", character=B), "isn't your spy"),
        (StartMove("Escape Notice", note="x" * 301), "most is 300"),
    ],
)
def test_bad_options_are_refused(table, deed, reason):
    with pytest.raises(Refused, match=reason):
        table.do(A, deed)
