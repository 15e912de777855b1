from collections import Counter

import pytest

from bot.client import HooksAndPacts
from engine.typed.dice import throw
from tests.kit.table import PACTS, SPIES


# Chi-squared bounds for 35 and 99 degrees of freedom, which fair dice pass all but once in a billion runs.
@pytest.mark.parametrize(("game", "bound"), [(SPIES, 111), (PACTS, 209)])
def test_every_throw_of_the_bots_own_dice_is_equally_likely(address, game, bound):
    dice, kinds = HooksAndPacts(address).services.dice, game.dice[0] * game.dice[1]
    counts = Counter(throw(game, dice) for _ in range(1000 * kinds))
    assert len(counts) == kinds
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < bound
