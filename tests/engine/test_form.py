"""Effects and choices, as they are typed into a form."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import Refused, built_in_games, load, save
from engine.rulebook.form import moves as form
from engine.rulebook.form.boxes import BoxReader, Doubt, box_text
from engine.rulebook.schema.rules import Band, MoveRule
from engine.rulebook.schema.steps import (
    Ask,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    GiveExperience,
    GrantBonus,
    GrantTag,
    Option,
    Retire,
    Say,
    TakeCondition,
)
from tests.kit.table import learned_moves

SPIES, PACTS = built_in_games().values()
HEAT = ChangeTrack("heat", 1)


@pytest.mark.parametrize(
    ("game", "line", "steps"),
    [
        (SPIES, "Heat +1", [HEAT]),
        (SPIES, "+1 heat.", [HEAT]),
        (SPIES, "- heat+１", [HEAT]),
        (SPIES, "Pain −2 for Target", [ChangeTrack("pain", -2, who="target")]),
        (SPIES, "-1 Pain", [ChangeTrack("pain", -1)]),
        (SPIES, "{target}'s Heat becomes 0", [ChangeTrack("heat", to=0, who="target")]),
        (SPIES, "Heat +1, XP +1 and +1 Hook", [HEAT, GiveExperience(1), ChangeHooks(1)]),
        (SPIES, "Target gains 2 Hooks in Roller.", [ChangeHooks(2, "target")]),
        (SPIES, "You lose a Hook in {target}", [ChangeHooks(-1)]),
        (SPIES, "Experience +1 for every other spy", [GiveExperience(1, "others")]),
        (SPIES, "Roller gains the Cover bonus.", [GrantBonus("cover")]),
        (SPIES, "Roller gains the tag “Mr. X's” this mission", [GrantTag("Mr. X's", "mission")]),
        (SPIES, "Swap Lies and Clues", [ChangeStat("lies", swap="clues")]),
        (SPIES, "Roller is retired.", [Retire("roller")]),
        (SPIES, "Peril +1", [Ask("roller", among="tracks", then=(ChangeTrack("chosen", 1),))]),
        (SPIES, "She is seen. Heat +1. She runs!", [Say("She is seen."), HEAT, Say("She runs!")]),
        (SPIES, "The heat is on, at 9-5 jobs.\n\nRun.", [Say("The heat is on, at 9-5 jobs.\n\nRun.")]),
        (SPIES, "Take a condition", [Say("Take a condition")]),
        (PACTS, "Take a condition", [TakeCondition("any")]),
        (PACTS, "condition: Hopeless", [TakeCondition("hopeless")]),
        (PACTS, "Target clears a condition", [ClearCondition("any", "target")]),
        (PACTS, "Become Hopeless", [TakeCondition("hopeless")]),
        (PACTS, "Take a position", [Say("Take a position")]),
    ],
)
def test_a_line_is_read_and_reads_the_same_when_written_back(game, line, steps):
    reader = BoxReader(game)
    assert (list(reader.steps(line)), reader.doubts) == (steps, [])
    assert list(reader.steps(box_text(game, steps))) == steps


@pytest.mark.parametrize(
    ("heading", "changes"),
    [
        ("", {}),
        ("Pick 1:", {}),
        ("What now?", {"prompt": "What now?"}),
        ("What now? Choose two:", {"prompt": "What now?", "least": 2}),
        ("{target} picks one or both:", {"ask": "target", "most": 2}),
        ("The GM picks up to 2", {"ask": "gm", "least": 0, "most": 2}),
    ],
)
def test_a_list_is_a_choice(heading, changes):
    options = (Option("Pay", (Say("He smiles."), ChangeTrack("suspicion", 1))), Option("Walk on", (HEAT,)))
    ask = replace(Ask("roller", options=options), **changes)
    box = f"A clerk.\n{heading}\n- Pay: He smiles. Suspicion +1\n\n• Walk on (Heat +1)\nOnward."
    steps = BoxReader(SPIES).steps(box)
    assert steps == (Say("A clerk."), ask, Say("Onward."))
    assert BoxReader(SPIES).steps(box_text(SPIES, steps)) == steps


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (SPIES, "Haet +1", "Heat +1"),
        (SPIES, "Heat 1", "Heat +1"),
        (SPIES, "Pain +1, Suspision +1", "Pain +1, Suspicion +1"),
        (SPIES, "She is seen, Heat +1.", "She is seen. Heat +1."),
        (SPIES, "Take +1 forward", ""),
        (PACTS, "Take a conditon", "Roller takes a condition"),
        (PACTS, "Heat +1", ""),
    ],
)
def test_a_near_miss_is_doubted_and_is_text_meanwhile(game, typed, meant):
    reader = BoxReader(game)
    assert (reader.steps(typed), reader.doubts) == ((Say(typed),), [Doubt(typed, meant)])


@pytest.mark.parametrize(
    ("box", "cause"),
    [("Heat +11", "by 1 to 10"), ("Pick 3:\n- a\n- b", "its list has 2"), (f"- {'a' * 81}\n- b", "too long")],
)
def test_what_cannot_be_played_is_refused_by_cause(box, cause):
    with pytest.raises(Refused, match=cause):
        BoxReader(SPIES).steps(box)


def test_stored_text_stays_text_when_its_move_is_rewritten():
    old = MoveRule("Old", roll="lies", outcomes={"bust": (Say("Heat +1\nPick 1:\n- a\n- b"),)})
    typed = form.filled(SPIES, old) | {"on-shaky": "Pain +1"}
    move = form.read(SPIES, typed, old=old, literal=form.said_in(old)).move
    assert move.outcomes == old.outcomes | {"shaky": (ChangeTrack("pain", 1),)}


def test_only_a_move_that_the_form_gives_back_whole_fits_it():
    assert all(form.fits(SPIES, SPIES.moves[key]) for key in ("escape-notice", "resort-to-violence"))
    assert not form.fits(SPIES, SPIES.moves["assess-the-situation"])


@pytest.mark.parametrize("count", range(2, 7))
def test_any_number_of_bands_takes_five_boxes_at_most(count):
    game = replace(SPIES, bands=tuple(Band(f"b{n}", f"Band {n}", 2 * n) for n in range(count)))
    outcomes = {f"b{n}": (Say(f"Text {n}"), ChangeTrack("heat", n + 1)) for n in range(count)}
    move = MoveRule("Climb", roll="lies", outcomes=outcomes)
    typed = form.filled(game, move)
    assert (len(typed) <= 5, form.read(game, typed).move) == (True, move)


WORDS = [
    "Heat",
    "+1",
    "−",
    "Pick",
    "2",
    ":",
    "\n",
    "\n- ",
    ".",
    ",",
    "“",
    "”",
    "(",
    ")",
    "tag:",
    "{target}",
    "\u200b",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=25).map(" ".join))
def test_whatever_is_typed_is_refused_or_can_be_stored(box):
    with suppress(Refused):
        move = form.read(SPIES, {"name": "Any", "roll": "lies", "on-bust": box}).move
        assert load(save(move), MoveRule) == move


@pytest.mark.parametrize(
    ("heading", "who", "count", "prompt"),
    [
        ("They believe you, but choose 2:", "roller", 2, "They believe you."),
        ("It works and the GM picks two:", "gm", 2, "It works."),
        ("It works, and then pick 2", "roller", 2, "It works."),
        ("It works — Target picks 2:", "target", 2, "It works."),
        ("Two guards come. Pick 1:", "roller", 1, "Two guards come."),
        ("Heat +2, and pick 2:", "roller", 2, ""),
        ("Which one?", "roller", 1, "Which one?"),
    ],
)
def test_a_headings_last_clause_says_who_picks_how_many(heading, who, count, prompt):
    reader = BoxReader(SPIES)
    steps = reader.steps(f"{heading}\n- a\n- b\n- c")
    assert (steps[-1].ask, steps[-1].least, steps[-1].prompt, reader.doubts) == (who, count, prompt, [])
    assert reader.steps(box_text(SPIES, steps)) == steps


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("Ask two:", "Ask two. Pick 2:"),
        ("Ask 2. She answers truly.", "Ask 2. She answers truly. Pick 2:"),
        ("Ask up to three:", "Ask up to three. Pick up to 3:"),
        ("Ask five:", ""),
        ("They pick one:", ""),
        ("She flinches and picks 2:", ""),
        ("Choose two, but the GM picks one:", ""),
    ],
)
def test_a_count_that_was_not_read_is_asked_about(heading, meant):
    typed = {"name": "X", "roll": "lies", "on-bust": f"{heading}\n- a\n- b\n- c"}
    (doubt,) = form.read(SPIES, typed).doubts
    assert doubt == Doubt(heading, meant, of_count=True)
    assert form.read(SPIES, typed, literal=[heading]).doubts == ()
    if meant:
        assert form.read(SPIES, form.corrected(typed, doubt)).doubts == ()


@pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)
def test_a_form_sent_back_unchanged_changes_nothing(game):
    game = game.with_homebrew(learned_moves(game))
    moves = [move for move in game.homebrew.values() if form.fits(game, move)]
    assert any(move.standing_only for move in moves)
    for move in moves:
        typed = form.filled(game, move)
        assert form.read(game, typed, old=move, literal=form.said_in(move), villain=move.villain).move == move
