"""Each Special Move and Pact Move, played."""

import pytest

from engine import Refused, actions
from engine.model.open_items import Move
from tests.kit.games.third_games import claim, offered

A, B, C, M, N = "Ange", "Beatrice", "Chise", "Mira", "Noor"


def knowing(table, name, *moves):
    table.house = actions.HouseRules(interrupt=True)
    for move in moves:
        table.gm(actions.Learn(move, character=name))
    return table


def test_velvet_glove(table):
    knowing(table, C, "Velvet Glove").gm(actions.SetStat(C, "lies", 3)).gm(actions.SetStat(C, "weapons", 0))
    assert table.move(C, "Push Her Away", A, dice=(1, 1)).roll.total == 5
    assert table.move(C, "Resort to Violence", dice=(4, 3)).roll.band == "shaky"
    claim(table, C, "Velvet Glove")
    assert (table.roll.band, table[C].bonuses) == ("flawless", ("cover",))


def test_friends_in_low_places(table):
    knowing(table, A, "Friends in Low Places").track(A, "pain", 2)
    table.move(A, "Friends in Low Places").answer(A, "A doctor")
    assert table[A].tracks == {"pain": 1, "contacts": 0}
    with pytest.raises(Refused, match="Contacts"):
        table.move(A, "Friends in Low Places")
    table.gm(actions.StartMission("Job")).gm(actions.EndMission(1, ()))
    table.move(A, "Friends in Low Places").answer(A, "A way in")
    assert table.move(A, "Friends in Low Places").labels == ["A way in", "The gossip"]


def test_i_planned_for_this(table):
    knowing(table, A, "I Planned for This").move(A, "I Planned for This", dice=(3, 3))
    assert table[A].tracks == {"plans": 2}
    claim(table.move(B, "Escape Notice", dice=(2, 3)), A, "I Planned for This")
    assert (table.roll.band, table[A].tracks, table[B].tracks) == ("shaky", {"plans": 1}, {})
    with pytest.raises(Refused, match="once"):
        table.move(A, "I Planned for This", dice=(6, 6))


def test_brazen_it_out(table):
    with pytest.raises(Refused, match="Heat"):
        knowing(table, A, "Brazen It Out").move(A, "Brazen It Out")
    assert table.track(A, "heat", 4).move(A, "Brazen It Out", dice=(1, 2)).roll.total == 6
    assert (table[A].tracks, table[A].experience, table[A].bonuses) == ({"heat": 5}, 1, ("rattled",))
    assert table.move(A, "Resort to Violence", dice=(6, 6)).roll.total == 12
    table.end_scene().move(A, "Exposed And Pursued", stat="lies", dice=(1, 4, 4)).settle_if_waiting()
    assert table[A].tracks == {}


def test_hopeless_romantic(table):
    knowing(table, A, "Hopeless Romantic").move(A, "Flirt", B, dice=(1, 1))
    assert table[A].bonuses == ("butterflies",)
    assert table.move(A, "Read Her", B, dice=(1, 1)).roll.total == 4
    assert table[A].bonuses == ()
    assert table.hooks(B, A, 1).move(A, "Rescue Her", B, dice=(3, 3)).roll.total == 8


def test_over_my_dead_body(table):
    knowing(table, A, "Over My Dead Body").move(B, "Resort to Violence", dice=(1, 1))
    claim(table, A, "Over My Dead Body").answer(B, "Fall back")
    assert (table[A].tracks, table[B].tracks, table.hooks_between(A, B)) == ({"pain": 1}, {}, (2, 0))
    assert offered(table.move(C, "Escape Notice", dice=(1, 1))) == []
    table.track(A, "pain", 3).gm(actions.StartMission("Job")).gm(actions.EndMission(1, ()))
    assert table[A].tracks == {"pain": 3}


def test_glass_face(table):
    knowing(table, A, "Glass Face").move(B, "Read Her", A, dice=(2, 3))
    assert (table.roll.total, table.hooks_between(A, B), table[A].experience) == (6, (2, 0), 1)
    assert table.move(B, "Read Her", C, dice=(2, 3)).roll.total == 7


def test_someone_elses_fingerprints(table):
    knowing(table, A, "Someone Else's Fingerprints").move(A, "Escape Notice", dice=(3, 3))
    assert table.labels == ["Slip away", "Be spotted", "Frame the agency", "Frame a friend"]
    table.answer(A, "Frame a friend").answer(A, B)
    assert (table[A].experience, table[B].tracks, table.hooks_between(A, B)) == (1, {"heat": 1}, (0, 1))


@pytest.mark.parametrize(("dice", "pain"), [((5, 6), 2), ((6, 6), 1)])
def test_hold_still(table, dice, pain):
    with pytest.raises(Refused, match="Beatrice's Pain"):
        knowing(table, A, "Hold Still").move(A, "Hold Still", B)
    table.track(B, "pain", 3).move(A, "Hold Still", B, dice=dice)
    assert (table[B].tracks, table.hooks_between(A, B)) == ({"pain": pain}, (1, 1))


def test_pillow_talk(table):
    knowing(table, A, "Pillow Talk").hooks(A, B, 2).move(A, "Pillow Talk", B)
    assert (table.question.least, table.question.most) == (2, 2)
    table.answer(A, *table.labels[:2])
    assert (table.hooks_between(A, B), table[A].bonuses) == ((2, 1), ("answer",))


