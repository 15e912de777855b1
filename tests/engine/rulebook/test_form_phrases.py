"""The form reads moves as books print them, and asks in place of guessing."""

import tomllib

import pytest

from engine import Refused, load_game
from engine.rulebook.form import moves as form
from engine.rulebook.library import homebrew
from tests.kit.games.third_games import KITCHEN, ROOT
from tests.kit.readings import gists, pasted, saved
from tests.kit.table import PACTS, SPIES, Table

GAMES = {"spies": SPIES, "pacts": PACTS, "kitchen": KITCHEN}
PRINTED = tomllib.loads((ROOT / "tests/fixtures/printed-moves.toml").read_text("utf-8"))["moves"]
DELVE = load_game(b"""
id = "delve"
name = "Delve"
dice = [6, 6]
bands = [{ id = "miss", name = "Miss" }, { id = "weak", name = "Weak", least = 7 }]
stats = { might = { name = "Might" } }
stat_range = [-1, 3]
spreads = [[1]]
hooks = true
words = { hook = "String", hooks = "Strings" }
throws = { damage = "1d6" }
tracks.hp = { name = "HP", top = 16, start = 16, down = true }
tracks.armour = { name = "Armour" }
tracks.grudge = { name = "Grudge", counter = true, each = true }
moves.forage = { name = "Forage", then = [{ item = "Herbs", by = 2 }] }
""")


@pytest.mark.parametrize("move", PRINTED, ids=lambda move: move["text"][:40])
def test_a_printed_move_is_read_rightly_or_asked_about(move):
    game = GAMES[move["game"]]
    reading = pasted(game, move["text"])
    asked = [doubt.typed for doubt in reading.doubts]
    assert (reading.move.roll, asked) == (move["roll"], [move["asks"]] if "asks" in move else [])
    if not asked:
        assert gists(game, reading) == move.get("means", {})
        assert form.fits(saved(game, reading), reading.key)


