from pathlib import Path

import pytest

from bot.__main__ import main

ROOT = Path(__file__).parents[2]
LIGHTHOUSE = ROOT / "tests/fixtures/lighthouse.toml"
MOVE = '[moves.wave]\nname = "Wave"\nthen = "{roller} waves."\n'


@pytest.mark.parametrize(
    "file",
    [LIGHTHOUSE, *ROOT.glob("engine/games/*.toml"), *ROOT.glob("tests/fixtures/homebrew-1/*-moves.toml")],
)
def test_the_files_that_we_ship_are_sound(file, capsys):
    assert main(["check", str(file)]) == 0
    said = capsys.readouterr()
    assert ("sound" in said.out.lower(), said.err) == (True, "")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "can't be read"),
        ("name = ", "isn't valid TOML"),
        (LIGHTHOUSE.read_text("utf-8").replace("spreads", "spreeds"), "spreeds"),
        (f'game = "sealed-pacts"\n{MOVE}roll = "lies"', "lies"),
        (MOVE, "add --game"),
    ],
    ids=["missing", "syntax", "game", "homebrew", "no game"],
)
def test_a_fault_is_named(tmp_path, capsys, text, reason):
    file = tmp_path / "mine.toml"
    if text:
        file.write_text(text, "utf-8")
    assert main(["check", str(file)]) == 1
    said = capsys.readouterr()
    assert (said.out, said.err.startswith(str(file)), reason in said.err) == ("", True, True)


def test_homebrew_for_a_game_in_a_file(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(MOVE)
    assert main(["check", str(tmp_path / "mine.toml"), "--game", str(LIGHTHOUSE)]) == 0
    assert "with 1 move." in capsys.readouterr().out


@pytest.mark.parametrize(("game", "reason"), [("chess", "no game called"), ("gone.toml", "can't be read")])
def test_practice_names_a_game_that_it_cant_play(capsys, game, reason):
    assert (main(["practice", game]), reason in capsys.readouterr().err) == (2, True)
