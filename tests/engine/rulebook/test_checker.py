"""What the checker refuses in the move language, and what it says."""

import pytest

from engine import Refused
from tests.kit.table import PACTS, SPIES, Table

PARTS = """
[tracks]
favours = { name = "Favours", top = 3 }
pool = { name = "Pool", shared = true }
[moves.other]
name = "Other"
then = "It happens."
[moves.stance]
name = "Stance"
changes = [{ modifier = 1 }]
[moves.piece]
name = "Piece"
part_of = "other"
"""


def refusal(game, text):
    with pytest.raises(Refused) as refused:
        Table(game).write(text)
    return str(refused.value)


def options(count, word="o"):
    return "[" + ", ".join(f'{{ label = "{word}{n}" }}' for n in range(count)) + "]"


MOVES = [
    ('needs = [{ track = "favors" }]', "needs > #1: there is no track “favors”. Did you mean “favours”?"),
    ("needs = [{ least = 1 }]", "a test needs one of the keys"),
    ('needs = [{ track = "heat", stat = "lies" }]', "reads one thing"),
    ('needs = [{ track = "heat", least = 6 }]', "can never hold"),
    ('needs = [{ track = "heat", least = 0 }]', "always holds"),
    ('needs = [{ track = "heat", least = 3, most = 2 }]', "no less than"),
    ('needs = [{ track = "heat", least = 3 }, { track = "heat", most = 2 }]', "can't hold together"),
    ('needs = [{ hooks = "target" }]', "the move has none"),
    ('needs = [{ hooks = "roller" }]', "in themselves"),
    ('needs = [{ condition = "any" }]', "this game has no condition"),
    ('cost = [{ track = "favours", by = -4 }]', "cost > #1: this can never be paid"),
    ('cost = [{ retire = "roller" }]', "a cost can't retire"),
    ('cost = [{ learn = "other" }]', "a cost can't retire"),
    ('cost = [{ say = "Ouch" }]', "only effects can go here"),
    ('once = "session"', "once: there is no choice “session”"),
    ("modifier = 1", "has no “roll”"),
    ('roll = "flat"\nper = { track = "heat" }', "“per” multiplies “modifier”"),
    ('roll = "lies"\nadvantage = 2', "must be -1, 0 or 1"),
    ('roll = "lies"\ncritical = "Wow"', "has no criticals"),
    ('roll = "lies"\ncritical_at = 12', "add the steps"),
    ('roll = "lies"\ncritical = "Wow"\ncritical_at = 9', "10 or more"),
    ('then = [{ if = { track = "heat" } }]', "needs a test, and steps"),
    ('then = [{ if = { track = "heat" }, else = [{ bonus = "covr" }] }]', "else > #1: there is no bonus"),
    ('then = [{ stat = "lies" }]', "“by” an amount or by a “swap”"),
    ('then = [{ stat = "lies", swap = "lies" }]', "with itself"),
    ('then = [{ stat = "chosen", by = 1 }]', "among stats"),
    ('then = [{ learn = "othr" }]', "Did you mean “other”"),
    ('then = [{ learn = "flirt" }]', "isn't a move that is learned"),
    ('then = [{ retire = "others" }]', "everyone else's story"),
    ('then = [{ track = "favours", to = 4 }]', "stops at 3"),
    ('then = [{ track = "pool", by = 1, who = "others" }]', "the whole table's"),
    ('then = [{ say = "x", speaker = "target" }]', "the move has none"),
    ('then = [{ say = "x", speaker = "roller", gm = true }]', "not both"),
    ('then = [{ ask = "roller", among = "moves" }]', 'use the step { learn = "any" }'),
    ('then = [{ ask = "roller", among = "marked" }]', 'use the step { clear = "any" }'),
    (
        'then = [{ ask = "roller", options = [{ label = "a", cost = [{ bonus = "x" }] }] }]',
        "no such bonus as “x”",
    ),
    ('part_of = "piece"', "itself part of a move"),
    ('part_of = "mine"', "itself part of a move"),
    ("learned = true\neveryone = true", "disagree"),
    ('once = "scene"\nchanges = [{ modifier = 1 }]', "never made"),
    ('changes = [{ move = "flirts", modifier = 1 }]', "changes > #1 > move: there is no move “flirts”"),
    ('changes = [{ move = "flirt" }]', "changes nothing"),
    ('changes = [{ band = "bust", modifier = 1 }]', "before the result is known"),
    ('changes = [{ band = "flawles", then = "x" }]', "Did you mean “flawless”"),
    ('changes = [{ band = "bust", total = 12, then = "x" }]', "never in that band"),
    ('changes = [{ move = "flirt", roll = "lies" }]', "rolls this already"),
    ('changes = [{ move = "other", modifier = 1 }]', "Other has no roll"),
    ('changes = [{ move = "stance", then = "x" }]', "Stance is never made"),
    ('changes = [{ result = "bust" }]', "at least Bust already"),
    ('changes = [{ whose = "against", result = "flawless" }]', "at most Flawless already"),
    ('changes = [{ whose = "others", then = ["x", { retire = "roller" }] }]', "can end a story"),
    ('changes = [{ move = "flirt", band = "bust", picks = 1 }]', "asks no question"),
    ('changes = [{ move = "flirt", instead = true, picks = 1 }]', "takes away the question"),
    ('changes = [{ move = "flirt", options = [{ label = "an offer" }] }]', "that label already"),
    (f'changes = [{{ move = "flirt", options = {options(19)} }}]', "over 20 options"),
    ("changes = { modifier = 1, move = [" + '"flirt",' * 41 + "] }", "the most is 40"),
    ("changes = [" + "{ modifier = 1 }," * 9 + "]", "may have 8"),
    ("changes = [{ then = [" + '"x",' * 101 + "] }]", "100 steps"),
    ('reacts = [{ on = "hook-gaind", then = "x" }]', "Did you mean “hook-gained”"),
    ('reacts = [{ on = "condition-marked", then = "x" }]', "never happens"),
    ('reacts = [{ on = "scene-end", track = "heat", then = "x" }]', "nothing to do with a track"),
    ('reacts = [{ on = "scene-end", then = [] }]', "does nothing"),
    ('reacts = [{ on = "scene-end", then = [{ hooks = 1 }] }]', "there is none here"),
    ('reacts = [{ on = "scene-end", then = [{ retire = "roller" }] }]', "can end a story"),
]


