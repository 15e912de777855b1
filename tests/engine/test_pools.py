"""Any dice."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Refused
from engine.typed.pools import throw_pool
from tests.kit.chance.dice import LoadedDice


@pytest.mark.parametrize(
    ("typed", "advantage", "faces", "total"),
    [
        ("1d20+3", 0, [14], 17),
        ("D20 − 1", 0, [1], 0),
        ("4d6kh3", 0, [3, 1, 6, 3], 12),
        ("4d6dl1", 0, [3, 1, 6, 3], 12),
        ("2d20kl", 0, [18, 4], 4),
        ("2d8 + 1d6 - 1d4 + 2 + 1", 0, [8, 7, 6, 4], 20),
        ("d%", 0, [100], 100),
        ("1d20", 1, [4, 18], 18),
        ("2d6+d4", -1, [6, 2, 3, 4], 9),
    ],
)
def test_totals(typed, advantage, faces, total):
    dice = LoadedDice()
    dice.load(*faces)
    assert throw_pool(typed, advantage, dice).total == total


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("101d6", "at most 100 dice"),
        ("60d6+41d4", "at most 100 dice"),
        ("1d1001", "1,000 sides"),
        ("1d0", "2 to 1,000 sides"),
        ("d6+1001", "at most 1,000"),
        ("0d6", "keeps no dice"),
        ("2d6kh3", "more than it throws"),
        ("2d6 3", "can't read"),
        ("dragon", "can't read"),
        ("d6+" * 20 + "1", "can't read"),
    ],
)
def test_refusals_name_the_cause(typed, why):
    with pytest.raises(Refused, match=why):
        throw_pool(typed, 0, random.Random(1))


@given(st.text("0123456789dkhl%+- ²٣", max_size=50))
def test_anything_typed_is_thrown_or_refused(typed):
    try:
        roll = throw_pool(typed, 0, random.Random(1))
    except Refused:
        return
    assert 1 <= len(roll.dice) <= 100
