"""Effects and choices, as they are typed into a form."""

import pytest
import tomli_w
from msgspec.structs import replace

from engine import Refused
from engine.rulebook.form import moves as form
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Band, Library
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
from tests.kit.games.third_games import KITCHEN
from tests.kit.readings import saved
from tests.kit.table import PACTS, SPIES, Table

HEAT = ChangeTrack("heat", 1)


def boxed(game, text, **more):
    return form.read(game, {"name": "Trial", "roll": "flat", f"on-{game.bands[0].id}": text}, **more)


def steps_of(game, text):
    """What one box is read as. It asks nothing, and the form can give it back."""
    reading = boxed(game, text)
    assert (reading.doubts, form.fits(saved(game, reading), reading.key)) == ((), True)
    return list(reading.move.outcomes[game.bands[0].id])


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
        (PACTS, "Take a condition", [TakeCondition("any")]),
        (PACTS, "condition: Hopeless", [TakeCondition("hopeless")]),
        (PACTS, "Target clears a condition", [ClearCondition("any", "target")]),
        (PACTS, "Become Hopeless", [TakeCondition("hopeless")]),
        (PACTS, "Take a position", [Say("Take a position")]),
    ],
)
def test_a_line_is_read_and_reads_the_same_when_written_back(game, line, steps):
    assert steps_of(game, line) == steps


@pytest.mark.parametrize(
    ("heading", "changes"),
    [
        ("", {}),
        ("Pick 1:", {}),
        ("What now?", {"prompt": "What now?"}),
        ("What now? Choose two:", {"prompt": "What now?", "least": 2}),
        ("{roller} picks one or both:", {"most": 2}),
        ("The GM picks up to 2", {"ask": "gm", "least": 0, "most": 2}),
    ],
)
def test_a_list_is_a_choice(heading, changes):
    options = (Option("Pay", (Say("He smiles."), ChangeTrack("suspicion", 1))), Option("Walk on", (HEAT,)))
    ask = replace(Ask("roller", options=options), **changes)
    box = f"A clerk.\n{heading}\n- Pay: He smiles. Suspicion +1\n\n• Walk on (Heat +1)\nOnward."
    assert steps_of(SPIES, box) == [Say("A clerk."), ask, Say("Onward.")]


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (SPIES, "Haet +1", "Heat +1"),
        (SPIES, "Heat 1", "Heat +1"),
        (SPIES, "Pain +1, Suspision +1", "Pain +1, Suspicion +1"),
        (SPIES, "Take a condition", ""),
        (PACTS, "Take a conditon", "Take a condition"),
        (PACTS, "Heat +1", ""),
    ],
)
def test_a_near_miss_is_doubted_and_is_text_meanwhile(game, typed, meant):
    reading = boxed(game, typed)
    (doubt,) = reading.doubts
    assert (list(reading.move.every_step()), doubt.typed, "".join(doubt.meant.values())) == (
        [Say(typed)],
        typed,
        meant,
    )


@pytest.mark.parametrize(
    ("box", "cause"),
    [("Heat +11", "by 1 to 10"), ("Pick 3:\n- a\n- b", "its list has 2")],
)
def test_what_cannot_be_played_is_refused_by_cause(box, cause):
    with pytest.raises(Refused, match=cause):
        boxed(SPIES, box)


def test_stored_text_stays_text_when_its_move_is_rewritten():
    old = MoveRule("Old", roll="lies", outcomes={"bust": (Say("Heat +1\nPick 1:\n- a\n- b"),)})
    game = SPIES.with_homebrew(Library({"old": old}))
    typed = form.filled(game, "old") | {"on-shaky": "Pain +1"}
    move = form.read(game, typed, rewriting="old", literal=form.said_in(game, "old")).move
    assert move.outcomes == old.outcomes | {"shaky": (ChangeTrack("pain", 1),)}


def test_only_a_move_that_the_form_gives_back_whole_fits_it():
    assert all(form.fits(SPIES, key) for key in ("escape-notice", "resort-to-violence"))
    assert not form.fits(SPIES, "assess-the-situation")


@pytest.mark.parametrize("count", range(2, 7))
def test_any_number_of_bands_takes_five_boxes_at_most(count):
    game = replace(SPIES, bands=tuple(Band(f"b{n}", f"Band {n}", 2 * n) for n in range(count)))
    outcomes = {f"b{n}": (Say(f"Text {n}"), ChangeTrack("heat", n + 1)) for n in range(count)}
    move = MoveRule("Climb", roll="lies", outcomes=outcomes)
    typed = form.filled(game.with_homebrew(Library({"climb": move})), "climb")
    assert (len(typed) <= 5, form.read(game, typed).move) == (True, move)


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
        ("Ask two:", "roller", 2, ""),
        ("They pick one:", "target", 1, ""),
        ("The GM chooses one:", "gm", 1, ""),
    ],
)
def test_a_headings_last_clause_says_who_picks_how_many(heading, who, count, prompt):
    ask = steps_of(SPIES, f"{heading}\n- a\n- b\n- c")[-1]
    assert (ask.ask, ask.least, ask.prompt) == (who, count, prompt)


@pytest.mark.parametrize(
    "heading", ["Two things go wrong:", "She flinches and picks 2:", "The guard chooses:"]
)
def test_a_heading_that_was_not_read_is_asked_about(heading):
    typed = {"name": "X", "roll": "lies", "on-bust": f"{heading}\n- a\n- b\n- c"}
    (doubt,) = form.read(SPIES, typed).doubts
    assert (doubt.typed, bool(doubt.meant)) == (heading, True)
    assert form.read(SPIES, typed, literal=[heading]).doubts == ()
    for meant in doubt.meant.values():
        assert form.read(SPIES, form.corrected(typed, doubt, meant)).doubts == ()


@pytest.mark.parametrize("game", [SPIES, PACTS, KITCHEN], ids=lambda game: game.id)
def test_a_form_sent_back_unchanged_changes_nothing(game):
    for key in (key for key in game.moves if form.fits(game, key)):
        move, said = game.moves[key], form.said_in(game, key)
        again = form.read(game, form.filled(game, key), rewriting=key, literal=said, villain=move.villain)
        assert again.move == move


def test_a_move_too_long_to_play_is_refused_when_it_is_saved():
    def heavy(count):
        options = [{"label": f"{n}", "needs": [{"tag": "x" * 300, "most": 0}] * 8} for n in range(20)]
        move = {"name": "Epic", "everyone": True, "then": [{"ask": "gm", "options": options}] * count}
        return Table(SPIES).write(tomli_w.dumps({"moves": {"epic": move}}))

    assert heavy(4).join("Ange", "2 1 1").move("Ange", "Epic").state.open
    with pytest.raises(Refused, match=r"“Epic” would come to over 0\.5 MB"):
        heavy(5)