@pytest.mark.parametrize(
    ("game", "text", "means"),
    [
        (PACTS, "Target clears one condition.", "target:clear any"),
        (PACTS, "You succeed, but take a condition.", "roller:mark any"),
        (PACTS, "They clear two of their conditions", "target:clear any, target:clear any"),
        (SPIES, "Target clears 1 Pain and gains the Cover bonus", "target:pain-1, target:bonus cover"),
        (PACTS, "Target picks 1:\n- Take a condition\n- Run", "target picks 1-1 (target:mark any | )"),
        (PACTS, "Target picks 1:\n- You take a condition\n- Run", "target picks 1-1 (roller:mark any | )"),
        (PACTS, "Target:\nTake a condition", "target:mark any"),
        (PACTS, "Tag: Soaked this scene, Take a condition", "roller:tag Soaked scene, roller:mark any"),
        (PACTS, "Tag: Cold and wet", "roller:tag Cold and wet removed"),
        (PACTS, "For the rest of the scene:\nTake +1 to Leather.", "roller:+1 ongoing leather scene"),
        (PACTS, "Until the scene ends, Leather +1.", "roller:+1 ongoing leather scene"),
        (PACTS, "Take +1 ongoing until the end of the fight.", "roller:+1 ongoing scene"),
        (PACTS, "Take 2 harm.", "roller:hp-bar-2"),
        (PACTS, "The monster takes 3 damage.", "target:hp-bar-3"),
        (
            PACTS,
            "Mark a condition or the GM says how it is slow or loud.",
            "roller picks 1-1 (roller:mark any | )",
        ),
        (
            PACTS,
            "Mark a condition of the GM's choice.",
            "gm picks 1-1 (roller:mark hopeless | roller:mark inadequate | roller:mark uncertain"
            " | roller:mark spiteful)",
        ),
        (SPIES, "Take +1 forward, but so do they.", "roller:+1 forward, target:+1 forward"),
        (SPIES, "You each learn something, and she gains a Hook on you.", "target:hooks+1 in roller"),
        (SPIES, "They are Rattled.", "target:bonus rattled"),
        (DELVE, "Deal an extra 1d4 damage.", "target:hp -1d4"),
        (PACTS, "Leather +1 for good", "roller:leather+1"),
        (PACTS, "If you refuse, take a condition.", "roller picks 1-1 (roller:mark any | )"),
        (PACTS, "Pick 1:\nTake a condition\nRun away", "roller picks 1-1 (roller:mark any | )"),
        (PACTS, "The GM chooses one:\n- Take a condition\n- Run", "gm picks 1-1 (roller:mark any | )"),
        (SPIES, "Mark XP. Mark experience.", "roller:xp+1, roller:xp+1"),
        (KITCHEN, "Mark XP and Seasoning.", "roller:xp+1, roller:xp+1"),
        (SPIES, "Mark 1 Heat or 1 Pain.", "roller picks 1-1 (roller:heat+1 | roller:pain+1)"),
        (SPIES, "Take −1 ongoing until the end of the scene", "roller:-1 ongoing scene"),
        (SPIES, "You and your target each mark XP.", "roller:xp+1, target:xp+1"),
        (SPIES, "She believes you, but mark Suspicion.", "roller:suspicion+1"),
        (SPIES, "Gain a Hook on the host.", "roller:hooks+1 in target"),
        (SPIES, "Mark Heat, then roll Read Her at +1.", "roller:heat+1, roller makes read-her+1"),
        (
            SPIES,
            "Gain a Hook, and they take two on you.",
            "roller:hooks+1 in target, target:hooks+2 in roller",
        ),
        (KITCHEN, "They take a Debt on you.", "target:hooks+1 in roller"),
        (DELVE, "Gain a String on them.", "roller:hooks+1 in target"),
        (DELVE, "Deal 1d8 damage.", "target:hp -1d8 less target:armour"),
        (DELVE, "Deal your damage.", "target:hp -damage less target:armour"),
        (DELVE, "Take 2 harm.", "roller:hp-2 less roller:armour"),
        (DELVE, "Take 12 damage, ignoring armour.", "roller:hp-12"),
        (DELVE, "Suffer 2-harm (ap).", "roller:hp-2"),
        (DELVE, "They heal 2d4+1 HP.", "target:hp 2d4+1"),
        (DELVE, "Gain 1 Grudge.", "roller:grudge+1"),
        (DELVE, "You gain 2 Herbs.", "roller:item Herbs 2"),
        (DELVE, "Item: Iron Spikes +1d4", "roller:item Iron Spikes 1d4"),
    ],
)
def test_a_phrase_lands_on_whom_it_names_for_as_long_as_it_says(game, text, means):
    reading = pasted(game, text, roll="none")
    assert (gists(game, reading), reading.doubts) == ({"then": means}, ())
    assert form.fits(saved(game, reading), reading.key)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (PACTS, "Take a condition unless you run."),
        (PACTS, "If you refuse:\nTake a condition."),
        (PACTS, "Next time, take a condition."),
        (PACTS, "You don't take a condition."),
        (PACTS, "They mark a condition of your choice."),
        (PACTS, "Take +1 to Leather."),
        (PACTS, "Gain a Hook on them."),
        (KITCHEN, "Deal your damage."),
        (SPIES, "Mark Heat for each guard who saw you."),
        (SPIES, "Mark Heat, mark Pain, or run."),
        (SPIES, "The guards scatter and take 1 Pain."),
        (SPIES, "You and the guard each take 1 Pain."),
        (SPIES, "So do you."),
        (SPIES, "They see through you and mark XP."),
        (SPIES, "The guard is fooled and takes -1 forward."),
        (SPIES, "They run, but take 1 Pain."),
        (SPIES, "Take +1 when you act on it."),
        (SPIES, "Heat +1 this scene"),
        (SPIES, "Take 2 harm."),
        (SPIES, "You gain 2 Herbs."),
        (SPIES, "The GM chooses one."),
        (KITCHEN, "Mark 1 Warmth."),
    ],
)
def test_what_is_not_sure_is_asked_about_and_each_answer_settles_it(game, text):
    box = next(iter(form.band_boxes(game)), form.OUTCOMES)
    typed = {"name": "Trial", "roll": "none", box: text}
    reading = form.read(game, typed)
    (doubt,) = reading.doubts
    assert (gists(game, reading), form.read(game, typed, literal=[doubt.typed]).doubts) == ({}, ())
    assert doubt.why != "slip"  # No suggestion drops the words that it depends on.
    for meant in doubt.meant.values():
        settled = form.read(game, form.corrected(typed, doubt, meant))
        assert (settled.doubts, bool(gists(game, settled))) == ((), True)


