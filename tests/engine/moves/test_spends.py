import pytest

from engine import Refused
from engine.model.actions import Answer, Cancel, CreateNpc, OfferBribe, SpendHook, WaveOff, Withdraw
from engine.model.prompts import Needs
from engine.refusals import Stale
from tests.kit.table import GM

A, B, C = "Ange", "Beatrice", "Chise"


def test_spending_the_last_hook_settles_at_once(table):
    table.hooks(B, A, 1).move(A, "Escape Notice", dice=(2, 3))
    assert (table.waiting_for, table[A].tracks) == ([B], {})
    table.spend(B, -1)
    assert (table.roll.total, table[A].tracks, table.hooks_between(A, B)) == (6, {"heat": 1}, (0, 0))


def test_a_roll_that_no_hook_can_change_does_not_wait(table):
    table.hooks(B, A, 1).move(A, "Escape Notice", dice=(6, 4))
    assert (table.state.open, table.roll.band) == ((), "flawless")


@pytest.mark.parametrize(("held", "waits"), [(1, 18), (2, 30)])
def test_one_hook_holds_up_half_of_all_rolls_and_two_four_in_five(table, held, waits):
    start, waited = table.hooks(B, A, held).state, 0
    for dice in [(a, b) for a in range(1, 7) for b in range(1, 7)]:
        table.state = start
        waited += table.move(A, "Resort to Violence", dice=dice).roll.provisional
    assert waited == waits


def test_a_third_spy_is_asked_which_hook_she_spends(table):
    table.hooks(C, A, 1).hooks(C, B, 1).move(A, "Flirt", B, dice=(3, 3))
    with pytest.raises(Needs) as asked:
        table.spend(C, 1)
    table.do(C, asked.value.completions[1].deed)
    assert (table.hooks_between(C, A), table.hooks_between(C, B), table.item.total) == ((1, 0), (0, 0), 9)


def test_hooks_in_a_bystander_can_not_be_spent(table):
    table.hooks(B, A, 1).hooks(C, B, 5).move(A, "Escape Notice", dice=(2, 3))
    with pytest.raises(Refused, match="hold no Hook in Ange"):
        table.spend(C, 1)


def test_a_spend_reopens_the_question_and_ends_the_old_controls(table):
    table.hooks(B, A, 3).hooks(C, A, 3).move(A, "Escape Notice", dice=(3, 3)).stand(B)
    old = table.item
    assert table.waiting_for == [C]
    assert table.spend(C, 1).waiting_for == [B, C]
    with pytest.raises(Stale):
        table.do(C, SpendHook(1, item=old.id, token=old.token))


def test_one_press_speaks_for_all_of_a_persons_spies(table):
    table.join("Dot", "2 1 1", player=B).hooks(B, A, 2).hooks("Dot", A, 2)
    assert table.move(A, "Escape Notice", dice=(3, 3)).stand(B).item.band == "shaky"


def test_standing_aside_lasts_the_scene_except_for_moves_aimed_at_her_and_crises(table):
    table.hooks(B, A, 2).move(A, "Resort to Violence", dice=(5, 4)).stand(B, all_scene=True)
    assert table.move(A, "Resort to Violence", dice=(5, 4)).state.open == ()
    assert table.move(A, "Resort to Violence", B, dice=(5, 4)).waiting_for == [B]
    table.settle().track(A, "heat", 5).end_scene()
    assert table.move(A, "Resort to Violence", dice=(5, 4)).waiting_for == [B]
    table.stand(B, all_scene=True)
    assert table.move(A, "Exposed And Pursued", stat="lies", dice=(3, 3)).waiting_for == [B]


def test_the_roller_settles_only_after_the_grace_time_since_the_last_spend(table):
    table.hooks(B, A, 3).move(A, "Escape Notice", dice=(3, 3))
    table.now += 29
    table.spend(B, 1)
    table.now += 29
    with pytest.raises(Refused, match="1 second left"):
        table.settle(A)
    table.now += 1
    with pytest.raises(Refused, match="Only the roller or a GM"):
        table.settle(C)
    assert table.settle(A).item.band == "shaky"


def test_the_roller_never_settles_a_crisis(table):
    table.hooks(B, A, 3).track(A, "pain", 5).end_scene().move(A, "Bleeding Out", stat="lies", dice=(3, 3))
    table.now += 10**6
    with pytest.raises(Refused, match="Crisis waits"):
        table.settle(A)


def test_a_roll_settles_when_its_last_hook_goes_elsewhere(table):
    table.hooks(B, A, 1).move(A, "Resort to Violence", dice=(2, 3)).do(B, OfferBribe(A, "a favour"))
    assert table[A].tracks == {"pain": 1}


def test_a_gm_spends_for_an_npc_without_confirming(table):
    table.gm(CreateNpc("Duke")).hooks("Duke", A, 1).move(A, "Escape Notice", dice=(2, 3)).spend(GM, -1)
    assert table[A].tracks == {"heat": 1}


@pytest.mark.parametrize("how", ["cancel", "wave off"])
def test_dropping_a_move_returns_the_hooks_paid_and_spent(table, how):
    before = table.hooks(A, B, 2).hooks(C, A, 2).state.characters
    table.move(A, "Open Up", B, dice=(3, 3)).spend(C, 1).settle()
    table.gm(Cancel(table.item.id)) if how == "cancel" else table.press(B, WaveOff)
    assert (table.state.characters, table.state.open) == (before, ())


def test_only_the_target_of_an_intimate_move_waves_it_off(table):
    table.join("Dot", "2 1 1", player=A).move(A, "Flirt", B, dice=(3, 3))
    with pytest.raises(Refused, match="for Beatrice"):
        table.press(A, WaveOff)
    with pytest.raises(Refused, match="second throw"):
        table.move(A, "Flirt", "Dot", dice=(3, 3)).press(A, WaveOff)
    with pytest.raises(Refused, match="can't be waved off"):
        table.move(A, "Rescue Her", B, dice=(1, 1)).press(B, WaveOff)


def test_a_bribe_done_gives_each_one_experience(table):
    table.hooks(A, B, 1).do(A, OfferBribe(B, "lie for me")).answer(B, "Accept")
    with pytest.raises(Refused, match="for Ange"):
        table.answer(B, "Done")
    table.answer(A, "Done")
    assert (table[A].experience, table[B].experience, table.hooks_between(A, B)) == (1, 1, (0, 0))


@pytest.mark.parametrize(("person", "kind", "values"), [(B, Answer, [("refuse",)]), (A, Withdraw, [])])
def test_the_hook_of_a_refused_or_withdrawn_bribe_is_gone(table, person, kind, values):
    table.hooks(A, B, 1).do(A, OfferBribe(B, "lie for me")).press(person, kind, *values)
    assert (table.state.open, table[B].experience, table.hooks_between(A, B)) == ((), 0, (0, 0))


def test_only_a_gm_confirms_a_bribe_between_one_players_spies(table):
    table.join("Dot", "2 1 1", player=A).hooks(A, "Dot", 1)
    table.do(A, OfferBribe("Dot", "tea", character=A)).answer(A, "Accept")
    with pytest.raises(Refused, match="a GM must confirm"):
        table.answer(A, "Done")
    assert table.answer(GM, "Done")["Dot"].experience == 1


def test_a_bribe_needs_a_hook(table):
    with pytest.raises(Refused, match="holds none in Beatrice"):
        table.do(A, OfferBribe(B, "tea"))
