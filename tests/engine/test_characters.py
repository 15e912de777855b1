import pytest

from engine import Refused, actions
from engine.model.prompts import Needs
from engine.reducer import RULES
from engine.refusals import NotInThisGame

A, B = "Ange", "Beatrice"


@pytest.mark.parametrize(
    "typed",
    ["2 0 -1", "+2/+0/−1", "lies 2, clues 0, weapons -1", "W -1 L 2 C 0", "2 lies, 0 clues, -1 weapons"],
)
def test_stats_are_read_as_people_type_them(table, typed):
    assert table.join("Dot", typed)["Dot"].stats == {"lies": 2, "clues": 0, "weapons": -1}


@pytest.mark.parametrize(
    "typed", ["2 1", "2 1 1 1", "4 0 0", "-2 0 0", "lies 2 lies 1 clues 1", "a b c", "1.5 1 1"]
)
def test_bad_stats_are_refused(table, typed):
    with pytest.raises(Refused):
        table.join("Dot", typed)


@pytest.mark.parametrize(("game", "spreads"), [("table", 12), ("pacts", 24)])
def test_left_out_stats_are_asked_for(request, game, spreads):
    with pytest.raises(Needs) as asked:
        request.getfixturevalue(game).join_as("Dot", "Stranger", stats="")
    assert len({way.label for way in asked.value.completions}) == spreads


@pytest.mark.parametrize("name", ["ANGE", "\uff21nge", "An\u200bge", " ", "\u200b\u3164", "x" * 41])
def test_a_name_must_be_new_visible_and_short(table, name):
    with pytest.raises(Refused):
        table.join(name, "2 1 1")


@pytest.mark.parametrize(("typed", "meant"), [("dan", "Dan"), ("DANI", "Daniel"), ("zoe", "Zoë"), ("b", B)])
def test_names_are_forgiving(table, typed, meant):
    table.join("Dan", "2 1 1").join("Daniel", "2 1 1").join("Zoë", "2 1 1")
    assert table.move(A, "fli", typed, dice=(3, 3)).waiting_for == [meant]


@pytest.mark.parametrize(("typed", "near"), [("da", ["Dan", "Daniel"]), ("Beatirce", [B])])
def test_an_unclear_target_gets_the_nearest_and_someone_else(table, typed, near):
    with pytest.raises(Needs) as asked:
        table.join("Dan", "2 1 1").join("Daniel", "2 1 1").move(A, "Flirt", typed)
    assert [way.label for way in asked.value.completions] == [*near, "Someone else"]


def test_a_rename_keeps_hooks_and_open_moves(table):
    table.hooks(A, B, 1).move(A, "Flirt", B, dice=(6, 6)).do(B, actions.EditCharacter("Bea"))
    assert table.answer(B, "Two Hooks each way").hooks_between(A, "Bea") == (3, 2)


def test_switching_changes_who_acts(table):
    table.join("Dot", "2 1 1", player=A).do(A, actions.SwitchCharacter(character="ange"))
    assert table.state.played_by(A).name == A


@pytest.mark.parametrize("kind", [kind for kind in RULES if issubclass(kind, actions.GmDeed)])
def test_a_player_can_do_no_gm_deed(table, kind):
    required = len(kind.__struct_fields__) - len(kind.__struct_defaults__)
    with pytest.raises(Refused, match="Only this campaign's GMs"):
        table.do(A, kind(*[A] * required))


def test_each_game_refuses_the_others_parts(table, pacts):
    for deed in (actions.AdjustExperience("Mira", 1), actions.OfferBribe("Noor", "x")):
        with pytest.raises(NotInThisGame):
            pacts.gm(deed)
    for deed in (actions.Inflict(A), actions.TakeToll(A), actions.Redeem(A), actions.Recover("x", B)):
        with pytest.raises(NotInThisGame):
            table.gm(deed)


def test_hyphens_between_stats_are_not_minus_signs(table):
    assert list(table.join("Dot", "2-1-1")["Dot"].stats.values()) == [2, 1, 1]


def test_being_named_after_anothers_id_takes_nothing_of_theirs(table):
    key = table[B].id
    table.do(A, actions.EditCharacter(key.upper())).track(key, "heat", 1)
    assert table[B].tracks == {"heat": 1}
