import pytest

from engine import Refused, actions
from engine.model.actions import HouseRules
from engine.play.moves.cutting_in.stakes import roll_token

MOVES = """
[moves.mask]
name = "Mask"
everyone = true
then = [{ tag = "Disguised", lasts = "scene" }, { bonus = "cover" }]

[moves.unmask]
name = "Unmask"
everyone = true
cost = [{ tag = "Disguised", remove = true }]
then = [{ experience = 1 }]

[moves.linger]
name = "Linger"
everyone = true
roll = "lies"
bust = [{ tag = "disguised", remove = true }, { bonus = "cover", remove = true }]
shaky = "Nobody looks twice."

[moves.luck]
name = "Luck"
everyone = true
changes = [{ move = "escape-notice", reroll = true, once = "scene" }]
"""


@pytest.fixture
def table(table):
    table.house = HouseRules(interrupt=True)
    return table.write(MOVES)


def cut_in(table, person, kind, value):
    move = table.state.recent[-1].move
    return table.do(person, kind(value, item=move.id, token=roll_token(move)))


def test_a_tag_is_a_cost_only_for_someone_who_has_it(table):
    with pytest.raises(Refused, match="Ange to have “Disguised”"):
        table.move("Ange", "Unmask")
    ange = table.move("Ange", "Mask").move("Ange", "Unmask")["Ange"]
    assert (ange.tags, ange.experience) == ((), 1)


def test_what_a_move_took_off_comes_back_whole_when_it_is_cut_in_on(table):
    before = table.move("Ange", "Mask").hooks("Beatrice", "Ange", 1)["Ange"]
    table.move("Ange", "Linger", dice=(2, 2))
    assert (table["Ange"].tags, table["Ange"].bonuses) == ((), ())
    assert cut_in(table, "Beatrice", actions.SpendHook, 1)["Ange"] == before


def test_a_reroll_is_a_button_and_the_new_throw_stands(table):
    assert table.move("Ange", "Escape Notice", dice=(1, 1))["Ange"].tracks == {"heat": 1}
    table.dice.load(6, 5)
    ange = cut_in(table, "Ange", actions.Claim, 0)["Ange"]
    assert (table.roll.total, ange.tracks, ange.bonuses) == (13, {}, ("cover",))
    assert table.move("Ange", "Escape Notice", dice=(1, 1), bonus="none").state.recent == ()


def test_what_a_reaction_paid_unasked_comes_back_with_its_move(table):
    table.write("""
[moves.reflex]
name = "Reflex"
everyone = true
reacts = [{ on = "track-raised", track = "heat", then = [{ ask = "roller", options = [
  { label = "Pay", cost = [{ experience = -1 }] },
  { label = "Bleed", needs = [{ track = "pain" }] },
] }] }]
""")
    table.experience("Ange", 3).hooks("Beatrice", "Ange", 1)
    assert table.move("Ange", "Escape Notice", dice=(2, 2))["Ange"].experience == 2
    assert cut_in(table, "Beatrice", actions.SpendHook, 1)["Ange"].experience == 3
