"""Moves that come into play when something happens to their owner."""

import pytest

from engine import actions, undo
from tests.kit.table import GM

TALLY = '[tracks.tally]\nname = "Tally"\ntop = 20\n'
COUNT = 'then = [{ track = "tally", by = 1 }]'


def reacting(table, reactions, *who):
    table.write(f'{TALLY}[moves.reflex]\nname = "Reflex"\nreacts = [{reactions}]').interrupting()
    for name in who:
        table.learn(name, "reflex")
    return table


def tally(table, name):
    return table[name].tracks.get("tally", 0)


def play_a_mission(table):
    table.gm(actions.StartMission("Ball"))
    table.move("Beatrice", "Flirt", "Ange", dice=(1, 1))  # Ange gains a Hook,
    table.move("Ange", "Open Up", "Beatrice", dice=(4, 4)).answer(
        "Beatrice", "Don't accept"
    )  # pays it, gives one.
    table.track("Ange", "heat", 1).track("Ange", "heat", 4).track("Ange", "heat", -5).track("Ange", "pain", 1)
    table.track("Chise", "heat", 5).end_scene().gm(actions.EndMission(1, (table["Ange"].id,)))


@pytest.mark.parametrize(
    ("trigger", "times"),
    [
        ('"hook-gained"', 1),
        ('"hook-given"', 1),
        ('"hook-spent"', 1),
        ('"track-raised"', 3),
        ('"track-raised", track = "heat"', 2),
        ('"track-raised", if = { track = "heat", least = 5 }', 1),
        ('"track-raised", once = "scene"', 1),
        ('"track-lowered"', 1),
        ('"track-filled"', 1),
        ('"track-emptied"', 1),
        ('"experience-gained"', 1),
        ('"scene-end"', 2),
        ('"mission-start"', 1),
        ('"mission-end"', 1),
    ],
)
def test_each_trigger_fires_for_its_owner_once_each_time(table, trigger, times):
    play_a_mission(reacting(table, f"{{ on = {trigger}, {COUNT} }}", "Ange"))
    assert (tally(table, "Ange"), tally(table, "Beatrice")) == (times, 0)


@pytest.mark.parametrize(
    ("trigger", "times"),
    [
        ('"condition-marked"', 2),
        ('"condition-marked", condition = "spiteful"', 1),
        ('"condition-cleared"', 1),
    ],
)
def test_conditions_trigger_however_they_come_and_go(pacts, trigger, times):
    reacting(pacts, f"{{ on = {trigger}, {COUNT} }}", "Mira").mark("Mira", "hopeless")
    pacts.gm(actions.Inflict("Mira")).answer("Mira", "Spiteful")
    pacts.do("Mira", actions.Recover("hopeless", "Noor")).answer("Mira", "It worked")
    assert tally(pacts, "Mira") == times


def test_the_target_is_whoever_is_at_the_hooks_other_end(table):
    reacting(table, '{ on = "hook-gained", then = [{ experience = 1, who = "target" }] }', "Ange")
    assert table.hooks("Ange", "Chise", 1)["Chise"].experience == 1


def test_two_that_feed_each_other_stop_after_one_round(table):
    reacting(table, '{ on = "hook-given", then = [{ hooks = 1 }] }', "Ange", "Beatrice")
    assert table.hooks("Ange", "Beatrice", 1).hooks_between("Ange", "Beatrice") == (1, 1)


def test_nor_does_one_loop_through_its_own_question(table):
    options = '[{ label = "More", then = [{ experience = 1 }] }, { label = "Enough" }]'
    reacting(
        table, f'{{ on = "experience-gained", then = [{{ ask = "roller", options = {options} }}] }}', "Ange"
    )
    table.experience("Ange", 1).answer("Ange", "More")
    assert (table["Ange"].experience, table.state.open) == (2, ())


def test_nor_through_a_condition_that_it_lays_on_someone_else(pacts):
    passes_it_on = (
        '{ on = "condition-marked", then = [{ clear = "all" }, { condition = "any", who = "others" }] }'
    )
    reacting(pacts, passes_it_on, "Mira", "Noor").mark("Mira", "hopeless").answer("Noor", "Spiteful")
    assert (pacts["Mira"].conditions, pacts["Noor"].conditions, pacts.state.open) == ((), ("spiteful",), ())


@pytest.mark.parametrize("kind", [actions.SpendHook, actions.WaveOff])
def test_taking_a_move_back_takes_back_what_it_set_off_and_sets_off_nothing(table, kind):
    triggers = ("hook-given", "track-lowered", "hook-spent")
    reacting(
        table.hooks("Chise", "Ange", 1), ",".join(f'{{ on = "{on}", {COUNT} }}' for on in triggers), "Ange"
    )
    assert tally(table.move("Ange", "Flirt", "Beatrice", dice=(2, 2)), "Ange") == 1
    if kind is actions.SpendHook:
        table.shift("Chise", 1)
    else:
        table.cut_in("Beatrice", kind)
    assert tally(table, "Ange") == 0


def test_a_question_that_it_raised_goes_with_the_move_until_it_is_answered(table):
    asks = 'then = [{ ask = "roller", among = "tracks", then = [{ track = "chosen", by = 1 }] }]'
    reacting(table.hooks("Chise", "Ange", 1), f'{{ on = "track-raised", {asks} }}', "Ange")
    before = table.move("Ange", "Escape Notice", dice=(2, 2)).state
    assert [item.name for item in table.shift("Chise", 1).state.open] == ["Escape Notice"]
    table.state = before
    assert table.answer("Ange", "Pain").latest() is None


def test_undo_takes_back_an_action_with_its_reactions(table):
    before = reacting(table, f'{{ on = "track-raised", {COUNT} }}', "Ange").state
    table.track("Ange", "heat", 1)
    action = table.action(GM, actions.Deed())
    assert undo.undo(table.game, table.state, before, table.events, action, table.dice)[0] == before
