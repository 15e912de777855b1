import pytest

from engine import Refused
from engine.model.actions import Inflict, Learn, Lift, PlainRoll, Recover, Redeem, SetTag, TakeToll
from engine.model.open_items import Debt

M, N = "Mira", "Noor"
ALL = ("hopeless", "inadequate", "uncertain", "spiteful")
MOVES = """
[moves.smash]
name = "Smash"
roll = "leather"
[moves.gloat]
name = "Gloat"
villain = true
then = "{roller} gloats."
[moves.wither]
name = "Wither"
everyone = true
target = "character"
then = [{ condition = "hopeless", who = "target" }]
"""


@pytest.mark.parametrize(
    ("condition", "stat"), list(zip(ALL, ("leather", "acuity", "terror", "empathy"), strict=True))
)
def test_a_condition_takes_two_from_its_own_stat_only(pacts, condition, stat):
    pacts.mark(M, condition)
    for rolled, value in pacts[M].stats.items():
        pacts.dice.load(5, 5)
        assert pacts.do(M, PlainRoll(rolled)).roll.total == 10 + value - 2 * (rolled == stat)


def test_a_pact_move_takes_the_penalty_once(pacts):
    pacts.write(MOVES).do(M, Learn("Smash")).mark(M, "hopeless")
    assert pacts.move(M, "Smash", dice=(5, 5)).roll.total == 10


def test_a_named_condition_that_is_marked_becomes_the_players_pick(pacts):
    pacts.write(MOVES).mark(M, "hopeless", "hopeless")
    assert pacts.labels == ["Inadequate", "Uncertain", "Spiteful"]
    pacts.answer(M, "Uncertain").move(N, "Wither", M)
    assert (type(pacts.item), pacts.labels) == (Debt, ["Inadequate", "Spiteful"])


def test_the_last_condition_is_marked_without_asking(pacts):
    pacts.mark(M, *ALL[:3]).gm(Inflict(M))
    assert (pacts[M].conditions, pacts[M].villain, pacts.state.open) == (ALL, False, ())


@pytest.mark.parametrize("owing", ["gm", "move"])
def test_one_who_owes_a_condition_can_neither_roll_nor_clear(pacts, owing):
    pacts.mark(M, "spiteful")
    pacts.gm(Inflict(M)) if owing == "gm" else pacts.move(M, "Make Miracles Happen", dice=(6, 6))
    pacts.place = "thread"
    for deed in (PlainRoll("leather"), PlainRoll(), Recover("spiteful", N)):
        with pytest.raises(Refused, match="owes a condition"):
            pacts.do(M, deed)
    with pytest.raises(Refused, match="owes a condition"):
        pacts.move(M, "Charge In")


def test_a_fight_costs_one_condition_for_each_toll(pacts):
    pacts.gm(TakeToll(M, ("deathbells", "shadowed", "taken_out", "shadowed")))
    pacts.answer(M, "Spiteful").answer(M, "Hopeless").answer(M, "Uncertain")
    assert (set(pacts[M].conditions), pacts.state.open) == ({"spiteful", "hopeless", "uncertain"}, ())


def test_a_fifth_condition_makes_a_villain_until_redeemed(pacts):
    pacts.write(MOVES).mark(M, *ALL[:3]).gm(TakeToll(M, ("deathbells", "taken_out")))
    assert (pacts[M].conditions, pacts[M].villain) == (ALL, True)
    for refused in (
        lambda: pacts.move(M, "Charge In"),
        lambda: pacts.do(M, Recover("hopeless", N)),
        lambda: pacts.gm(Lift(M, "hopeless")),
        lambda: pacts.move(N, "Gloat"),
    ):
        with pytest.raises(Refused, match="villain"):
            refused()
    pacts.move(M, "Gloat").move(N, "Wither", M).gm(Redeem(M))
    assert (pacts[M].conditions, pacts[M].villain, pacts.state.open) == ((), False, ())


def test_with_four_conditions_only_the_option_that_turns_them_warns(pacts):
    pacts.mark(M, *ALL).move(M, "Make Miracles Happen", dice=(10, 10))
    assert pacts.warnings() == [True, False, False]
    pacts.answer(M, "You endanger someone", "A troublesome reputation")
    assert (pacts.roll.total, pacts.roll.band, pacts[M].villain) == (18, "full", False)


def test_the_move_that_turns_them_is_finished_first(pacts):
    pacts.mark(M, *ALL).move(M, "Charge In", dice=(9, 9)).answer(M, "Take a condition")
    assert not pacts[M].villain
    pacts.answer(M, "People will remember this")
    assert (pacts[M].villain, len(pacts[M].tags)) == (True, 1)


@pytest.mark.parametrize(("label", "left"), [("It worked", ()), ("Not yet", ("hopeless",))])
def test_the_marked_characters_player_says_whether_the_ally_got_through(pacts, label, left):
    pacts.mark(M, "hopeless").do(M, Recover("hopeless", N))
    with pytest.raises(Refused, match="for Mira"):
        pacts.answer(N, label)
    assert (pacts.answer(M, label)[M].conditions, pacts.state.open) == (left, ())


def test_a_recovery_lapses_when_its_condition_is_lifted(pacts):
    assert pacts.mark(M, "hopeless").do(M, Recover("hop", N)).gm(Lift(M)).state.open == ()


def test_a_pactbearer_holds_twelve_pact_moves(pacts):
    pacts.write("".join(f'[moves.m{n}]\nname = "Pact {n}"\n' for n in range(13)))
    for n in range(12):
        pacts.do(M, Learn(f"m{n}"))
    with pytest.raises(Refused, match="holds 12 Pact Moves"):
        pacts.gm(Learn("m12", character=M))


def test_a_full_sheet_of_tags_does_not_strand_a_move(pacts):
    for n in range(30):
        pacts.gm(SetTag(M, f"tag {n}"))
    pacts.move(M, "Charge In", dice=(9, 9)).answer(M, "The enemies get away").answer(
        M, "People will remember this"
    )
    assert (pacts.state.open, len(pacts[M].tags), pacts.events[-1].cut) == ((), 30, 1)


def test_the_warning_counts_conditions_that_are_owed_already(pacts):
    move = pacts.mark(M, *ALL[:2]).move(M, "Charge In", dice=(9, 9)).item
    pacts.gm(Inflict(M)).gm(Inflict(M))
    assert pacts.warnings(move)[0]
