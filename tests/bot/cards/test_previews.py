"""Every kind of step, as a card tells it before it runs."""

import tomllib

import pytest

from bot.cards.phrases import previews
from bot.cards.phrases.changes import costs
from bot.cards.phrases.narrator import Narrator
from engine import built_in_games
from engine.model.open_items import Move
from engine.rulebook.schema.parts import Track
from engine.rulebook.schema.rules import Library, Parts
from engine.rulebook.schema.steps import Step
from engine.rulebook.shapes import shape
from tests.kit.seen import rendered

PARTS = Parts(tracks={"favours": Track("Favours"), "team": Track("Team", shared=True)})
SPIES, PACTS = (game.with_homebrew(Library({}, PARTS)) for game in built_in_games().values())
MOVE = Move("", "", 0, "", "", "", "a", "b")


def steps(toml):
    return shape(tomllib.loads(f"steps = [{toml}]")["steps"], tuple[Step, ...], ())


@pytest.mark.parametrize(
    ("game", "toml", "told"),
    [
        (PACTS, '{ clear = "any" }', "Ange clears a condition."),
        (PACTS, '{ clear = "all", who = "others" }', "Every other pactbearer clears every condition."),
        (SPIES, '{ stat = "lies", by = -1, who = "target" }', "Lies −1 for Bea."),
        (SPIES, '{ stat = "lies", swap = "clues" }', "Ange swaps Lies and Clues."),
        (SPIES, '{ learn = "any" }', "Ange learns a move."),
        (SPIES, '{ track = "team", by = 1 }', "Team +1 for the table."),
        (SPIES, '{ tag = "Tailed", lasts = "mission" }', "Ange gains the tag “Tailed” this mission."),
        (
            SPIES,
            '{ track = "heat", by = -1, per = { hooks = "target", most = 2 } }',
            "Heat −1 for Ange, for each Hook that Ange holds in Bea (counting at most 2).",
        ),
        (
            SPIES,
            '{ if = [{ track = "heat", least = 4 }], then = [{ experience = 1 }], else = [{ hooks = 1 }] }',
            "If Ange's Heat is 4 or more: Experience +1 for Ange. Otherwise: Ange gains 1 Hook in Bea.",
        ),
        (
            SPIES,
            '{ if = [{ hooks = "roller", who = "target", most = 0 }], else = [{ bonus = "cover" }] }',
            "Unless Bea holds no Hooks in Ange: Ange gains the Cover bonus.",
        ),
        (
            PACTS,
            '{ ask = "roller", options = [{ label = "Pay", cost = [{ track = "favours", by = -1 }] },'
            '{ label = "Cry", needs = [{ condition = "hopeless" }] }] }',
            "Ange picks “Pay” (costs Favours −1) or “Cry” (only if Ange is Hopeless).",
        ),
    ],
)
def test_a_step_is_told(game, toml, told):
    narrator = Narrator(game, {"a": "Ange", "b": "Bea"})
    assert rendered(" ".join(previews.phrases(narrator, MOVE, steps(toml)))) == told


def test_a_button_names_its_cost_and_promises_nothing_that_depends_on_a_test():
    assert costs(SPIES, steps('{ track = "favours", by = -1 }, { hooks = -1 }')) == "Favours −1, −1 Hook"
    unsure = steps('{ if = [{ bonus = "cover" }], then = [{ track = "heat", by = 1 }] }')
    assert previews.hint(SPIES, unsure) == ["maybe Heat +1"]
