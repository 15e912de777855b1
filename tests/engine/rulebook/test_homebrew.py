from pathlib import Path

import pytest

from engine import Refused, limits
from engine.model.actions import Learn
from engine.rulebook.library import homebrew
from engine.rulebook.schema.rules import Library
from tests.kit.table import PACTS, SPIES

A, B, C = "Ange", "Beatrice", "Chise"
EXAMPLES = Path(__file__).parents[2] / "fixtures/homebrew-1"
SPECIAL = (EXAMPLES / "special-moves.toml").read_text("utf-8")
PACT = (EXAMPLES / "pact-moves.toml").read_text("utf-8")


def read(data, game=SPIES):
    return homebrew.merged(game, homebrew.read_file(game, data if isinstance(data, bytes) else data.encode()))


def test_an_example_takes_hook_spends_and_asks_the_target(table):
    table.write(SPECIAL).do(A, Learn("take")).hooks(A, B, 1).hooks(C, A, 1)
    table.move(A, "Take the Fall", B, dice=(2, 3)).spend(C, 1).answer(B, "Keep quiet")
    assert (table[A].tracks, table.hooks_between(A, B)) == ({"suspicion": 1}, (2, 0))


def test_an_example_with_no_roll(table):
    table.write(SPECIAL).do(A, Learn("open the")).track(B, "pain", 5).move(A, "Open the Safe House").answer(
        A, B
    )
    assert (table[A].tracks, table[B].tracks, table.state.open) == ({"heat": 1}, {"pain": 4}, ())


def test_a_pact_move_example(pacts):
    pacts.write(PACT).do("Mira", Learn("star")).move("Mira", "Starlight Ward", dice=(6, 6)).answer(
        "Mira", "Spiteful"
    )
    assert (pacts["Mira"].conditions, pacts["Mira"].tags[0].text) == (("spiteful",), "Warded")


def test_removing_a_move_does_not_strand_it(table):
    table.write(SPECIAL).do(A, Learn("take")).hooks(C, A, 1).move(A, "Take the Fall", B, dice=(3, 3))
    table.game = SPIES
    assert table.spend(C, 1).answer(B, "Own up")[B].experience == 1


@pytest.mark.parametrize(("game", "text"), [(SPIES, SPECIAL), (PACTS, PACT)])
def test_an_export_imports_the_same(game, text):
    moves = read(text, game)
    assert read(homebrew.write_file(game, moves), game) == moves


@pytest.mark.parametrize("game", [SPIES, PACTS])
def test_the_built_in_moves_are_in_the_same_format(game):
    assert homebrew.read_file(game, homebrew.write_file(game, Library(game.moves))).moves == game.moves


@pytest.mark.parametrize(
    "saved",
    [
        SPECIAL.encode("utf-8-sig"),
        SPECIAL.encode("utf-16"),
        f"```toml\n{SPECIAL}```\n".encode(),
        SPECIAL.encode("utf-16-be"),
        SPECIAL.replace("\n", "\r\n").encode(),
        SPECIAL.replace("\n", "\r").encode(),
        SPECIAL.replace("name =", "Name =")
        .replace("[moves.", "[MOVES.")
        .replace('"lies"', '"Lies"')
        .encode(),
        SPECIAL.replace('"Forged Papers"', "“Forged Papers”").encode(),
    ],
)
def test_a_file_as_windows_or_a_phone_saves_it_reads_the_same(saved):
    assert read(saved) == read(SPECIAL)


def test_dots_and_speech_in_a_text_and_a_line_break_in_a_table_all_load():
    about = "Tick. Tock. " * 13 + "She says “now”."
    text = f"[moves.a] # it's “odd\nname = “Ange's”\nabout = \"{about}\"\n"
    text += "then = [{ say = “““Go”””,\n gm = true, }]"
    move = read(text).moves["a"]
    assert (move.name, move.about, move.outcomes["then"][0].say) == ("Ange's", about, "Go")


