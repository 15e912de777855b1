from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine import actions, odds
from engine.model.sheets import Character
from tests.kit.table import PACTS, SPIES

IN_36THS = {-1: (21, 12, 3), 0: (15, 15, 6), 1: (10, 16, 10), 2: (6, 15, 15), 3: (3, 12, 21)}
IN_100THS = {
    -2: (64, 33, 3),
    -1: (55, 39, 6),
    0: (45, 45, 10),
    1: (36, 49, 15),
    2: (28, 51, 21),
    3: (21, 51, 28),
}


@pytest.mark.parametrize(("game", "published"), [(SPIES, IN_36THS), (PACTS, IN_100THS)])
def test_odds_equal_the_games_tables(game, published):
    key = next(iter(game.moves))
    rollers = {by: Character("a", "A", None, dict.fromkeys(game.stats, by)) for by in published}
    assert {by: odds.chances(game, c, key, None)[0].throws for by, c in rollers.items()} == published


def test_hooks_and_conditions_are_counted(table, pacts):
    table.hooks("Ange", "Beatrice", 3)
    assert odds.chances(SPIES, table["Ange"], "open-up", table["Beatrice"].id)[0].throws == IN_36THS[3]
    assert (
        odds.chances(PACTS, pacts.mark("Mira", "hopeless")["Mira"], "charge-in", None)[0].throws
        == IN_100THS[0]
    )


def test_a_fixed_band_is_certain(pacts):
    pacts.move("Mira", "Charge In", dice=(9, 9)).answer("Mira", "The enemies get away")
    pacts.answer("Mira", "Always a Partial this scene")
    assert odds.chances(PACTS, pacts["Mira"], "charge-in", None)[0].throws == (0, 100, 0)


@pytest.mark.parametrize(
    ("owner", "change"),
    [
        ("Ange", "advantage = 1"),
        ("Ange", "advantage = -1, modifier = 2"),
        ("Ange", "advantage = 1 }, { advantage = 1"),
        ("Ange", "advantage = 1 }, { advantage = -1"),
        ("Ange", 'counts = 3 }, { result = "shaky"'),
        ("Ange", 'modifier = 1, per = { track = "heat", who = "target" }'),
        ("Ange", 'modifier = 3, when = "she is asked to"'),
        ("Chise", 'whose = "against", modifier = -1 }, { whose = "against", result = "shaky"'),
    ],
)
def test_odds_equal_a_count_of_every_throw_that_the_engine_plays(table, owner, change):
    table.write(
        '[bonuses.luck]\nname = "Luck"\nautomatic = true\n'
        f'[moves.knack]\nname = "Knack"\nchanges = [{{ {change} }}]'
    )
    table.learn(owner, "knack").track("Chise", "heat", 2).gm(actions.SetBonus("Ange", "luck"))
    start, landed = table.state, Counter()
    for dice in product(range(1, 7), repeat=3):
        table.state = start
        landed[table.move("Ange", "Flirt", "Chise", dice=dice).roll.band] += 1
    ange, _, chise = start.characters
    (chances,) = odds.chances(table.game, ange, "flirt", chise.id, state=start)
    exact = [Fraction(throws, sum(chances.throws)) for throws in chances.throws]
    assert exact == [Fraction(landed[band.id], 6**3) for band in SPIES.bands]
