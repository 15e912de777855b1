"""Night Kitchen and The Understudies: whole games, played from their files alone."""

import pytest

from engine import Refused, actions
from tests.kit.games.third_games import KITCHEN, UNDERSTUDIES, claim, offered
from tests.kit.table import Table

A, J = "Ada", "Joss"


def seated(game, stats):
    table = Table(game).join(A, stats).join(J, stats)
    table.house = actions.HouseRules(interrupt=True)
    return table


@pytest.fixture
def kitchen():
    return seated(KITCHEN, "2 1 -1")


@pytest.fixture
def stage():
    return seated(UNDERSTUDIES, "Hero 2, Lover 1, Fool 0, Ghost 0, Hard Luck -1")


def test_a_miss_gives_experience_and_a_fourth_band_fills_the_pool(kitchen):
    assert kitchen.move(A, "Cook a Memory", dice=(1, 1))[A].experience == 1
    assert kitchen.move(A, "Cook a Memory", dice=(6, 6)).roll.band == "sublime"
    assert (kitchen[A].tracks, kitchen.state.shared) == ({"warmth": 3}, {"stars": 2})


def test_a_track_that_counts_down_brings_its_crisis_at_nothing(kitchen):
    kitchen.track(A, "warmth", -3).move(A, "Cook a Memory", dice=(1, 1)).end_scene()
    kitchen.move(A, "Feel the Chill", stat="Knife Work", dice=(4, 4)).settle_if_waiting()
    assert (kitchen[A].tracks, kitchen.state.open) == ({"warmth": 3}, ())


def test_helping_earns_a_debt_that_can_be_spent_to_interfere(kitchen):
    claim(kitchen.move(A, "Get Out", dice=(2, 2)), J, "Behind You")
    assert (kitchen.roll.band, kitchen[A].experience, kitchen.hooks_between(J, A)) == ("edible", 0, (1, 0))
    claim(kitchen.move(A, "Get Out", dice=(3, 3)), J, "Behind You")
    assert (kitchen.roll.band, kitchen.hooks_between(J, A)) == ("burnt", (0, 0))


def test_debts_buy_what_the_game_lists_and_nothing_else(kitchen):
    kitchen.hooks(A, J, 2).move(A, "Call In a Debt", J).answer(A, "Show me how")
    assert (kitchen[A].bonuses, kitchen.hooks_between(A, J)) == (("inspired",), (1, 0))
    with pytest.raises(Refused):
        kitchen.do(A, actions.OfferBribe(J, "Wash up"))


def test_a_playbook_gives_stats_moves_and_starting_steps(kitchen):
    kitchen.do("Kit", actions.CreateCharacter("Kit", playbook="Host", picks=("mise-en-place",)))
    kit = kitchen["Kit"]
    assert (list(kit.stats.values()), [known.move for known in kit.moves]) == ([-1, 1, 2], ["mise-en-place"])
    assert kit.hooks == {kitchen[A].id: 1, kitchen[J].id: 1}


def test_hold_is_spent_by_a_move_that_comes_with_it_and_is_gone_next_session(kitchen):
    with pytest.raises(Refused):
        kitchen.move(A, "Here Is One")
    kitchen.gm(actions.Learn("Mise en Place", character=A)).move(A, "Mise en Place", dice=(4, 4))
    assert kitchen.move(A, "Here Is One")[A].tracks == {"prep": 1}
    assert kitchen.gm(actions.EndScene(last=True))[A].tracks == {}


def test_the_end_of_a_session_asks_everyone(kitchen):
    kitchen.gm(actions.EndScene(last=True))
    kitchen.answer(J, "I sent a guest on", "I thought about leaving").answer(A)
    assert (kitchen[A].experience, kitchen[J].experience, kitchen.state.open) == (0, 2, ())


def test_an_advance_of_the_games_own(kitchen):
    kitchen.track(A, "warmth", -3).experience(A, 4).do(A, actions.TakeAdvance("day-off"))
    assert (kitchen[A].tracks, kitchen[A].experience) == ({}, 0)


def test_a_condition_penalises_only_the_moves_that_it_names(stage):
    stage.mark(A, "dried")
    assert stage.move(A, "Ad-Lib", dice=(12,)).roll.total == 8
    assert stage.move(A, "Hold the Stage", dice=(12,)).roll.total == 14


def test_a_crush_is_there_or_not_and_lets_stats_be_shifted(stage):
    with pytest.raises(Refused, match="Crushes"):
        stage.move(A, "Give a Note", J)
    stage.move(A, "Catch Their Eye", J, dice=(15,)).move(A, "Catch Their Eye", J, dice=(15,))
    assert stage.hooks_between(J, A) == (1, 0)
    stage.move(A, "Give a Note", J, dice=(15,)).answer(A, "Hard Luck")
    assert "Hard Luck" not in stage.labels
    assert list(stage.answer(A, "Hero")[J].stats.values()) == [1, 1, 0, 0, 0]


def test_the_team_pool_helps_until_it_is_empty(stage):
    for left in (1, 0):
        claim(stage.move(A, "Hold the Stage", dice=(6,)), J, "Prompt")
        assert (stage.roll.band, stage.state.shared) == ("ovation", {"ensemble": left})
    assert offered(stage.move(A, "Hold the Stage", dice=(6,))) == []


def test_a_dare_gives_what_the_game_says(stage):
    stage.hooks(A, J, 1).do(A, actions.OfferBribe(J, "Go on without the wig"))
    stage.answer(J, stage.labels[0]).answer(A, stage.labels[0])
    assert (stage[J].bonuses, stage[J].experience) == (("limelight", "limelight"), 0)
    assert stage.move(J, "Ad-Lib", dice=(3, 18)).roll.total == 18


def test_a_performance_starts_with_a_reaction_and_awards_nothing(stage):
    assert stage.mark(A, "dried").gm(actions.StartMission("Matinee"))[A].conditions == ()
    assert stage.gm(actions.EndMission(None))[A].experience == 0


def test_a_condition_too_many_makes_no_villain_in_a_game_with_none(stage):
    stage.mark(A, *UNDERSTUDIES.conditions).move(A, "Hold the Stage", dice=(1,))
    assert (stage[A].villain, stage.state.open) == (False, ())


def test_an_advance_may_ask_or_end_a_story(stage):
    stage.experience(A, 6).do(A, actions.TakeAdvance("range")).answer(A, "Ghost")
    assert stage[A].stats["ghost"] == 1
    assert stage.do(A, actions.TakeAdvance("bow"))[A].retired
