"""Moves that start other moves, answer rolls or ask for words; and the range of a modifier."""

import pytest
from msgspec.structs import replace

from bot.store.forgetting.personal import without
from engine import Refused, actions, odds, save
from engine.model.changes import Reacted
from engine.model.events import Closed
from engine.model.privacy import Privacy
from engine.sight import Viewer, seen
from tests.kit.games.bare_game import bare, seated

MOVES = """
modifier_range = [-3, 4]
bonuses.edge = { name = "Edge" }
[moves]
watch = { name = "Watch", roll = "wit", strong = [{ experience = 1 }] }
read = { name = "Read", roll = "any", target = "character" }
forage = { name = "Forage", then = [{ track = "level", by = 2 }, { make = "watch", modifier = 1 }] }
pry = { name = "Pry", then = [{ make = "read" }] }
push = { name = "Push", roll = "flat", target = "character", weak = [{ make = "watch", who = "target" }] }
rest = { name = "Rest", then = [{ make = "heal" }] }
heal = { name = "Heal", cost = [{ track = "harm", by = -1 }], then = "Better." }
copy = { name = "Copy", target = "character", then = [{ make = "any" }] }
trick = { name = "Trick", learned = true, roll = "grit", strong = [{ experience = 2 }] }
dues = { name = "Dues", learned = true, reacts = [{ on = "scene-end", then = [{ make = "watch" }] }] }
look = { name = "Look", roll = "flat", weak = [{ ask = "roller", options = [{ label = "Who?" }] }] }
[moves.hunt]
name = "Hunt"
then = [{ ask = "roller", prompt = "Whom?", typed = true, then = [{ tag = "Prey" }] }]
[moves.open-book]
name = "Open Book"
learned = true
changes = [
  { whose = "others", move = "look", when = "you point", options = [{ label = "Why?" }] },
  { whose = "against", move = "push", then = [{ ask = "roller", options = [{ label = "Yield" }] }] },
]
"""
AID = """
[moves.aid]
name = "Aid"
roll = "grit"
target = "character"
answers = { strong = 1, weak = 1 }
weak = [{ track = "harm", by = 1 }]
"""


def made(table):
    return [(e.item.name, e.item.total) for e in table.events if isinstance(e, Closed)]


@pytest.fixture(params=[False, True], ids=["waiting", "interrupting"])
def table(request):
    return at_a_table(request.param, MOVES)


def at_a_table(interrupt, moves):
    table = seated(moves)
    table.house = replace(table.house, interrupt=interrupt)
    return table


def test_the_next_move_starts_in_the_same_action(table):
    table.move("Ann", "Forage", dice=(4, 4))
    assert made(table) == [("Forage", 0), ("Watch", 10)]
    assert (table["Ann"].tracks, table["Ann"].experience, table.state.open) == ({"level": 2}, 1, ())


def test_what_the_next_move_lacks_is_asked(table):
    assert table.move("Ann", "Pry").labels == ["Bea", "Cy", "Someone else…"]
    table.press("Ann", actions.Answer, ("else",), "the guard").dice.load(3, 3)
    assert (table.answer("Ann", "Wit +1").roll.stranger, table.roll.total) == ("the guard", 7)
    assert table.move("Ann", "Pry", "Bea").labels == ["Wit +1", "Grit +0"]


def test_a_move_that_cannot_follow_is_said_not_to(table):
    table.move("Ann", "Rest")
    assert [e.unmade for e in table.events if isinstance(e, Reacted)] == ["cost"]


def test_a_cut_in_may_lead_to_a_move_and_is_too_late_after_one():
    table = at_a_table(True, MOVES).hooks("Cy", "Ann", 3).move("Ann", "Push", "Bea", dice=(3, 3))
    table.dice.load(6, 6)
    assert table.shift("Cy", 1)["Bea"].experience == 1
    with pytest.raises(Refused):
        table.shift("Cy", -1)


def test_a_roller_may_claim_before_the_next_move_starts():
    table = at_a_table(True, MOVES).gm(actions.SetBonus("Ann", "Edge"))
    assert table.move("Ann", "Push", "Bea", dice=(4, 5)).labels == ["Go on"]
    assert made(table.claim("Ann", "Edge")) == [("Push", 10)]


