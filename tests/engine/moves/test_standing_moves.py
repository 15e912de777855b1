"""Moves that are never made: they change other moves. Ange has Lies +2, Clues +1 and Weapons +1."""

import pytest

from engine import Refused, actions
from engine.model.privacy import Privacy


def knowing(table, changes, who="Ange", more=""):
    table.write(f'{more}\n[moves.knack]\nname = "Knack"\nchanges = [{changes}]')
    return table.interrupting().learn(who, "knack")


def modifiers(table, move, target="", who="Ange"):
    return dict(table.move(who, move, target, dice=(1, 1)).roll.roll.modifiers)


def test_a_modifier_is_for_its_owner_and_the_moves_that_it_names(table):
    knowing(table, '{ move = ["flirt", "escape-notice"], modifier = 2 }')
    assert modifiers(table, "Escape Notice") == modifiers(table, "Flirt", "Chise") == {"Lies": 2, "Knack": 2}
    assert modifiers(table, "Resort to Violence") == {"Weapons": 1}
    assert modifiers(table, "Escape Notice", who="Beatrice") == {"Lies": 1}
    with pytest.raises(Refused, match="works by itself"):
        table.move("Ange", "Knack")


@pytest.mark.parametrize("interrupt", [False, True])
def test_a_circumstance_is_a_button_at_any_table_and_never_a_question(table, interrupt):
    knowing(table, '{ modifier = 1, when = "it rains" }').house = actions.HouseRules(interrupt=interrupt)
    assert table.move("Ange", "Resort to Violence", dice=(2, 3))["Ange"].tracks == {"pain": 1}
    table.claim("Ange", "Knack")
    assert (table["Ange"].tracks, table.item.total, table.offered) == ({}, 7, {})


@pytest.mark.parametrize(
    ("change", "move", "rolled"),
    [
        ('roll = "lies"', "Resort to Violence", {"Lies (Knack)": 2}),
        ('roll = "clues"', "Escape Notice", {"Lies": 2}),
        ("counts = 3", "Resort to Violence", {"Weapons (Knack)": 3}),
        ("counts = 1", "Escape Notice", {"Lies": 2}),
        ('stat = "clues", roll = "lies"', "Resort to Violence", {"Weapons": 1}),
        (
            'stat = "weapons", roll = "lies", modifier = 1',
            "Resort to Violence",
            {"Lies (Knack)": 2, "Knack": 1},
        ),
    ],
)
def test_another_stat_is_rolled_if_it_is_better(table, change, move, rolled):
    assert modifiers(knowing(table, f"{{ {change} }}"), move) == rolled


def test_another_stat_brings_its_own_condition_and_leaves_the_old_one_behind(pacts):
    knowing(pacts, '{ move = "charge-in", roll = "acuity" }', "Mira").mark("Mira", "hopeless")
    assert modifiers(pacts, "Charge In", who="Mira") == {"Acuity (Knack)": 1}
    assert modifiers(pacts.mark("Mira", "inadequate"), "Charge In", who="Mira") == {
        "Leather": 2,
        "Hopeless": -2,
    }


def test_another_stat_in_a_circumstance_adds_the_difference(table):
    knowing(table, '{ roll = "weapons", when = "she is cornered" }', "Chise")
    assert table.move("Chise", "Escape Notice", dice=(2, 2)).claim("Chise", "Knack").item.total == 7


def test_a_test_of_the_sheets_decides_whether_it_applies(table):
    knowing(table, '{ if = { hooks = "roller", who = "target", most = 0 }, modifier = 1 }')
    assert "Knack" in modifiers(table, "Flirt", "Chise")  # Its Bust gives Chise a Hook.
    assert "Knack" not in modifiers(table, "Flirt", "Chise")


def test_a_modifier_may_count_something_up_to_a_limit(table):
    knowing(table, '{ modifier = -1, per = { track = "pain", most = 2 } }')
    found = [modifiers(table.track("Ange", "pain", 1), "Escape Notice")["Knack"] for _ in range(3)]
    assert found == [-1, -2, -2]


@pytest.mark.parametrize(("advantage", "total"), [(1, 11), (-1, 8)])
def test_advantage_throws_one_more_die_and_drops_one(table, advantage, total):
    knowing(table, f"{{ advantage = {advantage} }}")
    assert table.move("Ange", "Escape Notice", dice=(2, 4, 5)).roll.total == total


def test_advantage_and_disadvantage_cancel(table):
    knowing(table, "{ advantage = 1 }, { advantage = -1 }")
    assert table.move("Ange", "Escape Notice", dice=(2, 4, 5)).roll.total == 8


def test_claimed_advantage_throws_its_die_then(table):
    knowing(table, '{ advantage = 1, when = "it is dark" }').move("Ange", "Escape Notice", dice=(1, 3, 6))
    assert table.claim("Ange", "Knack")["Ange"].bonuses == ("cover",)


def test_a_rider_follows_its_band_or_replaces_it(table):
    knowing(
        table,
        '{ move = "escape-notice", band = "bust", then = [{ experience = 1 }] },'
        '{ move = "resort-to-violence", band = "bust", instead = true, then = [{ track = "heat", by = 2 }] }',
    )
    table.move("Ange", "Escape Notice", dice=(6, 6)).move("Ange", "Escape Notice", dice=(1, 1))
    table.move("Ange", "Resort to Violence", dice=(1, 1))
    assert (table["Ange"].experience, table["Ange"].tracks) == (1, {"heat": 3})


