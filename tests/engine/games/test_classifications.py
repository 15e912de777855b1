"""The six unofficial Classifications: their questions, loyalties, signatures and newer moves."""

import pytest

from engine import Needs, Refused, actions
from engine.model.actions import AnswerQuestion, DeclareLoyalty, TakeAdvance, WeighLoyalty
from engine.sheet.kinds.relationship import relationships_of
from engine.sight import Viewer, seen, view
from tests.kit.games.third_games import claim, offered
from tests.kit.table import SPIES, Table

A, B, C = "Ange", "Beatrice", "Chise"
OURS = {book.name: book for book in SPIES.playbooks if book.unofficial}


def cast(playbook, *, related=True, stats="2 1 1"):
    """Ange has the playbook, and Beatrice is her key relationship, with no Hooks or Perils yet."""
    book = OURS[playbook]
    table = Table(SPIES).interrupting().join_as(A, playbook, book.choose[0], stats=stats)
    table.join(B, "1 2 1").join(C, "0 1 3")
    if related:
        table.relate(A, next(iter(book.questions)), B)
        for one, other, count in zip((A, B), (B, A), table.hooks_between(A, B), strict=True):
            table.hooks(one, other, -count) if count else None
        for track, level in table[A].tracks.items():
            table.track(A, track, -level)
    return table


def mission(table, *took_part):
    picks = tuple(table[name].id for name in took_part)
    return table.gm(actions.StartMission("Job")).gm(actions.EndMission(1, picks))


def test_there_are_24_moves_12_questions_and_18_loyalties_beside_the_authors_labels():
    moves = {key for book in OURS.values() for key in (book.signature, *book.choose)}
    assert moves == {key for key in SPIES.moves if SPIES.must_learn(key)}
    assert (len(moves), {SPIES.moves[key].unofficial for key in moves}) == (24, {True})
    assert max(len(SPIES.moves[key].about) for key in moves) <= 100  # What a select shows.
    for book in OURS.values():
        assert ([q.key for q in book.questions.values()], len(book.loyalties)) == ([True, False], 3)
        assert sum(hasattr(e, "track") for q in book.questions.values() for e in q.then) <= 1
    labels = [book.name for book in SPIES.official().playbooks]
    assert labels == ["Prodigy", "Mole", "Outsider", "Waif", "Monitor", "Imposter"]


@pytest.mark.parametrize(
    ("playbook", "question", "hooks", "hers", "others"),
    [
        ("Old Hand", "protegee", (1, 1), {}, {}),
        ("Old Hand", "shaking-hands", (0, 2), {}, {}),
        ("Revenant", "mourner", (0, 2), {}, {}),
        ("Revenant", "left-behind", (2, 0), {"pain": 1}, {}),
        ("Headliner", "offstage", (1, 1), {}, {}),
        ("Headliner", "photograph", (1, 0), {}, {"heat": 1}),
        ("Jailbird", "keeper", (0, 2), {"suspicion": 1}, {}),
        ("Jailbird", "keepsake", (2, 0), {}, {}),
        ("Knife", "spared", (1, 1), {"suspicion": 1}, {}),
        ("Knife", "dancing", (0, 1), {}, {}),
        ("Architect", "survivor", (0, 2), {"suspicion": 1}, {}),
        ("Architect", "dossier", (2, 0), {}, {}),
    ],
)
def test_each_question_sets_hooks_once(playbook, question, hooks, hers, others):
    table = cast(playbook, related=False).relate(A, question, B)
    assert (table.hooks_between(A, B), table[A].tracks, table[B].tracks) == (hooks, hers, others)
    assert (relationships_of(table[A]), table[A].experience) == ({question: table[B].id}, 0)
    with pytest.raises(Refused, match="no such question"):
        table.relate(A, question, C)


def test_once_play_has_begun_the_one_picked_may_decline_except_in_session_zero():
    table = cast("Knife", related=False).end_scene().relate(A, "spared", B)
    assert (table.waiting_for, table[A].hooks) == ([B], {})
    with pytest.raises(Refused, match="no such question"):
        table.relate(A, "spared", C)
    assert relationships_of(table.answer(B, "Decline")[A]) == {}
    assert table.relate(A, "spared", C).answer(C, "Accept").hooks_between(A, C) == (1, 1)
    table.gm(actions.OpenSessionZero()).relate(A, "dancing", B)
    assert table.answer("gm", "Confirm").hooks_between(A, B) == (0, 1)


def test_only_another_players_spy_is_an_answer_and_only_her_player_gives_it():
    table = cast("Knife", related=False).gm(actions.CreateNpc("Wren", "1 1 2"))
    for other in (A, "Wren"):
        with pytest.raises(Refused, match="another player's"):
            table.relate(A, "spared", other)
    with pytest.raises(Refused, match="isn't your"):
        table.do(B, AnswerQuestion("spared", table[B].id, character=A))


def test_a_question_whose_answer_has_retired_is_asked_again():
    table = cast("Knife").do(B, actions.RetireCharacter()).relate(A, "spared", C)
    assert relationships_of(table[A]) == {"spared": table[C].id}