def test_a_teammates_move_is_borrowed_without_being_learned(table):
    table.learn("Bea", "Trick", "Dues").move("Ann", "Copy", "Bea", dice=(5, 5))
    assert (table["Ann"].experience, table["Ann"].moves) == (2, ())


def test_a_reaction_may_call_for_a_roll(table):
    table.learn("Bea", "Dues").dice.load(6, 6)
    assert table.end_scene()["Bea"].experience == 1


@pytest.mark.parametrize(
    "b",
    [
        'then = [{ make = "a" }]',
        'roll = "flat", changes = [{ then = [{ make = "a" }] }]',
        'then = [{ ask = "gm", options = [{ label = "Again", then = [{ make = "b" }] }] }]',
    ],
)
def test_moves_that_could_loop_are_refused(b):
    with pytest.raises(Refused, match="circle"):
        bare(f'moves.a = {{ name = "A", then = [{{ make = "b" }}] }}\nmoves.b = {{ name = "B", {b} }}')


@pytest.mark.parametrize("interrupt", [False, True])
@pytest.mark.parametrize("hooks", [0, 1])
@pytest.mark.parametrize(("dice", "experience", "harm"), [((6, 6), 1, 0), ((4, 4), 1, 1), ((1, 1), 0, 0)])
def test_an_aid_rolls_result_changes_the_roll_that_it_answers(interrupt, hooks, dice, experience, harm):
    table = at_a_table(interrupt, MOVES + AID)
    if hooks:
        table.hooks("Cy", "Ann", 1)
    table.move("Ann", "Watch", dice=(4, 4)).dice.load(*dice)
    number = next(n for n, offer in enumerate(table.latest().offers) if offer.owner == table["Bea"].id)
    table.cut_in("Bea", actions.Claim, number).settle_if_waiting()
    assert (table["Ann"].experience, table["Bea"].tracks.get("harm", 0)) == (experience, harm)
    with pytest.raises(Refused, match="answers a roll"):
        table.move("Bea", "Aid", "Ann", dice=(6, 6))


def test_an_aid_roll_may_be_typed_and_is_only_its_owners_to_press():
    table = at_a_table(True, MOVES + AID).move("Ann", "Watch", dice=(4, 4))
    with pytest.raises(Refused, match="isn't your"):
        table.claim("Ann", "Aid")
    assert table.move("Bea", "Aid", "Ann", dice=(6, 6))["Ann"].experience == 1


def test_all_that_is_added_stays_in_the_games_range(table):
    table.gm(actions.SetStat("Ann", "Wit", 3)).hooks("Cy", "Ann", 1)
    table.move("Ann", "Watch", dice=(2, 3), modifier=3)
    assert (table.roll.total, table.state.open, table.state.recent) == (9, (), ())
    capped = replace(table.game, modifier_range=(-1, 1))
    assert odds.chances(capped, table["Ann"], "watch", None)[0].throws == (10, 16, 10)


def test_a_typed_answer_is_kept_in_a_tag_with_its_author(table):
    with pytest.raises(Refused):
        table.move("Ann", "Hunt").press("Ann", actions.Answer, ("write",), " ")
    (tag,) = table.press("Ann", actions.Answer, ("write",), "the Baron")["Ann"].tags
    assert (tag.in_full, tag.written.author) == ("Prey: the Baron", "Ann")
    assert "Baron" not in str((save(without("Ann", table.state)), without("Ann", table.events)))


def test_questions_are_added_to_someone_elses_move(table):
    table.learn("Bea", "Open Book").move("Ann", "Look", dice=(4, 4))
    assert table.claim("Bea", "Open Book").labels == ["Who?", "Why?"]
    table.answer("Ann", "Why?").move("Ann", "Push", "Bea", dice=(1, 1))
    assert (table.waiting_for, table.labels) == (["Bea"], ["Yield"])


def test_what_follows_a_secret_move_is_secret_and_a_private_move_is_not_lent(table):
    table.move("Ann", "Forage", dice=(4, 4), secret=True)
    assert not any(isinstance(event, Closed) for event in seen(table.events, Viewer("Bea"), set()))
    assert table.move("Ann", "Pry", secret=True).labels == ["Someone else…"]
    table.gm(actions.Cancel(table.item.id)).privacy = Privacy("Bea", place="thread")
    table.learn("Bea", "Trick").privacy = None
    table.move("Ann", "Copy", "Bea")
    assert [e.unmade for e in table.events if isinstance(e, Reacted)] == ["nothing"]
