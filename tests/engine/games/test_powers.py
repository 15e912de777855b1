"""The four unofficial Powers, and the levels that a GM grants."""

import pytest

from engine import Needs, Refused, actions
from engine.model.actions import GrantLevel, TakeAdvance
from engine.sheet.kinds.relationship import relationships_of
from engine.sheet.kinds.track import level
from tests.kit.games.third_games import claim
from tests.kit.table import PACTS, Table

M, N = "Mira", "Noor"
POWERS = {book.name: book for book in PACTS.playbooks}


def cast(power):
    return Table(PACTS).interrupting().join_as(M, power, stats="2 1 0 -1").join(N, "-1 0 1 2")


def moves(table, name=M):
    return [known.move for known in table[name].moves]


def choices(table):
    with pytest.raises(Needs) as asked:
        table.do(M, TakeAdvance())
    return [way.deed.choice for way in asked.value.completions]


def test_four_powers_share_the_twelve_moves():
    levels = [key for book in POWERS.values() for key in book.levels]
    assert sorted(levels) == sorted(key for key in PACTS.moves if PACTS.must_learn(key))
    assert [(len(b.levels), list(b.details), b.unofficial) for b in POWERS.values()] == [
        (3, ["uniform", "wants"], True)
    ] * 4


@pytest.mark.parametrize("power", POWERS)
def test_she_starts_at_level_1_and_has_ties(power):
    table, book = cast(power), POWERS[power]
    for question in book.questions:
        table.relate(M, question, N)
    assert (moves(table), list(relationships_of(table[M]).values())) == ([book.levels[0]], [table[N].id] * 2)


def test_a_level_buys_the_next_of_hers_or_the_first_of_another():
    table = cast("The Drowned Moon")
    with pytest.raises(Refused, match="no level to spend"):
        table.do(M, TakeAdvance())
    table.gm(GrantLevel()).gm(GrantLevel(M))
    assert choices(table) == [
        "after-the-rain",
        "not-one-step-back",
        "small-round-and-rude",
        "all-together-now",
    ]
    with pytest.raises(Needs):
        table.do(M, TakeAdvance(choice="beautiful-wreck"))
    table.do(M, TakeAdvance(choice="not-one-step-back"))
    assert choices(table)[:2] == ["burn-it-as-fuel", "after-the-rain"]
    table.do(M, TakeAdvance(choice="after-the-rain"))
    assert (len(moves(table)), table[M].slots, table[N].slots) == (3, {}, {"level": {"": 1}})


def test_she_cant_teach_herself_one_but_keeps_any_that_she_has(pacts):
    with pytest.raises(Refused, match="level 2 of The Fine Print"):
        pacts.do(M, actions.Learn("Dear Diary"))
    pacts.learn(M, "Sign in Deeper Ink", "Small, Round and Rude").gm(GrantLevel(M))
    assert choices(pacts)[0] == "dear-diary"


def test_a_game_with_no_levels_has_none_to_grant(table):
    with pytest.raises(Refused, match="no levels"):
        table.gm(GrantLevel())


def test_each_power_has_a_use_for_a_critical_at_level_1():
    ember = cast("The Last Ember").mark(M, "spiteful").move(M, "Not One Step Back", N, dice=(9, 9))
    assert ember[M].conditions == ()
    moon = cast("The Drowned Moon").move(M, "Make Miracles Happen", dice=(10, 10))
    assert moon.answer(M, *moon.labels[1:])[M].tracks == {"stardust": 3}
    fine = cast("The Fine Print").move(M, "Figure It Out", dice=(10, 9))
    assert (fine.state.open, fine[M].bonuses) == ((), ("heartened",))
    choir = cast("The Endless Choir").move(M, "Figure It Out", dice=(10, 9))
    assert choir.answer(M, "You end up in danger").state.shared == {"harmony": 2}


def fighting(power):
    return cast(power).gm(actions.StartFight()).gm(actions.SetEnemy("The Whale", 30))


def bar(table, name, key="hp-bar"):
    return level(table.game, table.state, table[name].id, key)


def test_the_ember_burns_hp_to_strike_harder():
    table = fighting("The Last Ember").move(M, "Strike", dice=(8, 8, 3))
    table.dice.load(5)
    claim(table, M, "Not One Step Back")
    assert (bar(table, M), bar(table, "The Whale")) == (8, 22)


def test_the_moon_turns_a_wound_into_stardust_that_washes_off_corruption():
    table = (
        fighting("The Drowned Moon")
        .gm(actions.Harm(M, "3"))
        .move(M, "Draw on Corruption", dice=(9, 9, 2, 2, 6))
    )
    assert (bar(table, M, "stardust"), bar(table, M, "corruption-bar")) == (1, 4)
    claim(table, M, "Tears into Stars")
    assert (bar(table, M, "stardust"), bar(table, M, "corruption-bar")) == (0, 8)


def test_the_fine_print_sells_a_weak_point():
    table = fighting("The Fine Print").move(M, "Strike", dice=(6, 6, 1, 1, 1))
    table.dice.load(8)
    assert claim(table, M, "Small, Round and Rude").roll.band == "full"
    assert (bar(table, M), [tag.text for tag in table[M].tags]) == (10, ["Owes their companion a secret"])


def test_the_choir_shields_everyone():
    table = fighting("The Endless Choir").move(M, "All Together Now").answer(M, N).gm(actions.Harm(N, "9"))
    claim(table.move(M, "Shield", N, dice=(9, 9, 1)), M, "All Together Now")
    assert (bar(table, N), table.state.shared) == (7, {"harmony": 1})