def test_changing_her_classification_earns_nothing():
    table = cast("Knife").relate(A, "dancing", B).do(A, actions.EditCharacter(A, playbook="Jailbird"))
    assert len(table[A].moves) == 2
    with pytest.raises(Refused, match="no such question"):
        table.relate(A, "keepsake", B)


def test_moves_that_she_started_with_are_her_pick(table):
    table.do(A, actions.Learn("Glass Face")).do(A, actions.EditCharacter(A, playbook="Knife"))
    assert [known.move for known in table[A].moves] == ["glass-face", "the-shot-i-didnt-take"]


def test_an_advance_buys_any_special_move_and_never_a_signature():
    table = cast("Knife").experience(A, 5)
    with pytest.raises(Needs) as asked:
        table.do(A, TakeAdvance("special-move"))
    specials = {key for book in OURS.values() for key in book.choose} - {"velvet-glove"}
    assert {way.deed.choice for way in asked.value.completions if not way.write} == specials
    for person, deed in ((A, TakeAdvance("special-move", "do-as-i-say")), (B, actions.Learn("Do As I Say"))):
        with pytest.raises(Refused, match="signature of the Old Hand"):
            table.do(person, deed)


def test_what_a_loyalty_earns_is_hers_alone_to_see_and_is_spent_last():
    table = mission(cast("Knife"), A, B)
    before = view(table.state, Viewer(B))
    table.do(A, WeighLoyalty(True))
    assert (view(table.state, Viewer(B)), seen(table.events, Viewer(B), set())) == (before, ())
    with pytest.raises(Refused, match="has answered"):
        table.do(A, WeighLoyalty(True))
    table.experience(A, 4).do(A, TakeAdvance("asset", "clues"))
    table.experience(A, 4).do(A, TakeAdvance("asset", "clues"))
    assert (table[A].experience, table[A].stats["clues"], "loyalty" in table[A].slots) == (0, 3, False)


def test_only_those_who_took_part_are_asked_and_no_earns_nothing():
    with pytest.raises(Refused):
        mission(cast("Knife"), B).do(A, WeighLoyalty(True))
    assert "loyalty" not in mission(cast("Knife"), A).do(A, WeighLoyalty(False))[A].slots


DECLARING = {
    "Old Hand": lambda t: (t[A].tracks, t[B].experience) == ({"suspicion": 1}, 1),
    "Revenant": lambda t: (t[A].tracks, t.hooks_between(A, C)) == ({"heat": 1}, (1, 0)),
    "Headliner": lambda t: (t[A].tracks, t[B].bonuses) == ({"heat": 1}, ("cover",)),
    "Jailbird": lambda t: (t[A].tracks, t[A].experience) == ({"suspicion": 1}, 1),
    "Knife": lambda t: "cover" in t[A].bonuses and t.hooks_between(A, C) == (0, 1),
    "Architect": lambda t: (t[A].tracks, t[B].bonuses) == ({"suspicion": 1}, ("answer",)),
}


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("playbook", OURS)
def test_each_loyalty_is_declared_once_and_that_does_something(playbook, number):
    words = OURS[playbook].loyalties[number]
    table = cast(playbook, related=False).do(A, DeclareLoyalty(words))
    assert (table[A].declared.text, DECLARING[playbook](table)) == (words, True)
    assert table.move(A, "Escape Notice", bonus="none", dice=(1, 6, 6)).roll.total == 14
    with pytest.raises(Refused, match="once"):
        table.do(A, DeclareLoyalty(words))


def test_nobody_declares_it_for_her():
    with pytest.raises(Refused, match="Only Ange's player"):
        cast("Knife").gm(DeclareLoyalty("Hers", character=A, confirmed=True))


def test_do_as_i_say():
    table = cast("Old Hand")
    assert "Do As I Say" not in offered(table.move(C, "Resort to Violence", dice=(1, 1)))
    table.move(B, "Resort to Violence", dice=(1, 1)).dice.load(5, 5)
    claim(table, A, "Do As I Say")
    assert (table[B].tracks, table.hooks_between(A, B), table[A].experience) == ({}, (0, 1), 1)
    assert mission(table.track(A, "heat", 4))[A].tracks == {"heat": 3}


def test_say_my_old_name():
    table = cast("Revenant").track(A, "pain", 3)
    with pytest.raises(Refused, match="Chise as their key relationship"):
        table.move(A, "Say My Old Name", C)
    table.move(A, "Say My Old Name", B).answer(B, "The woman I lost")
    assert (table[A].tracks, table.hooks_between(A, B)) == ({"pain": 2}, (1, 1))
    mission(table).move(A, "Say My Old Name", B).answer(B, "A stranger")
    assert (table[A].experience, table[A].bonuses) == (1, ("cover",))


def test_all_eyes_on_me():
    table = cast("Headliner")
    assert offered(table.move(C, "Escape Notice", dice=(1, 1))) == []
    claim(table.move(B, "Escape Notice", dice=(1, 1)), A, "All Eyes on Me")
    assert (table[B].tracks, table[B].bonuses, table[A].bonuses) == ({}, ("cover",), ("rattled",))


