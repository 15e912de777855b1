import pytest

from engine import Refused
from engine.model.actions import EndMission, Forget, Learn, SetStat, StartMission, TakeAdvance
from engine.model.prompts import Needs, NeedsPicks

A, B, C = "Ange", "Beatrice", "Chise"
SIX_MOVES = "".join(f'[moves.m{n}]\nname = "Trick {n}"\nthen = "It works."\n' for n in range(6))


def test_five_experience_buy_one_advance_and_the_rest_is_kept(table):
    table.experience(A, 7).do(A, TakeAdvance("asset", "lies"))
    with pytest.raises(Refused, match="costs 5 Experience, and Ange has 2"):
        table.do(A, TakeAdvance("asset", "clues"))
    assert (table[A].stats["lies"], table[A].experience) == (3, 2)


def test_an_asset_rises_three_times_in_all_and_never_above_three(table):
    table.experience(A, 25).do(A, TakeAdvance("asset", "lies"))
    with pytest.raises(Refused, match="above \\+3"):
        table.do(A, TakeAdvance("asset", "lies"))
    table.do(A, TakeAdvance("asset", "clues")).do(A, TakeAdvance("asset", "clues"))
    with pytest.raises(Refused, match="3 times"):
        table.do(A, TakeAdvance("asset", "weapons"))
    assert table[A].experience == 10


@pytest.mark.parametrize(("heat", "after"), [(0, None), (1, 0), (4, 3), (5, None)])
def test_relief_lowers_any_spys_peril_unless_it_is_at_zero_or_five(table, heat, after):
    table.experience(A, 5)
    if heat:
        table.track(B, "heat", heat)
    deed = TakeAdvance("relief", "heat", table[B].id)
    if after is None:
        with pytest.raises(Refused, match=f"Heat is at {heat}"):
            table.do(A, deed)
    else:
        assert table.do(A, deed)[B].tracks.get("heat", 0) == after


def test_the_menu_holds_only_what_she_can_take(table):
    table.game = table.game.official()
    table.experience(A, 5).gm(SetStat(A, "lies", 3)).track(B, "pain", 2).track(C, "heat", 5)
    with pytest.raises(Needs) as asked:
        table.do(A, TakeAdvance())
    labels = [way.label for way in asked.value.completions]
    assert labels == ["Clues +1", "Weapons +1", "Write a new Special Move", "Pain −1 for Beatrice"]


def test_a_long_menu_folds_its_longest_advance_into_one_line(table):
    table.game = table.game.official()
    table.write(SIX_MOVES).experience(A, 5)
    for name in (A, B, C):
        table.track(name, "heat", 1).track(name, "pain", 2).track(name, "suspicion", 3)
    with pytest.raises(Needs) as asked:
        table.do(A, TakeAdvance())
    *others, relief = asked.value.completions
    assert (len(others), relief.detail) == (3 + 1 + 6, "9 to choose from")
    with pytest.raises(Needs) as asked:
        table.do(A, relief.deed)
    ways = {way.label: way.deed for way in asked.value.completions}
    assert (len(ways), table[A].experience) == (9, 5)
    table.do(A, ways["Pain −1 for Chise"])
    assert (table[C].tracks["pain"], table[A].experience) == (1, 0)


def test_two_starting_moves_then_three_by_advance_then_only_from_the_gm(table):
    table.write(SIX_MOVES).experience(A, 20).do(A, Learn("m0")).do(A, Learn("m1"))
    with pytest.raises(Refused, match="2 starting moves"):
        table.do(A, Learn("m2"))
    for key in ("m2", "m3", "m4"):
        table.do(A, TakeAdvance("special-move", key))
    with pytest.raises(Refused, match="3 times"):
        table.do(A, TakeAdvance("special-move", "m5"))
    assert len(table.gm(Learn("m5", character=A))[A].moves) == 6
    with pytest.raises(Refused, match="hasn't learned Trick 5"):
        table.gm(Forget(A, "m5")).move(A, "Trick 5")


def test_a_mission_awards_those_who_took_part_and_ends_both_bonuses(table):
    table.gm(StartMission("The Opera")).move(A, "Assess the Situation", dice=(4, 4))
    table.move(A, "Escape Notice", dice=(6, 6), bonus="none").end_scene()
    assert table[A].bonuses == ("answer",)
    with pytest.raises(Refused, match="1, 2 or 3"):
        table.gm(EndMission(4))
    with pytest.raises(NeedsPicks) as asked:
        table.gm(EndMission(2))
    assert len(asked.value.ticked) == 3
    table.gm(EndMission(2, (table[A].id, table[C].id)))
    assert [c.experience for c in table.state.characters] == [2, 0, 2]
    assert (table[A].bonuses, table.state.mission, table.state.scene) == ((), "", 3)