@pytest.mark.parametrize(("picks", "asked"), [(1, 3), (-1, 1), (5, 4)])
def test_more_or_fewer_picks(pacts, picks, asked):
    knowing(pacts, f'{{ move = "figure-it-out", band = "partial", picks = {picks} }}', "Mira")
    question = pacts.move("Mira", "Figure It Out", dice=(5, 5)).question
    assert (question.least, question.most) == (asked, asked)


def test_with_no_pick_left_nothing_is_asked(pacts):
    knowing(pacts, '{ move = "figure-it-out", picks = -1 }', "Mira")
    assert pacts.move("Mira", "Figure It Out", dice=(9, 9)).state.open == ()


def test_an_extra_option(table):
    knowing(table, '{ move = "escape-notice", options = [{ label = "Bluff", then = [{ experience = 1 }] }] }')
    assert table.move("Ange", "Escape Notice", dice=(3, 3)).labels == ["Slip away", "Be spotted", "Bluff"]
    assert table.answer("Ange", "Bluff")["Ange"].experience == 1


def test_a_pick_that_is_bought_asks_the_question_again(pacts):
    knowing(pacts, '{ move = "have-a-chat", picks = 1, cost = [{ condition = "spiteful" }] }', "Mira")
    pacts.move("Mira", "Have A Chat", "Noor", dice=(6, 6)).answer("Mira", "What do they want?")
    pacts.claim("Mira", "Knack")
    assert (pacts.question.least, pacts["Mira"].conditions) == (2, ("spiteful",))


def test_claims_cannot_cost_more_conditions_than_are_left(pacts):
    claim = '{ modifier = 1, cost = [{ condition = "any" }] }'
    knowing(pacts, f"{claim}, {claim}", "Mira").mark("Mira", "hopeless", "uncertain", "spiteful")
    pacts.move("Mira", "Figure It Out", dice=(4, 4)).claim("Mira", "Knack")
    assert (len(pacts["Mira"].conditions), pacts.offered, pacts["Mira"].villain) == (4, {}, False)


def test_an_ally_shifts_or_sets_a_roll_and_pays_for_it_herself(table):
    helps = (
        '{ whose = "others", result = "shaky", cost = [{ track = "pain", by = 1 }], then = [{ hooks = 1 }] }'
    )
    knowing(table, helps, "Chise").move("Ange", "Escape Notice", dice=(1, 1))
    with pytest.raises(Refused, match="for Chise to claim"):
        table.claim("Ange", "Knack")
    table.claim("Chise", "Knack").answer("Ange", "Be spotted")
    assert (table["Ange"].tracks, table["Chise"].tracks) == ({}, {"pain": 1})
    assert table.hooks_between("Chise", "Ange") == (1, 0)


def test_a_move_aimed_at_its_owner(table):
    knowing(table, '{ whose = "against", modifier = -1 }, { whose = "against", result = "shaky" }', "Chise")
    assert "Knack" not in modifiers(table, "Flirt", "Beatrice")
    table.move("Ange", "Flirt", "Chise", dice=(6, 6))
    assert (table.item.total, table.item.band) == (13, "shaky")


def test_once_a_scene(table):
    knowing(table, '{ modifier = 1, once = "scene" }')
    assert ["Knack" in modifiers(table, "Escape Notice") for _ in range(2)] == [True, False]
    assert "Knack" in modifiers(table.end_scene(), "Escape Notice")


@pytest.mark.parametrize(
    "change", ['band = "bust", then = [{ experience = 1 }]', 'result = "shaky"', 'roll = "lies"']
)
def test_once_is_not_used_up_by_a_roll_that_it_did_nothing_for(table, change):
    knowing(table, f'{{ {change}, once = "scene" }}')
    assert not table.move("Ange", "Escape Notice", dice=(6, 6))["Ange"].used
    assert table.move("Ange", "Resort to Violence", dice=(1, 1), bonus="none")["Ange"].used


def test_a_spend_into_another_band_gives_back_what_the_old_one_used_up(table):
    knowing(table, '{ band = "bust", then = [{ experience = 1 }], once = "scene" }').hooks("Chise", "Ange", 1)
    table.move("Ange", "Escape Notice", dice=(2, 2)).shift("Chise", 1)
    assert (table["Ange"].used, table["Ange"].experience) == ({}, 0)


def test_a_roll_that_waits_for_holders_counts_what_could_still_be_claimed(table):
    knowing(table, '{ modifier = 1, when = "it rains" }').house = actions.HouseRules()
    table.hooks("Chise", "Ange", 1).move("Ange", "Resort to Violence", dice=(2, 2))
    assert table.claim("Ange", "Knack").spend("Chise", 1).item.band == "shaky"


def test_a_move_that_was_learned_in_private_works_in_the_open_without_its_name(table):
    reacts = (
        '[moves.reflex]\nname = "Reflex"\nreacts = [{ on = "track-raised", then = [{ experience = 1 }] }]'
    )
    table.place, table.privacy = "aside", Privacy("gm", "aside", ("gm", "Ange"))
    knowing(table, '{ modifier = 1 }, { modifier = 2, when = "her true masters watch" }', more=reacts)
    assert "Knack" in modifiers(table.learn("Ange", "reflex"), "Escape Notice")
    table.place, table.privacy = "channel", None
    assert modifiers(table, "Escape Notice") == {"Lies": 2, "Private move": 1}
    told = repr((table.events, table.latest()))
    assert [word for word in ("Knack", "Reflex", "masters") if word in told] == []
    assert table["Ange"].experience == 2
    assert table.claim("Ange", "Private move").item.band == "shaky"
