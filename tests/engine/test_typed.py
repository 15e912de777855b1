import pytest
from msgspec.structs import replace

from engine import Refused, actions
from engine.model.prompts import Needs
from engine.typed.dice import read_dice

A, B = "Ange", "Beatrice"
CURLY, STRAIGHT = "Mara “Ace” Voss", 'Mara "Ace" Voss'


def wide(text):
    return "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text)


@pytest.mark.parametrize(
    "typed",
    [
        *("+2+1+0-1", "+2 +1 +0−1", "2 1 0-1", "2 1 0 - 1", "+ 2, + 1, 0, − 1", "2-1-0--1", "2 1 0 —1"),
        *(
            wide("+2 +1 0 -1"),
            wide("2,1,0,-1"),
            "\u0662 \u0661 \u0660 -\u0661",
            "2\u30011\u30010\u3001\u30fc1",
        ),
    ],
)
def test_a_minus_is_never_lost(pacts, typed):
    assert list(pacts.join("Dot", typed)["Dot"].stats.values()) == [2, 1, 0, -1]


@pytest.mark.parametrize(
    ("typed", "stats"),
    [("2 - 1 - 1", [2, 1, 1]), ("2 -1 -1", [2, -1, -1]), ("+2-1-1", [2, -1, -1]), ("2−1−1", [2, -1, -1])],
)
def test_hyphens_part_numbers_only_if_nothing_else_does(table, typed, stats):
    assert list(table.join("Dot", typed)["Dot"].stats.values()) == stats


@pytest.mark.parametrize("typed", ["2-0 -1", "Lies - 1, Clues - 1, Weapons - 1"])
def test_a_hyphen_that_could_be_either_is_refused(table, typed):
    with pytest.raises(Refused, match="can't read"):
        table.join("Dot", typed)


@pytest.mark.parametrize("typed", [wide("4 5"), wide("4,5"), "4\u30015", "4-5", "\u0664 \u0665"])
def test_dice_are_read_like_stats(table, typed):
    assert read_dice(table.game, typed) == (4, 5)


@pytest.mark.parametrize("typed", ['"Beatrice"', "“beatrice”", "'Beatrice'", "«Beatrice»", "@Beatrice"])
def test_a_quoted_name_that_matches_a_sheet_is_that_sheet(table, typed):
    assert table.move(A, "Flirt", typed, dice=(3, 3)).roll.target == table[B].id


@pytest.mark.parametrize(("typed", "name"), [('"a guard"', "a guard"), ("Someone else: Beatrice", B)])
def test_a_stranger(table, typed, name):
    roll = table.move(A, "Flirt", typed, dice=(3, 3)).roll
    assert (roll.target, roll.stranger) == (None, name)


def test_the_start_of_a_name_in_quotes_is_asked_about(table):
    with pytest.raises(Needs) as asked:
        table.move(A, "Flirt", '"Bea"')
    assert [way.label for way in asked.value.completions] == [B, "Someone else"]


@pytest.mark.parametrize(
    ("one", "other"), [(CURLY, STRAIGHT), ("O'Hara", "O\u2018Hara"), ("Jo-Ann", "Jo\u2013Ann")]
)
def test_a_keyboards_punctuation_makes_no_second_name(table, one, other):
    with pytest.raises(Refused, match="already"):
        table.join(one, "2 1 1").join(other, "2 1 1")
    assert table.track(other, "heat", 1)[one].tracks == {"heat": 1}


def test_stored_names_that_differ_only_in_quotes_stay_sound_and_apart(table):
    twins = {A: CURLY, B: STRAIGHT}
    cast = tuple(replace(c, name=twins.get(c.name, c.name)) for c in table.state.characters)
    table.state = replace(table.state, characters=cast)
    table.track(CURLY, "heat", 1).track(STRAIGHT, "heat", 2).do(A, actions.EditCharacter(CURLY, "she/her"))
    assert (table[CURLY].tracks, table[STRAIGHT].tracks) == ({"heat": 1}, {"heat": 2})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://example.com/Zoë at sea.png", "https://example.com/Zo%C3%AB%20at%20sea.png"),
        ("<https://example.com/a%20b.png?ex=1>", "https://example.com/a%20b.png?ex=1"),
        ("https://zoë.example/a.png", "https://xn--zo-ija.example/a.png"),
        (
            "https://cdn.discordapp.com/attachments/1/2/a.png?ex=6&is=5&hm=f&",
            "https://cdn.discordapp.com/attachments/1/2/a.png",
        ),
        (
            "https://media.discordapp.net/attachments/1/2/a.png?ex=6&is=5&hm=f&=&format=webp&width=9",
            "https://media.discordapp.net/attachments/1/2/a.png",
        ),
    ],
)
def test_a_portrait_link_is_made_to_last(table, typed, kept):
    assert table.do(A, actions.EditCharacter(A, portrait=typed))[A].portrait == kept


@pytest.mark.parametrize("typed", ["a.png", "https://", "https://[x", "https://a b.com/", "https://a..b/"])
def test_what_is_no_link_is_refused(table, typed):
    with pytest.raises(Refused, match="web link"):
        table.do(A, actions.EditCharacter(A, portrait=typed))
