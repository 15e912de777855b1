"""A game's file is anyone's, so it is checked whole."""

import tomllib
from itertools import permutations
from pathlib import Path

import pytest
import tomli_w

from engine import Refused, load_game
from engine.rulebook.loader import game_source
from engine.rulebook.schema import sizes
from engine.typed.spreads import spread_label
from tests.kit.table import PACTS, SPIES, Table

KITCHEN = (Path(__file__).parents[3] / "docs/games/night-kitchen.toml").read_text("utf-8")
SMALL = {
    "id": "small",
    "name": "Small",
    "dice": [6, 6],
    "bands": [{"id": "no", "name": "No"}, {"id": "yes", "name": "Yes", "least": 7}],
    "stats": {"grit": {"name": "Grit"}},
    "stat_range": [0, 12],
    "spreads": [[1]],
    "moves": {"try": {"name": "Try", "roll": "any"}},
}


def game(**changes):
    return load_game(tomli_w.dumps(SMALL | changes).encode())


def bands(count):
    return [{"id": f"b{n}", "name": f"B{n}", "least": 2 * n + 1} for n in range(count)]


def named(count):
    return {f"k{n}": {"name": f"N{n}"} for n in range(count)}


def track(**keys):
    return {"name": "T", "crisis": "try", **keys}


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_a_game_has_two_to_six_bands(count):
    assert game(bands=bands(count)).band(99).id == f"b{count - 1}"


def test_spreads_are_every_ordering_once():
    assert SPIES.standard_spreads() == sorted(
        {p for s in SPIES.spreads for p in permutations(s)}, reverse=True
    )


def test_the_spreads_of_many_stats_are_cut_short():
    spreads = game(stats=named(12), spreads=[list(range(12))]).standard_spreads()
    assert (len(spreads), spreads[0]) == (sizes.LISTED_SPREADS, tuple(range(11, -1, -1)))
    assert len(game(stats=named(12), spreads=[[1] + [0] * 11]).standard_spreads()) == 12


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"stat": {}}, "no top-level key “stat”. Did you mean “stats”"),
        ({"id": "a/b"}, "letters, digits and hyphens"),
        ({"dice": [100]}, "each from 2 to 20"),
        ({"dice": "2d6"}, "dice > #1: this must be a whole number"),
        ({"bands": bands(1)}, "2 to 6 bands"),
        ({"bands": bands(7)}, "2 to 6 bands"),
        ({"bands": bands(3)[::-1]}, "worst first"),
        ({"bands": [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}]}, "B needs a “least”"),
        ({"bands": [{"id": "a", "name": "A"}, {"id": "a", "name": "B", "least": 7}]}, "“id” of its own"),
        ({"bands": [{"id": "then", "name": "A"}, *bands(2)]}, "means something else"),
        ({"bands": [{"id": "a", "name": "A", "then": {"experience": 1}}, *bands(2)]}, "has no Experience"),
        ({"critical": 5}, "7 or more"),
        ({"colour": -1}, "from 0 to"),
        ({"link": "javascript:x"}, "web address"),
        ({"words": {"hook": "x" * 31}}, "the most is 30"),
        ({"stats": {}}, "at least one"),
        ({"stats": named(13)}, "there are 13 of these, and the most is 12"),
        ({"stats": {"any": {"name": "Any"}}}, "means something else"),
        ({"stats": {"a": {"name": "7"}}}, "needs a letter"),
        ({"stats": {"a": {"name": "Élan"}, "b": {"name": "élan"}}}, "has that name already"),
        ({"stat_range": [3, 0]}, "the lowest and the highest"),
        ({"spreads": [[13]]}, "goes past that"),
        ({"tracks": named(13)}, "every sheet may have 12"),
        ({"tracks": {"a": track(), "b": track(name="U")}}, "tracks > b: Try is the Crisis of “a” already"),
        ({"tracks": {"a": track(crisis="tri")}}, "Did you mean “try”"),
        ({"tracks": {"a": track(down=True)}}, "starts at 0, where its Crisis comes"),
        ({"tracks": {"a": track(shared=True)}}, "nobody's"),
        ({"tracks": {"a": track(resets="scene")}}, "would never come"),
        ({"tracks": {"a": track()}, "moves": {"try": {"name": "Try", "once": "scene"}}}, "can't be refused"),
        ({"conditions": {"a": {"name": "A", "penalty": 2}}}, "which “stat” or “move”"),
        ({"conditions": {"a": {"name": "A", "move": "tri", "penalty": 2}}}, "Did you mean “try”"),
        ({"villain": {}}, "add [conditions]"),
        ({"tolls": named(1)}, "add [conditions]"),
        ({"hook_rules": {"spends": True}}, "need hooks = true"),
        ({"hooks": True, "hook_rules": {"bribe": {"experience": 1}}}, "has no Experience"),
        ({"advances": named(1)}, "add an [experience] table"),
        ({"experience": {"advance": 0}}, "from 1 to 100"),
        ({"experience": {}, "advances": {"a": {"name": "A", "gives": "steps"}}}, "go together"),
        ({"experience": {}, "advances": {"a": {"name": "A", "gives": "relief"}}}, "no tracks to relieve"),
        ({"playbooks": [{"name": "A", "moves": "try"}]}, "Give it learned = true"),
        ({"playbooks": [{"name": "A"}, {"name": "a"}]}, "has that name already"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_flaw_is_named(changes, reason):
    with pytest.raises(Refused) as refused:
        game(**changes)
    assert reason in str(refused.value)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b'[moves.a]\nname = "A"', "/homebrew import takes it"),
        (b"#" * (sizes.GAME_BYTES + 1), "over 1 MB"),
        (b'id = "a"', "“name” is missing"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_file_that_is_no_game_is_refused_by_cause(data, reason):
    with pytest.raises(Refused, match=reason):
        load_game(data)


@pytest.mark.parametrize("built_in", [SPIES, PACTS])
def test_a_built_in_games_file_is_that_game(built_in):
    assert load_game(game_source(built_in.id)) == built_in


def test_a_game_reads_the_same_however_it_is_saved_or_laid_out():
    kitchen = load_game(KITCHEN.encode())
    assert load_game(KITCHEN.replace("\n", "\r\n").encode("utf-16")) == kitchen
    document = tomllib.loads(KITCHEN)
    document["playbooks"] = list(document["playbooks"].values())
    assert load_game(tomli_w.dumps(document).encode()) == kitchen


@pytest.mark.parametrize(
    "name", ["Hard Luck", "Sang-froid", "O’Clock", "Wit 2", "Fire, & Ice", "ज्ञान", "Hard+"]
)
def test_a_stat_may_be_called_anything(name):
    odd = game(stats={"a": {"name": name}, "b": {"name": "Hard"}}, stat_range=[-1, 2], spreads=[[2, -1]])
    for typed in (spread_label(odd, (-1, 2)), f"hard 2 {name.upper()} -1", "-1 2"):
        assert Table(odd).join("A", typed)["A"].stats == {"a": -1, "b": 2}


def test_a_spread_of_many_stats_fits_a_menus_choice_and_reads_back():
    stats = {f"s{n}": {"name": f"Hard Luck {n}"} for n in range(12)}
    many = game(stats=stats, stat_range=[-6, 6], spreads=[list(range(-6, 6))])
    label = spread_label(many, many.spreads[0])
    assert len(label) <= 100
    assert tuple(Table(many).join("A", label)["A"].stats.values()) == many.spreads[0]
