"""A name is compared in one way, whatever its script, and a game's own words get English right."""

import pytest

from engine import Refused, actions
from engine.grammar import a, plural
from engine.model.prompts import Needs
from engine.text import counted, find, nearest
from engine.typed.portraits import read_portrait

NAMES = ["Thúy", "Thủy", "Zoë", "Søren", "İpek", "Işık", "Алёна", "שָׂרָה", "مُحَمَّد", "がく", "कमल", "Ana", "Aná"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("THỦY", "Thủy"),
        ("Thu\u0301y", "Thúy"),
        ("Thú", "Thúy"),
        ("thuy", None),
        ("Thùy", None),
        ("zoe", "Zoë"),
        ("Zoé", None),
        ("sor", "Søren"),
        ("ipek", "İpek"),
        ("IŞIK", "Işık"),
        ("алена", "Алёна"),
        ("שרה", "שָׂרָה"),
        ("محمد", "مُحَمَّد"),
        ("かく", None),
        ("कमला", None),
        ("ana", "Ana"),
    ],
)
def test_marks_that_differ_make_another_name_and_none_at_all_still_finds_her(typed, meant):
    assert find(typed, {f"#{name}": name for name in NAMES}) == (meant and f"#{meant}")


def test_suggestions_put_the_marks_that_were_typed_first():
    assert nearest("Thủ", {"1": "Thúy", "2": "Thủy", "3": "Ange"}) == ["2", "1"]


def test_a_move_is_never_rolled_at_a_name_with_other_marks(table):
    def asked(target):
        with pytest.raises(Needs) as needs:
            table.do("Ange", actions.StartMove("Flirt", target=target))
        return [option.label for option in needs.value.completions]

    table.join("Thúy", "2 1 1")
    assert asked("Thủy") == ["Thúy", "Someone else"]
    table.join("Thủy", "2 1 1")
    assert asked("Thuy") == ["Thúy", "Thủy", "Someone else"]


@pytest.mark.parametrize(
    "pair",
    [
        "a Discovery, Discoveries",
        "a Key, Keys",
        "a Crisis, Crises",
        "a Boss, Bosses",
        "a Bonus, Bonuses",
        "a Witch, Witches",
        "a Monarch, Monarchs",
        "a Thief, Thieves",
        "a Hero, Heroes",
        "a Swordswoman, Swordswomen",
        "a Human, Humans",
        "a Person, People",
        "an Oath of Blood, Oaths of Blood",
        "an Heir, Heirs",
        "an Honour, Honours",
        "a Unit, Units",
        "an Undoing, Undoings",
        "a Eulogy, Eulogies",
        "an Élan, Élans",
        "an NPC, NPCs",
        "a PC, PCs",
        "a Долг, Долг",
    ],
)
def test_a_games_own_word_has_its_article_and_plural(pair):
    one, many = pair.split(", ")
    article, noun = one.split(" ", 1)
    assert (a(noun), a(f"**{noun}**")) == (one, f"{article} **{noun}**")
    assert (plural(noun), counted(2, noun), counted(1, noun)) == (many, f"2 {many}", f"1 {noun}")


@pytest.mark.parametrize(
    "link",
    ["discord.com/channels/1/2/3", "ptb.discord.com/channels/@me/2/3", "discordapp.com/channels/1/2"],
)
def test_a_link_to_a_message_is_no_portrait(link):
    with pytest.raises(Refused, match="links to a message"):
        read_portrait(f"https://{link}")