@pytest.mark.parametrize(("heat", "left"), [(3, {}), (4, {"heat": 1})])
def test_burn_the_name(table, heat, left):
    knowing(table, A, "Burn the Name").track(A, "heat", heat).hooks(A, B, 2).hooks(A, C, 1)
    table.move(A, "Burn the Name").answer(A, "A soldier")
    assert table[A].tracks == {"suspicion": 1, **left}
    assert (table[A].stats, table[A].hooks) == ({"lies": 1, "clues": 1, "weapons": 2}, {table[B].id: 1})


def test_i_learned_it_from_you(table):
    knowing(table, A, "I Learned It from You").hooks(A, B, 3)
    with pytest.raises(Refused, match="Experience"):
        table.move(A, "I Learned It from You", B)
    table.experience(A, 3).move(A, "I Learned It from You", B).answer(A, "Glass Face")
    assert [known.move for known in table[A].moves] == ["i-learned-it-from-you", "glass-face"]
    assert (table[A].hooks, table[A].experience, table[B].experience) == ({}, 0, 1)


def test_not_one_step_back(pacts):
    knowing(pacts, M, "Not One Step Back").mark(M, "spiteful").move(M, "Not One Step Back", N, dice=(9, 9))
    assert (pacts[M].conditions, pacts[N].bonuses) == ((), ("heartened",))
    assert pacts.move(N, "Figure It Out", dice=(1, 1)).roll.total == 4


def test_this_is_who_i_am(pacts):
    knowing(pacts, M, "This Is Who I Am").move(M, "This Is Who I Am", "her mother")
    assert [pacts.move(M, "Charge In", dice=(1, 1)).roll.total for _ in range(2)] == [5, 5]
    assert pacts.end_scene().move(M, "Charge In", dice=(1, 1)).roll.total == 4
    assert [tag.text for tag in pacts[M].tags] == ["her mother knows who I am"]
    with pytest.raises(Refused, match="session"):
        pacts.move(M, "This Is Who I Am", "her father")


def test_cocoa_on_the_roof(pacts):
    knowing(pacts, N, "Cocoa on the Roof").mark(M, "hopeless", "spiteful").mark(N, "hopeless")
    pacts.move(N, "Cocoa on the Roof", M, dice=(8, 8)).answer(N, "A lighter heart").answer(M, "Spiteful")
    assert (pacts[M].conditions, pacts[N].conditions) == (("hopeless",), ())


def test_beautiful_wreck(pacts):
    knowing(pacts, M, "Beautiful Wreck").mark(M, "hopeless", "spiteful", "uncertain")
    assert pacts.move(M, "Beautiful Wreck", dice=(8, 9)).roll.total == 20
    assert (pacts[M].conditions, pacts[M].bonuses, pacts[N].bonuses) == ((), (), ("heartened",))


def test_you_can_tell_me(pacts):
    knowing(pacts, N, "You Can Tell Me").move(N, "Have A Chat", "a rival", dice=(5, 5))
    assert (pacts.question.least, pacts.labels[-1]) == (2, "What are they ashamed of?")


def test_tears_into_stars(pacts):
    knowing(pacts, M, "Tears into Stars").mark(M, "hopeless", "spiteful")
    assert pacts[M].tracks == {"stardust": 2}
    claim(pacts.move(M, "Make Miracles Happen", dice=(9, 9)), M, "Tears into Stars", -1)
    assert (pacts.question.least, pacts[M].tracks) == (1, {})


def test_all_together_now(pacts):
    knowing(pacts, M, "All Together Now").move(M, "All Together Now").answer(M, N)
    claim(pacts.move(N, "Figure It Out", dice=(4, 5)), M, "All Together Now")
    assert (pacts.roll.band, pacts.state.shared) == ("partial", {"harmony": 1})


def test_after_the_rain(pacts):
    knowing(pacts, M, "After the Rain", "Not One Step Back").mark(M, "spiteful")
    pacts.move(M, "Not One Step Back", "a child", dice=(9, 9)).answer(M, N)
    assert (pacts[M].bonuses, pacts[N].bonuses) == (("heartened",), ("heartened",))


def test_burn_it_as_fuel(pacts):
    knowing(pacts, N, "Burn It as Fuel")
    assert pacts.move(N, "Charge In", dice=(1, 1)).roll.total == 1
    assert pacts.mark(N, "hopeless").move(N, "Charge In", dice=(1, 1)).roll.total == 3
    pacts.gm(actions.Lift(N, "hopeless")).mark(N, "spiteful").move(N, "Charge In", dice=(8, 9))
    assert pacts.answer(N, "The enemies get away").answer(N, "People will remember this")[N].conditions == ()


def test_small_round_and_rude(pacts):
    knowing(pacts, M, "Small, Round and Rude").move(M, "Figure It Out", dice=(4, 5))
    assert claim(pacts, M, "Small, Round and Rude").question.least == 2
    claim(pacts, M, "Small, Round and Rude")
    assert (pacts.state.open, pacts[M].tags[0].text) == ((), "Owes their companion a favour")


def test_sign_in_deeper_ink(pacts):
    knowing(pacts, M, "Sign in Deeper Ink").move(M, "Sign in Deeper Ink")
    assert pacts.labels == ["Leather", "Acuity", "Empathy"]
    pacts.answer(M, "Leather")
    assert (list(pacts[M].stats.values()), pacts[M].conditions) == ([1, 1, 1, -1], ("uncertain",))


def test_dear_diary(pacts):
    knowing(pacts, M, "Dear Diary").end_scene()
    assert not [item for item in pacts.state.open if isinstance(item, Move)]
    pacts.gm(actions.EndScene(last=True)).answer(M, "“Tomorrow I will…”")
    assert pacts.move(M, "Charge In", bonus="Resolve", dice=(1, 2, 3)).roll.total == 7
