import pytest

from engine import Refused
from engine.model.actions import Cancel, OfferBribe, Restore, RetireCharacter

A, B, C = "Ange", "Beatrice", "Chise"
CRISES = {"heat": "Exposed And Pursued", "suspicion": "Left In The Cold", "pain": "Bleeding Out"}


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize(
    ("dice", "value", "retired"), [((2, 2), 5, True), ((3, 3), 4, False), ((5, 5), 0, False)]
)
@pytest.mark.parametrize("peril", CRISES)
def test_each_crisis_in_each_band(table, peril, dice, value, retired, helped):
    for other in CRISES:
        table.track(A, other, 5 if other == peril else 3)
    table.hooks(A, B, 2).end_scene().dice.load(*dice)
    table.answer(A, "Helped by Beatrice +2" if helped else "Lies +2").settle_if_waiting()

    assert {key: table[A].tracks.get(key, 0) for key in CRISES} == dict.fromkeys(CRISES, 3) | {peril: value}
    assert (table[A].retired, table.state.open) == (retired, ())
    assert table.hooks_between(A, B) == (1 if helped else 2, 0)


def test_a_crisis_waits_for_the_scene_to_end(table):
    table.track(A, "pain", 4).move(A, "Resort to Violence", dice=(1, 1)).move(
        A, "Resort to Violence", dice=(1, 1)
    )
    assert (table[A].tracks, len(table.state.open)) == ({"pain": 5}, 1)
    with pytest.raises(Refused, match="scene end"):
        table.move(A, "Bleeding Out", stat="lies")
    table.end_scene().move(A, "Bleeding Out", stat="lies", dice=(3, 3))
    assert (table.roll.total, table[A].tracks) == (8, {"pain": 4})


def test_crises_come_in_order_and_a_bust_drops_the_rest(table):
    table.track(A, "pain", 5).track(A, "heat", 5).end_scene()
    with pytest.raises(Refused, match="Pain Crisis first"):
        table.move(A, "Exposed And Pursued", stat="lies")
    table.move(A, "Bleeding Out", stat="lies", dice=(1, 1))
    assert (table[A].retired, table.state.open) == (True, ())
    assert table.gm(Restore(A))[A].tracks == {"pain": 4, "heat": 4}


def test_lowering_the_peril_calls_off_the_crisis_and_its_roll(table):
    table.hooks(A, B, 2).track(A, "heat", 5).end_scene().move(A, "Exposed And Pursued", B, dice=(2, 2))
    table.track(A, "heat", -1)
    assert (table.state.open, table.hooks_between(A, B)) == ((), (2, 0))


def test_cancelling_the_roll_leaves_the_crisis_due(table):
    table.hooks(B, A, 2).track(A, "heat", 5).end_scene().move(
        A, "Exposed And Pursued", stat="lies", dice=(2, 2)
    )
    assert "Lies +2" in table.gm(Cancel(table.item.id)).labels


def test_retiring_drops_what_is_by_or_on_her_and_returns_the_others_hooks(table):
    table.hooks(A, B, 2).hooks(B, A, 3).hooks(C, A, 1).do(C, OfferBribe(A, "run"))
    table.move(A, "Open Up", B, dice=(3, 3)).spend(B, 1).do(A, RetireCharacter())
    assert (table.state.open, table.hooks_between(A, B), table.hooks_between(C, A)) == ((), (1, 3), (1, 0))
    assert table.move(B, "Resort to Violence", dice=(2, 3)).roll.band == "bust"
    with pytest.raises(Refused, match="Ange is retired"):
        table.do(C, OfferBribe(A, "rise"))
    assert table.join("Dot", "2 1 1", player=A).state.played_by(A).name == "Dot"


def test_retiring_ones_own_second_spy_is_no_second_throw(table):
    table.join("Dot", "2 1 1", player=A).hooks(B, A, 3).track(A, "pain", 5).end_scene()
    table.move(A, "Bleeding Out", "Dot", stat="lies", dice=(2, 2))
    with pytest.raises(Refused, match="drop your own move"):
        table.do(A, RetireCharacter(character="Dot"))
