"""A playbook that is left out, half typed, or chosen later."""

from pathlib import Path

import pytest

from engine import actions
from engine.model.prompts import Needs
from tests.kit.games.third_games import KITCHEN
from tests.kit.table import Table

GAME = Path(__file__).parents[2] / "fixtures/format-2/game.toml"


async def test_a_character_with_none_is_offered_one_and_gets_its_moves_once(room):
    ann = room.ann
    await room.gm.say("campaign start", rules=(GAME.name, GAME.read_bytes()))
    card = await ann.say("character create", name="Yuki", stats="2 1 -1")
    assert "isn't your" in await room.bea.pick(card, "Host")
    await ann.press(await ann.pick(card, "Saucier"), "Family Meal")
    assert "Saucier already" in await ann.pick(card, "Host")
    for playbook in ("", "Host", "sauc"):
        await ann.say("character edit")
        await ann.fill(name="Yuki", playbook=playbook)
    (yuki,) = (await room.stored()).state.characters
    assert [known.move for known in yuki.moves] == ["taste-it-first", "family-meal"]
    assert (yuki.playbook, yuki.tracks) == ("Saucier", {"warmth": 3})


def made(playbook):
    deed = actions.CreateCharacter("Yuki", "0 2 0", playbook, picks=("family-meal",))
    return Table(KITCHEN).do("Yuki", deed)["Yuki"]


@pytest.mark.parametrize(("typed", "playbook", "moves"), [("Sauc", "Saucier", 2), ("Pilot", "Pilot", 0)])
def test_its_first_letters_are_enough_and_any_other_word_is_a_label(typed, playbook, moves):
    assert (made(typed).playbook, len(made(typed).moves)) == (playbook, moves)


def test_a_slip_is_asked_about():
    with pytest.raises(Needs) as asked:
        made("Sauceir")
    assert [made(way.deed.playbook).playbook for way in asked.value.completions] == ["Saucier", "Sauceir"]
