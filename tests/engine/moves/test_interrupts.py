"""A table that interrupts: play goes on, and a holder cuts in."""

import pytest

from engine import Refused, actions
from engine.model.actions import HouseRules
from engine.model.open_items import Crisis
from engine.refusals import Stale, TooLate
from tests.kit.table import GM


@pytest.fixture
def table(table):
    return table.interrupting()


@pytest.fixture
def bust(table):
    """A 6 that Beatrice could lift."""
    return table.hooks("Beatrice", "Ange", 1).move("Ange", "Escape Notice", dice=(2, 2))


def crises(table):
    return [item.track for item in table.state.open if isinstance(item, Crisis)]


def test_a_move_that_asks_nothing_applies_at_once(bust):
    assert (bust["Ange"].tracks, bust.state.open) == ({"heat": 1}, ())


def test_a_spend_takes_the_effects_back_and_plays_the_new_band(bust):
    bust.shift("Beatrice", 1)
    assert (bust["Ange"].tracks, bust["Beatrice"].hooks, bust.item.band) == ({}, {}, "shaky")
    assert (bust.waiting_for, bust.labels) == (["Ange"], ["Slip away", "Be spotted"])


def test_in_another_band_the_answers_are_void(table):
    table.hooks("Chise", "Ange", 1).move("Ange", "Flirt", "Beatrice", dice=(3, 4))
    assert table.answer("Beatrice", "A Hook each way", "An offer").hooks_between("Ange", "Beatrice") == (1, 1)
    table.shift("Chise", 1)
    assert (table.hooks_between("Ange", "Beatrice"), table.item.band) == ((0, 0), "flawless")
    assert table.answer("Beatrice", "Two Hooks each way").hooks_between("Ange", "Beatrice") == (2, 2)


def test_in_the_same_band_the_answers_stand_and_the_effects_return(table):
    table.hooks("Chise", "Ange", 2).move("Ange", "Flirt", "Beatrice", dice=(3, 3))
    table.answer("Beatrice", "A Hook each way").shift("Chise", 1)
    assert (table.hooks_between("Ange", "Beatrice"), table.state.open, table.latest().total) == (
        (1, 1),
        (),
        9,
    )


def test_an_answer_on_its_way_still_counts_if_a_spend_left_its_question_alone(table):
    table.hooks("Chise", "Ange", 2).move("Ange", "Flirt", "Beatrice", dice=(3, 3))
    both = actions.Answer(("0", "1"), item=table.item.id, token=table.item.token)
    table.shift("Chise", 1).do("Beatrice", both)
    assert table.hooks_between("Ange", "Beatrice") == (1, 1)


def test_an_answer_to_the_old_band_is_stale(table):
    table.hooks("Chise", "Ange", 1).move("Ange", "Flirt", "Beatrice", dice=(3, 4))
    both = actions.Answer(("0", "1"), item=table.item.id, token=table.item.token)
    with pytest.raises(Stale):
        table.shift("Chise", 1).do("Beatrice", both)


@pytest.mark.parametrize("others", [0, 1])
def test_a_hook_that_the_move_gave_cannot_be_spent_on_it(table, others):
    if others:
        table.hooks("Chise", "Ange", others)
    table.move("Ange", "Flirt", "Beatrice", dice=(2, 2))
    with pytest.raises(Refused):
        table.shift("Beatrice", 1)
    assert table.hooks_between("Ange", "Beatrice") == (0, 1)


def test_nor_can_one_that_was_gained_afterwards(bust):
    with pytest.raises(Refused, match="before this move's effects"):
        bust.hooks("Chise", "Ange", 1).shift("Chise", 1)


def test_a_hook_that_the_move_took_away_can(table):
    table.hooks("Beatrice", "Ange", 1).move("Ange", "Push Her Away", "Beatrice", dice=(3, 3))
    assert table.answer("Beatrice", "Stay").hooks_between("Ange", "Beatrice") == (0, 0)
    assert table.shift("Beatrice", -1).hooks_between("Ange", "Beatrice") == (0, 1)  # A Bust, now.


def let_time_pass(table):
    table.now += 30


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (let_time_pass, "time to cut in on that move has passed"),
        (lambda table: table.move("Ange", "Escape Notice", dice=(1, 1)), "changed again"),
        (lambda table: table.end_scene(), "scene has ended"),
        (lambda table: table.track("Ange", "heat", 1), "changed again"),
        (
            lambda table: table.do("Ange", actions.RetireCharacter(character="Ange", confirmed=True)),
            "changed",
        ),
    ],
)
def test_a_late_press_spends_nothing_and_says_why(bust, meanwhile, why):
    press = actions.SpendHook(1, item=bust.made, token="0.0")
    meanwhile(bust)
    with pytest.raises(TooLate, match=why):
        bust.do("Beatrice", press)
    assert bust.hooks_between("Ange", "Beatrice") == (0, 1)


def test_play_that_leaves_the_move_alone_leaves_it_open_to_a_spend(bust):
    first = bust.made
    bust.move("Chise", "Escape Notice", dice=(1, 1)).track("Ange", "pain", 1).do("Ange", actions.PlainRoll())
    bust.place, bust.now = "a thread", bust.now + 29
    bust.move("Ange", "Resort to Violence", dice=(6, 6)).shift("Beatrice", 1, on=first)
    assert bust["Ange"].tracks == {"pain": 1}


