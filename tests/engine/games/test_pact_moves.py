"""Every move × band × pick of Sealed Pacts, legal and not."""

from itertools import combinations, product

import pytest

from engine import Refused
from engine.model.actions import Answer

M = "Mira"
STATS = {"Charge In": 2, "Figure It Out": 1, "Make Miracles Happen": 0, "Have A Chat": -1}
TOTALS = {"miss": (4, 10), "partial": (11, 16), "full": (17, 19)}

CONDITION = "Take a condition"
COSTS = [CONDITION, "Something that matters breaks", "You endanger someone", "The enemies get away"]
AFTER = ["Always a Partial this scene", "People will remember this", "Cut off from your allies"]
KNOWING = [
    "A relationship falls apart",
    "You jump to a conclusion",
    "You end up in danger",
    "Too shocked to share it",
]
KNOWN = ["Dangerous people learn you know", "It gives away something about you"]
FLAWS = [
    "What you asked, not what you meant",
    "It helps only you, or all but you",
    "Corruption wrecks the place after",
    "It hurts someone by accident",
]
PRICES = [CONDITION, "You endanger someone", "A troublesome reputation"]
ASKS = ["What troubles them?", "What do they want?", "What would win them over?", "Whom do they care about?"]
LASTS = {AFTER[0]: "scene", AFTER[1]: "removed", AFTER[2]: "scene", KNOWING[3]: "scene", PRICES[2]: "removed"}

QUESTIONS = {
    **{(move, "miss"): [] for move in STATS},
    ("Charge In", "partial"): [(COSTS, 2)],
    ("Charge In", "full"): [(COSTS, 1), (AFTER, 1)],
    ("Figure It Out", "partial"): [(KNOWING, 2)],
    ("Figure It Out", "full"): [(KNOWING + KNOWN, 1)],
    ("Make Miracles Happen", "partial"): [(FLAWS, 2)],
    ("Make Miracles Happen", "full"): [(PRICES, 2)],
    ("Have A Chat", "partial"): [(ASKS, 1)],
    ("Have A Chat", "full"): [([*ASKS, "What do they need?", "Why do they care?"], 2)],
}
LEGAL = [
    (move, band, picks)
    for (move, band), questions in QUESTIONS.items()
    for picks in product(*(combinations(options, count) for options, count in questions))
]


def roll(pacts, move, total):
    thrown = total - STATS[move]
    return pacts.move(
        M, move, "the mayor" * (move == "Have A Chat"), dice=(thrown // 2, thrown - thrown // 2)
    )


@pytest.mark.parametrize("edge", [0, 1])
@pytest.mark.parametrize(("move", "band", "picks"), LEGAL)
def test_legal_picks(pacts, move, band, picks, edge):
    roll(pacts, move, TOTALS[band][edge])
    for (options, _), labels in zip(QUESTIONS[move, band], picks, strict=True):
        assert (pacts.waiting_for, pacts.labels) == ([M], options)
        pacts.answer(M, *labels)
    picked = [label for labels in picks for label in labels]
    owes = CONDITION in picked or (move, band) == ("Make Miracles Happen", "partial")
    if owes:
        assert pacts.labels == ["Hopeless", "Inadequate", "Uncertain", "Spiteful"]
        pacts.answer(M, "Spiteful")

    invested = ["removed"] * ((move, band) == ("Have A Chat", "full"))
    assert (pacts.state.open, pacts.roll.band) == ((), band)
    assert pacts[M].conditions == (("spiteful",) if owes else ())
    assert [tag.lasts for tag in pacts[M].tags] == invested + [LASTS[p] for p in picked if p in LASTS]


@pytest.mark.parametrize(("move", "band"), [key for key, questions in QUESTIONS.items() if questions])
def test_illegal_picks(pacts, move, band):
    roll(pacts, move, TOTALS[band][0])
    options, count = QUESTIONS[move, band][0]
    keys = [choice.key for choice in pacts.question.choices]
    for picks in (
        keys[: count - 1],
        keys[: count + 1],
        [keys[0]] * 2,
        [*keys[: count - 1], str(len(options))],
    ):
        with pytest.raises(Refused):
            pacts.press(M, Answer, tuple(picks))
    with pytest.raises(Refused, match="for Mira"):
        pacts.press("Noor", Answer, tuple(keys[:count]))


def test_a_condition_picked_on_a_partial_then_counts_against_its_stat(pacts):
    pacts.move(M, "Charge In", dice=(5, 4)).answer(M, CONDITION, "The enemies get away").answer(M, "Hopeless")
    assert (pacts.roll.total, pacts[M].conditions) == (11, ("hopeless",))
    pacts.move(M, "Charge In", dice=(5, 4))
    assert (pacts.roll.total, pacts.roll.band) == (9, "miss")
    assert pacts.roll.roll.modifiers == (("Leather", 2), ("Hopeless", -2))


def test_always_a_partial_rolls_no_dice_until_the_scene_ends(pacts):
    pacts.move(M, "Charge In", dice=(9, 9)).answer(M, COSTS[1]).answer(M, AFTER[0]).mark(M, "hopeless")
    pacts.move(M, "Charge In", dice=(1, 1))
    assert (pacts.roll.roll, pacts.roll.band, pacts.question.least, pacts.dice.faces) == (
        None,
        "partial",
        2,
        [1, 1],
    )
    pacts.answer(M, *COSTS[2:]).end_scene()
    assert pacts.move(M, "Charge In", dice=(1, 1)).roll.band == "miss"


def test_investment_names_the_other_party_and_outlasts_the_scene(pacts):
    roll(pacts, "Have A Chat", 17).answer(M, *ASKS[:2]).end_scene()
    assert [tag.text for tag in pacts[M].tags] == ["Invested in the mayor"]