def nested(depth):
    return '[{ ask = "roller", options = [{ label = "On", then = ' * depth + "[]" + " }] }]" * depth


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ('rol = "lies"', "move “Third”: there is no key “rol”. Did you mean “roll”"),
        ('roll = "lies"\nflawles = "x"', "Did you mean “flawless”"),
        ('roll = "lie"', "Did you mean “lies”"),
        ('then = [{ trak = "heat", by = 1 }]', "no key “trak”. Did you mean “track”"),
        ('then = [{ track = "haet", by = 1 }]', "Did you mean “heat”"),
        ('then = [{ track = "heat" }]', "“by” an amount or “to”"),
        ('then = [{ track = "heat", by = 101 }]', "from -100 to 100"),
        ('then = [{ track = "heat", by = "one" }]', "whole number"),
        ('then = [{ say = "x", experience = 1 }]', "its own step"),
        ("then = [{ hooks = 1 }]", "the move has none"),
        ('target = "character"\nthen = [{ hooks = 1, in = "roller" }]', "in themselves"),
        ('then = [{ condition = "any" }]', "this game has no condition"),
        ('then = [{ experience = 1, who = "chosen" }]', "among characters"),
        ('then = [{ ask = "roller" }]', "either “options”"),
        ('then = [{ ask = "roller", least = 2, options = [{ label = "a" }] }]', "more picks than"),
        ('then = [{ ask = "roller", options = [{ label = "a" }, { label = "A" }] }]', "label of its own"),
        ('then = [{ tag = "x", move = "flirts", band = "bust" }]', "Did you mean “flirt”"),
        ('then = "{roler} waves"', "Did you mean “roller”"),
        ('bust = "x"', "has no “roll”"),
        ('roll = "hooks"', "someone to aim at"),
        ("villain = true", "has no villains"),
        (f"then = {nested(5)}", "nested 4 deep"),
        (f"then = {nested(300)}", "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("then = [" + "{ experience = 1 }," * 101 + "]", "100 steps"),
        ('about = "Say “hi”"\nthen = "open', "line 8"),
        ("then = oops", "line 7.*then = oops"),
    ],
    ids=lambda value: value[:30],
)
def test_a_flaw_is_named(body, reason):
    with pytest.raises(Refused, match=reason):
        read(f'[moves.a]\nname = "A"\n[moves.b]\nname = "B"\n[moves.c]\nname = "Third"\n{body}\n')


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b" \r\n# To do\r\n", "is empty"),
        (b"format = 2", "no moves"),
        (b'rollFormula = "2d6"\n[character.stats]\ncool = "Cool"', "another tool: it is a Foundry"),
        (b'[package]\nname = "a"\n[dependencies]', "another tool"),
        (b'{\n "name": "Move", "type": "move" }', "it is JSON"),
        (b'[tracks.a]\nname = "A"\nbottom = 1', "no such key as “bottom”. The choices"),
        (b'[moves.a]\nname = "A"\nchallenge = 1', "no such key as “challenge”. The choices"),
        (PACT.encode(), "another game"),
        (b"format = 4", "newer release"),
        (b'[move.a]\nname = "A"', "Did you mean “moves”"),
        (b'[moves.flirt]\nname = "Mine"', "own moves"),
        (b'[moves.mine]\nname = "FLIRT"', "has that name already"),
        ('[moves.a]\nname = "Café"'.encode("cp1252"), "Line 2 .* UTF-8"),
        (b"\x89PNG", "Save it as plain text"),
        (b"#" * (limits.HOMEBREW_BYTES + 1), "over 1 MB"),
        ("".join(f'[moves.m{n}]\nname = "M{n}"\n' for n in range(401)).encode(), "most is 400"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_whole_file_is_refused_by_cause(data, reason):
    with pytest.raises(Refused, match=reason):
        read(data)