@pytest.mark.parametrize(("body", "reason"), MOVES, ids=lambda value: value[:40])
def test_a_flaw_in_a_move_is_named_with_its_move(body, reason):
    said = refusal(SPIES, f'[moves.mine]\nname = "Mine"\n{body}\n{PARTS}')
    assert said.startswith("In move “Mine”")
    assert reason in said


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[tracks.a]\nname = "A"\ntop = 2\nstart = 3', "tracks > a > start: this is past"),
        ('[tracks.a]\nname = "A"\ncrisis = "flirt"', "is a counter"),
        ('[tracks.a]\nname = "heat"', "has that name already"),
        ('[tracks.chosen]\nname = "A"', "means something else"),
        ('[tracks."a b"]\nname = "A"', "letters, digits and hyphens"),
        ('[bonuses.a]\nname = "A"\nby = 0', "does nothing"),
        ('[bonuses.a]\nname = "A"\nby = -1', "nobody would claim"),
        ('[bonuses.a]\nname = "A"\nmove = "flirts"', "Did you mean “flirt”"),
        ('[playbooks.a]\nname = "A"\nmoves = ["flirt"]', "isn't a move that is learned"),
        ('[playbooks.a]\nname = "A"\nchoose = ["m"]\npicks = 2\n[moves.m]\nname = "M"', "more than the 1"),
        ('[playbooks.a]\nname = "A"\nchoose = "m"\nmoves = "m"\n[moves.m]\nname = "M"', "listed twice"),
        ('[playbooks.a]\nname = "A"\nspreads = [2, 1, 0]', "a value for each stat"),
        ('[playbooks.a]\nname = "A"\nspreads = [[9, 1, 0]]', "from −1 to +3"),
        ('[playbooks.a]\nname = "A"\nthen = [{ hooks = 1 }]', "there is none here"),
        ("".join(f'[tracks.t{n}]\nname = "T{n}"\n' for n in range(51)), "holds 50 tracks"),
    ],
    ids=lambda value: value[:40],
)
def test_a_flaw_in_a_part_is_named(text, reason):
    assert reason in refusal(SPIES, text)


def test_a_game_with_no_missions_has_no_start_of_one():
    assert "has no missions" in refusal(
        PACTS, '[moves.a]\nname = "A"\nreacts = { on = "mission-start", then = "x" }'
    )


def test_options_from_several_moves_must_fit_one_card_together():
    def adding(word):
        return (
            f'[moves.{word}]\nname = "{word}"\nchanges = {{ move = "flirt", options = {options(10, word)} }}'
        )

    assert "over 20 options" in refusal(Table(SPIES).write(adding("a")).game, adding("b"))


def test_a_change_to_a_part_is_checked_against_the_moves_that_use_it():
    table = Table(SPIES).write(PARTS).write('[moves.a]\nname = "A"\ncost = { track = "favours", by = -3 }')
    assert "In move “A” > cost" in refusal(table.game, '[tracks.favours]\nname = "Favours"\ntop = 2')


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("about = “She says “hello” first”", "“ (left double quotation mark)"),
        ("about = ‘single’", "‘ (left single quotation mark)"),
        ("about = 'half’", "’ (right single quotation mark)"),
        ('then = [{ track = "heat", by = −1 }]', "− (minus sign)"),
        ('then = [{ track = "heat", by = –1 }]', "– (en dash)"),
        ('then = [{ track = "heat"， by = 1 }]', "， (fullwidth comma)"),
    ],
)
def test_a_character_that_a_phone_put_in_is_named_with_its_line(line, named):
    assert f"line 3 has the character {named}" in refusal(SPIES, f"[moves.a]\nname = “A”\n{line}\n")


def test_curly_speech_survives_a_phones_punctuation_on_other_lines():
    move = Table(SPIES).write('[moves.a]\nname\u00a0= “A”\nabout = "Say “hi”."').game.moves["a"]
    assert (move.name, move.about) == ("A", "Say “hi”.")