def test_an_open_move_has_no_time_limit_and_each_spend_starts_the_grace_again(table):
    table.hooks("Beatrice", "Ange", 2).move("Ange", "Escape Notice", dice=(3, 3))
    table.now += 10_000
    table.answer("Ange", "Be spotted")
    for _ in range(2):
        table.now += 29
        table.shift("Beatrice", 1)
    assert table["Ange"].bonuses == ("cover",)


def test_with_no_grace_a_finished_move_is_over(table):
    table.house = HouseRules(0, interrupt=True)
    assert table.hooks("Beatrice", "Ange", 1).move("Ange", "Escape Notice", dice=(2, 2)).latest() is None


def test_hooks_that_could_not_change_the_band_cannot_be_spent(table):
    table.hooks("Beatrice", "Ange", 1).move("Ange", "Escape Notice", dice=(3, 3))
    with pytest.raises(TooLate, match="couldn't change"):
        table.shift("Beatrice", 1)


def test_a_double_click_spends_one_hook(table):
    table.hooks("Beatrice", "Ange", 5).move("Ange", "Escape Notice", dice=(1, 1))
    press = actions.SpendHook(1, item=table.made, token="0.0")
    with pytest.raises(Stale):
        table.do("Beatrice", press).do("Beatrice", press)
    assert table.hooks_between("Ange", "Beatrice") == (0, 4)


def test_a_crisis_that_the_move_triggered_is_taken_back(table):
    table.track("Ange", "heat", 4).hooks("Beatrice", "Ange", 2).move("Ange", "Escape Notice", dice=(1, 2))
    assert crises(table) == crises(table.shift("Beatrice", 1)) == ["heat"]
    assert (crises(table.shift("Beatrice", 1)), table["Ange"].tracks) == ([], {"heat": 4})


def test_a_crisis_roll_waits(table):
    table.track("Ange", "pain", 5).hooks("Beatrice", "Ange", 1).end_scene()
    table.move("Ange", "Bleeding Out", stat="lies", dice=(2, 2))
    assert (table.item.provisional, table["Ange"].retired) == (True, False)
    assert table.stand("Beatrice")["Ange"].retired


@pytest.mark.parametrize(
    "ending",
    [
        'bust = [{ retire = "roller" }]',
        'changes = [{ move = "leap", band = "bust", then = [{ retire = "roller" }] }]',
        'shaky = [{ ask = "roller", options = [{ label = "Left" }, { label = "Right" }] }]\n'
        'changes = [{ move = "leap", options = [{ label = "Down", then = [{ retire = "roller" }] }] }]',
    ],
)
def test_so_does_any_move_that_could_end_a_story(table, ending):
    table.write(f'[moves.leap]\nname = "Leap"\nroll = "lies"\nflawless = "Over."\neveryone = true\n{ending}')
    assert table.hooks("Beatrice", "Ange", 1).move("Ange", "Leap", dice=(2, 2)).item.provisional


def test_a_bonus_is_claimed_by_its_owner_after_the_dice(table):
    table.gm(actions.SetBonus("Ange", "cover")).move("Ange", "Resort to Violence", dice=(2, 3))
    assert (table["Ange"].tracks, table["Ange"].bonuses) == ({"pain": 1}, ("cover",))
    with pytest.raises(Refused, match="for Ange to claim"):
        table.claim("Beatrice", "Cover")
    table.claim("Ange", "Cover")
    assert (table["Ange"].tracks, table["Ange"].bonuses, table.item.band) == ({}, (), "shaky")


@pytest.mark.parametrize(
    ("bonus", "dice", "left"), [("cover", (2, 3), 0), ("none", (2, 3), 1), ("", (1, 1), 1)]
)
def test_it_is_not_offered_if_the_command_spoke_of_it_or_it_could_not_help(table, bonus, dice, left):
    table.gm(actions.SetBonus("Ange", "cover")).move("Ange", "Resort to Violence", dice=dice, bonus=bonus)
    assert (table.offered, len(table["Ange"].bonuses)) == ({}, left)


@pytest.mark.parametrize("answered", [False, True])
def test_not_this_returns_all_that_was_paid_and_takes_back_all_that_was_done(table, answered):
    table.hooks("Ange", "Beatrice", 2).hooks("Chise", "Ange", 1).gm(actions.SetBonus("Ange", "cover"))
    before = table.state.characters
    table.move("Ange", "Open Up", "Beatrice", dice=(3, 3)).claim("Ange", "Cover").shift("Chise", 1)
    if answered:
        table.answer("Beatrice", "Accept")
    table.cut_in("Beatrice", actions.WaveOff)
    assert (table.state.characters, table.latest()) == (before, None)


def test_a_late_not_this_points_to_the_x_card(table):
    let_time_pass(table.move("Ange", "Flirt", "Beatrice", dice=(1, 1)))
    with pytest.raises(TooLate, match="/x-card"):
        table.cut_in("Beatrice", actions.WaveOff)


def test_a_gm_who_spends_for_a_player_is_asked_first(bust):
    with pytest.raises(Refused, match="a player's"):
        bust.shift(GM, 1)
    assert bust.shift(GM, 1, confirmed=True).item.spends[0].by_gm
