"""Tables to draw from, in a game's file and a table's own: what is kept, and what is refused."""

import re
from pathlib import Path

import pytest

from engine import Game, Refused, load, load_game, save
from engine.play.draws.draws import offered
from engine.rulebook.library import homebrew
from engine.rulebook.loader import game_source
from engine.rulebook.schema.rules import Parts
from tests.kit.table import SPIES, Table


def toml(key, body):
    return f'[tables.{key}]\nname = "{key}"\n{body}\n'


def entries(key, *texts):
    return toml(key, "entries = [" + ", ".join(t if t.startswith("{ ") else f'"{t}"' for t in texts) + "]")


def part(name, table, more=""):
    return f'parts.{name} = {{ name = "{name}", table = "{table}"{more} }}\n'


def test_the_manuals_tables_survive_storage_and_export():
    page = (Path(__file__).parents[3] / "docs" / "tables.md").read_text("utf-8")
    game = Table(SPIES).write("".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))).game
    assert game.parts.tables.keys() == {"hideout", "bad-news", "raid"}
    assert load(save(game.parts), Parts) == game.parts
    exported = homebrew.write_file(game, game.library)
    assert Table(SPIES).write(exported.decode()).game == game
    assert {"hideout"} == offered(game, gm=False).keys() & game.parts.tables.keys()


def test_a_built_in_games_file_comes_with_its_tables():
    assert load(save(load_game(game_source(SPIES.id))), Game).tables == SPIES.tables != {}


def test_a_tables_own_replaces_or_adds_to_a_built_in_one_until_it_is_removed():
    game = (
        Table(SPIES).write(entries("place", "the moon") + toml("twist", 'adds = true\nentries = "Bees"')).game
    )
    assert [entry.text for entry in offered(game, gm=False)["place"].entries] == ["the moon"]
    assert game.tables["twist"].entries[:-1] == SPIES.tables["twist"].entries
    assert game.tables["twist"].entries[-1].text == "Bees"
    assert "twist" not in offered(game, gm=True)
    assert game.with_homebrew(homebrew.without(game, "place")).tables["place"] == SPIES.tables["place"]


def test_what_a_table_needs_cannot_be_removed():
    needs = '{ text = "{b}", if = { track = "debt" } }'
    game = Table(SPIES).write('[tracks.debt]\nname = "Debt"\n' + entries("a", needs) + entries("b", "x")).game
    for key in ("b", "debt"):
        with pytest.raises(Refused, match="still"):
            homebrew.without(game, key)


LONG = "x" * 600
REFUSED = {
    "no table “safehouse”. Did you mean “safe-house”": entries("a", "{safehouse}")
    + entries("safe-house", "x"),
    "Did you mean “character”": entries("a", "{charcter}"),
    "circle: a > a": entries("a", "x", "{a}"),
    "circle: surname > name > surname": entries("surname", "{name}"),
    "could come to 1202 characters": entries("a", "{b}{b}") + entries("b", LONG),
    "its parts could come to": toml("a", "".join(part(f"p{n}", "b") for n in range(6))) + entries("b", LONG),
    "could give 600 characters, and this takes 60": entries("title", LONG),
    "6 deep": "".join(entries(f"t{n}", f"{{t{n + 1}}}") for n in range(6)) + entries("t6", "x"),
    "could draw 51 times": entries("a", "{b}" * 50) + entries("b", "x"),
    "there are 501 of these": entries("a", *map(str, range(501))),
    "holds 100 tables": "".join(entries(f"t{n}", "x") for n in range(101)),
    "brace has no partner": entries("a", "{place"),
    "can't be blank": entries("a", " "),
    "either “entries” or “parts”": toml("a", "entries = []"),
    "“mission” has parts": entries("a", "{mission}"),
    "means something else": entries("character", "x"),
    "no table “twists”": toml("twists", 'adds = true\nentries = "x"'),
    "track as “hate”": entries("a", '{ text = "x", if = { track = "hate" } }'),
    "can never hold": entries("a", '{ text = "x", if = { track = "heat", least = 9 } }'),
    "track as “pane”": entries("a", '{ text = "x", then = { track = "pane", by = 1 } }'),
    "can end a story": entries("a", '{ text = "x", then = { retire = "roller" } }'),
    "“highest” compares": entries("a", '{ text = "x", highest = true }'),
    "needs a “name”, and a “number”": entries("deadline", "Dawn"),
    "becomes the award": entries("danger", '{ text = "x", number = 9 }'),
    "no part “q”": toml("a", part("p", "place", ', fits = "q"')),
    "band as “miss”": toml("a", 'band = "miss"\nentries = "x"'),
    "no move “flirty”": toml("a", 'band = "bust"\nmove = "flirty"\nentries = "x"'),
    "say which “band”": toml("a", 'move = "flirt"\nentries = "x"'),
}


@pytest.mark.parametrize("why", REFUSED)
def test_the_checker_refuses(why):
    with pytest.raises(Refused, match=re.escape(why)):
        Table(SPIES).write(REFUSED[why])


def test_a_games_file_is_checked_too():
    with pytest.raises(Refused, match="circle"):
        load_game(game_source(SPIES.id) + entries("a", "{a}").encode())
