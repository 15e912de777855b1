"""A table's tracks, bonuses and playbooks, beside its moves."""

import pytest
from msgspec.structs import replace

from engine import Refused, load_game
from engine.rulebook.library import homebrew
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.parts import HookRules
from engine.rulebook.schema.rules import Library
from tests.kit.games.favours import FIXED_SPY_KEYS
from tests.kit.table import PACTS, SPIES

FAVOURS = (
    FIXED_SPY_KEYS
    + """
[playbooks.mole]
name = "Mole"
moves = ["call-it-in"]
choose = ["cold-eye"]
then = [{ track = "suspicion", by = 1 }]
"""
)
SECOND_WIND = """
[moves.second-wind]
name = "Second Wind"
roll = "leather"
full = [{ clear = "any" }]
critical = [{ tag = "Unstoppable", lasts = "scene" }]

[moves.light-touch]
name = "Light Touch"
changes = [{ move = "figure-it-out", modifier = 1 }, { move = "figure-it-out", band = "partial", picks = -1 }]
"""
BARE_GAME = """
id = "bare"
name = "Bare"
dice = [6, 6]
bands = [{ id = "no", name = "No" }, { id = "yes", name = "Yes", least = 7 }]
stats = { grit = { name = "Grit" } }
stat_range = [0, 3]
spreads = [[1]]
"""


def played(game, text):
    return game.with_homebrew(homebrew.merged(game, homebrew.read_file(game, text.encode())))


def test_a_file_adds_its_parts_to_the_game():
    game = played(SPIES, FAVOURS)
    assert (game.tracks["favours"].start, game.tracks["favours"].counter) == (1, True)
    assert game.bonuses["edge"].automatic
    assert [book.moves for book in game.playbooks if book.name == "Mole"] == [("call-it-in",)]


def test_a_later_file_may_use_the_parts_of_an_earlier_one():
    game = played(played(SPIES, FAVOURS), '[moves.a]\nname = "A"\nthen = [{ track = "favours", by = 1 }]')
    assert (list(game.homebrew), list(game.parts.bonuses)) == (["call-it-in", "cold-eye", "a"], ["edge"])


@pytest.mark.parametrize(("base", "text"), [(SPIES, FAVOURS), (PACTS, SECOND_WIND)])
def test_a_library_comes_back_from_its_file(base, text):
    game = played(base, text)
    assert played(base, homebrew.write_file(game, game.library).decode()) == game


def test_the_copy_of_one_move_has_the_parts_that_it_needs():
    game = played(SPIES, FAVOURS)
    copy = played(
        SPIES,
        homebrew.write_file(
            game, homebrew.with_what_it_names(game, Library({"call-it-in": game.homebrew["call-it-in"]}))
        ).decode(),
    )
    assert copy.parts == replace(game.parts, playbooks={})


def test_a_part_can_be_removed_once_no_move_names_it():
    game = played(SPIES, FAVOURS)
    with pytest.raises(Refused, match="“Call It In” still names"):
        homebrew.without(game, "favours")
    game = game.with_homebrew(homebrew.without(game, "call-it-in"))
    assert game.parts.playbooks["mole"].moves == ()
    assert "favours" not in game.with_homebrew(homebrew.without(game, "favours")).tracks


def test_a_bonus_for_one_move_goes_with_that_move():
    text = (
        '[bonuses.b]\nname = "B"\nmove = "a"\n[moves.a]\nname = "A"\nroll = "lies"\nbust = [{ bonus = "b" }]'
    )
    assert homebrew.without(played(SPIES, text), "a").parts.bonuses == {}


@pytest.mark.parametrize("text", ['[tracks.heat]\nname = "Warmth"', '[bonuses.cover]\nname = "Hat"'])
def test_a_part_of_the_game_cant_be_replaced(text):
    with pytest.raises(Refused, match="has one with that key already"):
        played(SPIES, text)


@pytest.mark.parametrize("mine", ['[moves.new]\nname = "Mine"', '[moves.mine]\nname = "New"'])
def test_the_tables_own_wins_over_a_move_that_the_game_gained(mine):
    stored = homebrew.read_file(SPIES, mine.encode())
    grown = replace(SPIES, moves=SPIES.moves | {"new": MoveRule("New", "The game's.")})
    game = grown.with_homebrew(homebrew.merged(grown, stored, stored=True))
    assert "The game's." not in [move.about for move in game.moves.values()]
    assert played(game, mine).library == stored


def test_hooks_come_with_spends_and_bribes_unless_a_game_has_rules_for_them():
    assert load_game(f"{BARE_GAME}hooks = true\nexperience = {{}}".encode()).hook_rules == SPIES.hook_rules
    assert load_game(f"{BARE_GAME}hooks = true\n[hook_rules]".encode()).hook_rules == HookRules()


@pytest.mark.parametrize("key", ["base", "parts", "homebrew"])
def test_a_game_file_cant_hold_what_a_table_adds(key):
    with pytest.raises(Refused, match=f"no such top-level key as “{key}”"):
        load_game(f"{BARE_GAME}{key} = {{}}".encode())