def test_in_your_custody():
    table = cast("Jailbird").track(A, "suspicion", 3).move(A, "In Your Custody", B)
    table.answer(B, "“It was my idea.”")
    assert (table[A].tracks, table[B].tracks) == ({"suspicion": 2}, {"suspicion": 1})
    mission(table).move(A, "In Your Custody", B).answer(B, "The truth")
    assert (table.hooks_between(A, B), table[A].experience, table[A].tracks) == ((2, 2), 1, {"suspicion": 3})


def test_the_shot_i_didnt_take():
    table = cast("Knife", stats="0 1 3")
    assert [table.move(A, "Rescue Her", other, dice=(4, 4)).roll.total for other in (C, B)] == [8, 11]
    assert table[A].experience == 1
    table.move(A, "Resort to Violence", dice=(1, 1)).dice.load(6)
    assert claim(table, A, "The Shot I Didn't Take").roll.total == 10


def test_this_time_it_works():
    table = cast("Architect").track(A, "heat", 1).move(A, "This Time It Works", B).answer(B, "Trust her")
    assert (table[A].tracks, table[B].bonuses) == ({}, ("rehearsed", "rehearsed"))
    mission(table).move(A, "This Time It Works", B).answer(B, "Do it my own way")
    assert (table[A].experience, table[B].experience, table[B].bonuses) == (1, 1, ())


def test_where_the_bodies_are(table):
    table.learn(A, "Where the Bodies Are").track(A, "suspicion", 2).track(B, "suspicion", 2)
    table.move(A, "Where the Bodies Are", dice=(5, 5)).answer(A, B)
    assert (table[A].tracks, table[B].tracks) == ({"suspicion": 1}, {"suspicion": 1})
    assert table.hooks_between(A, B) == (1, 0)


def test_died_once_already(table):
    table.learn(A, "Died Once Already").track(A, "pain", 2)
    assert (table.move(A, "Resort to Violence", dice=(1, 1)).roll.total, table[A].experience) == (4, 1)
    table.track(A, "pain", 2).end_scene().move(A, "Bleeding Out", stat="lies", dice=(1, 4, 4))
    assert table.settle_if_waiting()[A].tracks == {}


def test_light_fingers(table):
    table.learn(A, "Light Fingers").move(A, "Light Fingers", B, dice=(5, 5))
    assert (table[A].bonuses, table.hooks_between(A, B)) == (("answer",), (1, 0))


def test_one_clean_shot(table):
    table.interrupting().learn(A, "One Clean Shot").gm(actions.SetBonus(A, "cover"))
    assert table.move(A, "Resort to Violence", bonus="none", dice=(1, 1)).roll.band == "shaky"
    table.answer(A, "Fall back").move(A, "Resort to Violence", dice=(6, 6)).answer(A, B)
    assert table.hooks_between(A, B) == (1, 0)


def test_just_a_lipstick(table):
    table.interrupting().learn(B, "Just a Lipstick").move(B, "Resort to Violence", dice=(4, 3))
    assert claim(table, B, "Just a Lipstick").roll.total == 10
    claim(table.move(A, "Escape Notice", dice=(4, 3)), B, "Just a Lipstick")
    assert (table.roll.band, table[B].tracks, table.hooks_between(B, A)) == (
        "flawless",
        {"gadgets": 0},
        (1, 0),
    )


def test_acceptable_losses(table):
    table.learn(A, "Acceptable Losses").move(A, "Acceptable Losses", B).answer(B, "“Never again.”")
    assert (table[B].tracks, table[A].bonuses, table.hooks_between(A, B)) == ({"heat": 1}, ("cover",), (0, 2))


def test_a_tables_file_has_the_same_keys(table):
    table.write("""
        [moves.oath]
        name = "Oath"
        target = "character"
        then = [{ relate = "sworn" }]
        changes = [{ move = "flirt", if = { relationship = "target" }, modifier = 2 }]
        [playbooks.squire]
        name = "Squire"
        signature = "oath"
        loyalties = ["The crown."]
        declare = [{ experience = 2 }]
        questions.sworn = { ask = "To whom?", says = "{roller} serves {target}.", key = true }
    """)
    table.join_as("Dot", "Squire").relate("Dot", "sworn", A).move("Dot", "Oath", B)
    assert [table.move("Dot", "Flirt", other, dice=(1, 1)).roll.total for other in (A, B)] == [4, 6]


@pytest.mark.parametrize(
    ("keys", "flaw"),
    [
        ('questions.spared = { ask = "?", says = "." }', "Knife has a question with that key"),
        ('loyalties = ["Mine."]', "go together"),
        ('signature = "flirt"', "isn't a move that is learned"),
        ('then = [{ relate = "spared" }]', "speaks of the target"),
        (
            'questions = {a = {ask="?", says=".", key=true}, b = {ask="?", says=".", key=true}}',
            "only one",
        ),
    ],
)
def test_the_checker_refuses(table, keys, flaw):
    with pytest.raises(Refused, match=flaw):
        table.write(f'[playbooks.mine]\nname = "Mine"\n{keys}')
