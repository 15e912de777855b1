import re
from itertools import permutations

import pytest

from bot.hookmap import Spy, alt_text, mark
from bot.hookmap.lettering import fit, font
from bot.hookmap.names import drawable


def test_marks_are_distinct_and_never_look_like_counts():
    marks = [mark(index) for index in range(100)]
    assert marks[:3] == ["A", "B", "C"]
    assert len(set(marks)) == 100
    assert all(re.fullmatch("[A-HJ-NP-Z]{1,2}", letters) for letters in marks)


@pytest.mark.parametrize("name", ["Zoë", "Nguyễn Thị Ánh", "Наташа", "Σαπφώ", "**Q**"])
def test_names_the_font_has_are_kept(name):
    assert drawable(name) == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("小林 美咲", "(see key)"),
        ("Zoë さくら", "(see key)"),
        ("ليلى", "(see key)"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eVes\u200bper\n", "Vesper"),
        ("Q" + "\u0301" * 30, "Q\u0301"),
        ("🌹", "(see key)"),
        ("🌹🌹🌹🌹🌹 Vesper", "Vesper"),
        ("\u200b\ufe0f\ud800", "(see key)"),
    ],
)
def test_a_name_is_never_respelt(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("name", ["W" * 40, "Contessa Maria-Valentina di Montefiascon", "Q"])
def test_names_fit_their_room(name):
    lines, size = fit(name, 270, 2, 42)
    assert len(lines) <= 2
    assert all(font(size).getlength(line) <= 272 for line in lines)
    assert "".join(lines) == name or lines[-1].endswith("…")


def test_alt_text_tells_the_whole_of_a_small_table():
    assert alt_text([Spy("Vesper"), Spy("美玲", retired=True)], {(0, 1): 1, (1, 0): 3}) == (
        "Hook map of 2 spies. A: Vesper. B: 美玲 (retired). "
        "美玲 holds 3 Hooks in Vesper. Vesper holds 1 Hook in 美玲."
    )


def test_alt_text_tells_namesakes_apart():
    assert alt_text([Spy("Q"), Spy("Q")], {(1, 0): 2}).endswith("B holds 2 Hooks in A.")


@pytest.mark.parametrize("name", ["Q", "🌹" * 40])
@pytest.mark.parametrize("size", [8, 12, 100])
def test_cut_alt_text_fits_and_accounts_for_the_rest(size, name):
    hooks = dict.fromkeys(permutations(range(size), 2), 9999)
    text = alt_text([Spy(name)] * size, hooks)

    def more(what):
        return sum(map(int, re.findall(rf"(\d+) more {what}", text)))

    assert len(text.encode("utf-16-le")) <= 2 * 1024
    assert text.count(f": {name}.") + more("sp") == size
    assert text.count(" holds ") + more("Hook") == len(hooks)