@pytest.mark.parametrize(
    "text",
    [
        "When you fight and take 1 Pain, roll +Weapons. On a hit, you win.",
        "When you run, roll +Lies. On a hit, take +1 forward. On a 10+, take +2 forward.",
        "When you run, roll +Lies. On a 7–9, take +1 forward. On a 10+, you also get away.",
        "When you run, roll +Lies. On a 10+, take +1 forward. On a 7–9, as above, but only on foot.",
        "When you run, roll +Lies. On a 10+, gain 2 Hooks on them. On a 7–9, only 1.",
        "When you run, roll +Lies. On a 10+, mark XP and clear 1 Heat. On a 7–9, choose one or the other.",
        "When you run, roll +Lies. On a 10+, you gain a Hook on her. On a miss, she does.",
        "When you run, roll +Lies. On a 7–9, mark Heat. On a miss, all that and they see your face.",
        "When you run, roll +Lies. On a 10+, reduce your Heat by 2. On a 7–9, reduce it by 1.",
        "When you go, roll +Lies. On a hit, pick 1:\n- Mark Heat\n- Trip\n- Cry\nOn a miss, all three hit.",
        "When you run, mark Heat and roll +Lies. On a 10+, clear it.",
        "When you run, roll +Lies. On a 10+, pick 2. On a 7–9, it is this or that:\n- Quick\n- Quiet",
        "When you look, roll +Clues. On a 10+, the GM answers two. On a 7–9, ask one:\n- Who?\n- Why?",
        "When you run, roll +Lies. On a hit, you do. On a miss, you don't.\n- It is quick\n- It is quiet",
        "When you run, roll +Lies. On a 10+, pick 2. On a 7–9, pick 1.\n- Quick\n- Quiet\nMark 1 Heat.",
    ],
)
def test_a_printed_move_that_could_be_read_two_ways_is_asked_about(text):
    assert pasted(SPIES, text).doubts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("When you run, roll +Cool. On a hit, you do.", "no Asset called “Cool”"),
        ("When you run, roll +Lies. On a 5–8, you do.", "isn't one of In Love And War's results"),
        ("When you lie to a friend, they roll +Clues. On a hit, they know.", "rolled by whoever makes it"),
        ("On a hit, you do.", "can't tell what it rolls"),
    ],
)
def test_a_printed_move_for_another_game_is_refused_by_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        pasted(SPIES, text)


@pytest.mark.parametrize("same", ["as above, but", "the same, but", "as a 10+, and"])
def test_a_result_may_repeat_the_one_above_and_a_limit_may_come_last(same):
    text = f"When you run, roll +Lies. On a 10+, mark XP. On a 7–9, {same} mark Heat. "
    reading = pasted(SPIES, text + "You can only use this move once per mission.")
    assert gists(SPIES, reading) == {"flawless": "roller:xp+1", "shaky": "roller:xp+1, roller:heat+1"}
    assert (reading.move.once, reading.doubts) == ("mission", ())


def rewritten(game, **boxes):
    typed = form.filled(game, "trial") | boxes
    return saved(game, form.read(game, typed, rewriting="trial", literal=form.said_in(game, "trial")))


def test_a_move_rewritten_to_name_no_target_asks_for_none():
    game = saved(SPIES, pasted(SPIES, "Target takes 1 Pain", roll="none"))
    assert game.moves["trial"].target == "character"
    table = Table(rewritten(game, **{"on-flawless": "Pain +1"})).join("Ange", "2 1 1").learn("Ange", "trial")
    assert table.move("Ange", "Trial")["Ange"].tracks == {"pain": 1}


HOLDING = (
    "When you watch, roll +Clues. On a hit, hold 2. Spend hold, one for one, to: • hide • take +1 forward"
)


def test_hold_is_a_counter_and_a_move_that_spends_it():
    table = Table(saved(SPIES, pasted(SPIES, HOLDING))).join("Ange", "2 1 1").learn("Ange", "trial")
    with pytest.raises(Refused, match="Hold"):
        table.move("Ange", "Spend hold (Trial)")
    table.move("Ange", "Trial", dice=(6, 6)).move("Ange", "Spend hold (Trial)")
    table.answer(table["Ange"].player, "Take +1 forward")
    assert list(table["Ange"].tracks.values()) == [1]
    assert table.move("Ange", "Escape Notice", dice=(1, 1)).roll.total == 2 + 2 + 1


def test_what_was_made_for_a_move_goes_when_it_is_rewritten_or_removed():
    game = saved(SPIES, pasted(SPIES, HOLDING))
    assert not homebrew.without(game, "trial")
    plain = rewritten(game, **{"on-flawless": "You see it.", "on-shaky": "You half see it."})
    assert (list(plain.homebrew), plain.parts.tracks, plain.parts.bonuses) == (["trial"], {}, {})


def test_what_only_a_file_can_say_outlasts_an_edit_in_the_form():
    game = saved(SPIES, pasted(SPIES, HOLDING))
    file = homebrew.write_file(game, game.library).decode()
    file = file.replace("top = 10", "top = 3").replace('"Spend hold (Trial)"', '"Pounce"\nonce = "scene"')
    more = 'roll = "clues"\nmodifier = 1\ncost = [{ track = "heat", by = 1 }]\nrequires = ["flirt"]'
    more += (
        '\nreacts = [{ on = "scene-end", then = [{ experience = 1 }] }]\ncritical_at = 12\ncritical = "Wow"'
    )
    added = homebrew.read_file(game, file.replace('roll = "clues"', more).encode())
    game = game.with_homebrew(homebrew.merged(game, added))
    assert form.fits(game, "trial")
    assert rewritten(rewritten(game, **{"on-bust": "Pain +1"}), **{"on-bust": ""}).library == game.library
