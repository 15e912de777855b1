"""Where playing, affording, previewing and reverting once disagreed."""

import pytest

from bot.cards.play.items import closed_card
from bot.store.tables.entries import JournalEntry, Record
from engine import actions, load_game
from engine.model.actions import Actor
from engine.model.events import Closed
from engine.model.privacy import Privacy
from engine.model.prompts import Needs
from engine.refusals import Refused, TooLate
from engine.rulebook.loader import game_source
from tests.bot.cards.test_true_cards import campaign, cast, read, shown
from tests.kit.table import GM, PACTS, SPIES, Table

A, B, C, M, N = "Ange", "Beatrice", "Chise", "Mira", "Noor"


def spies(toml=""):
    return cast().write(toml) if toml else cast()


def changed(old, new):
    return load_game(game_source(SPIES.id).replace(old.encode(), new.encode(), 1))


def ended(table):
    """The card of the move that the last action finished."""
    closed = next(event for event in table.events if isinstance(event, Closed))
    record = Record(1, JournalEntry(1, Actor(GM), "move", table.events, table.state.names))
    return read(closed_card(campaign(table), record, closed))


def too_late(table, person, by, **options):
    before = table.state
    with pytest.raises(TooLate):
        table.shift(person, by, **options)
    return table.state == before


def test_an_effect_that_was_capped_is_not_replayed_on_later_hooks():
    table = spies().hooks(C, A, 1).move(A, "Push Her Away", B, dice=(4, 4)).answer(B, "Stay")
    first = table.made
    table.move(A, "Flirt", B, dice=(6, 6)).answer(B, "Two Hooks each way")
    assert too_late(table, C, 1, on=first)
    assert table.hooks_between(A, B) == (2, 2)


def test_a_cover_that_was_spent_does_not_come_back():
    table = spies().hooks(B, A, 2).gm(actions.SetBonus(A, "cover")).move(A, "Escape Notice", dice=(4, 5))
    first = table.made
    table.move(A, "Resort to Violence", dice=(6, 6), bonus="cover")
    assert too_late(table, B, -1, on=first)
    assert table[A].bonuses == ()


def test_an_answer_that_was_earned_twice_is_not_erased():
    table = spies().hooks(B, A, 1).move(A, "Assess the Situation", dice=(3, 3))
    first = table.made
    table.move(A, "Assess the Situation", dice=(3, 4))
    assert too_late(table, B, -1, on=first)
    assert table[A].bonuses == ("answer",)


def test_a_roller_cannot_shut_a_holder_out_by_moving_on():
    table = spies().hooks(B, A, 1).move(A, "Escape Notice", dice=(2, 2))
    first = table.made
    second = table.move(A, "Read Her", C, dice=(4, 4)).made
    table.shift(B, 1, on=first)
    assert (table[A].tracks, table.latest(first).band, table.latest(second).band) == ({}, "shaky", "shaky")


def test_a_hook_that_a_later_roll_counted_cannot_be_spent_on_an_earlier_one():
    table = spies().hooks(B, A, 2).move(A, "Escape Notice", dice=(2, 2))
    first = table.made
    assert too_late(table.move(B, "Rescue Her", A, dice=(3, 3)), B, 1, on=first)


@pytest.mark.parametrize("since", [3, 40])  # The trail is merged once it is long.
@pytest.mark.parametrize("counted", [True, False])
def test_however_many_moves_come_and_go_a_press_is_late_only_if_one_rested_on_its_hook(counted, since):
    table = spies().hooks(B, A, 2).hooks(A, C, 1).move(A, "Escape Notice", dice=(3, 3))
    first = table.made  # It is left open, at its question.
    table.move(B, "Rescue Her", A if counted else C, dice=(1, 1))
    for _ in range(since):
        table.now += 20
        table.move(C, "Resort to Violence", dice=(4, 5))
    if counted:
        assert too_late(table, B, -1, on=first)
    else:
        assert table.shift(B, -1, on=first).shift(B, -1, on=first)[A].tracks == {"heat": 1}  # A Bust, now.


def test_hooks_won_and_spent_elsewhere_leave_an_earlier_one_to_spend():
    table = spies().hooks(B, A, 2).move(A, "Escape Notice", dice=(2, 2))
    table.hooks(B, A, 1).hooks(B, A, -2).shift(B, 1)
    assert (table.latest().band, table.hooks_between(A, B)) == ("shaky", (0, 0))


HELP = """
[moves.steady]
name = "Steady"
everyone = true
changes = [{ whose = "others", modifier = 1, %s }]
"""


@pytest.mark.parametrize("picked", [False, True])
def test_a_condition_inflicted_for_a_miss_goes_back_with_the_miss(picked):
    table = cast(PACTS).write(HELP % 'when = "close"').move(M, "Have A Chat", N, dice=(5, 6))
    table.gm(actions.Inflict(M, item=table.made))
    if picked:
        table.answer(M, "Hopeless")
    table.claim(N, "Steady")
    assert (table[M].conditions, table.state.open) == ((), (table.latest(),))
    assert table.latest().band == "partial"


def test_an_allys_cost_of_any_condition_comes_back_when_the_move_is_waved_off():
    kiss = """
        [moves.confide]
        name = "Confide"
        everyone = true
        roll = "flat"
        target = "character"
        intimate = true
    """
    table = (
        cast(PACTS).write(kiss + HELP % 'cost = [{ condition = "any" }]').move(M, "Confide", N, dice=(5, 5))
    )
    assert table.claim(N, "Steady").answer(N, "Spiteful")[N].conditions == ("spiteful",)
    assert table.cut_in(N, actions.WaveOff)[N].conditions == ()


@pytest.mark.parametrize("start", [1, 0])
def test_a_cost_that_a_new_scene_has_reset_is_paid_once(start):
    table = spies(f"""
        tracks.nerve = {{ name = "Nerve", top = 3, start = {start}, resets = "scene" }}
        [moves.dare]
        name = "Dare"
        everyone = true
        roll = "flat"
        shaky = [
          {{ ask = "roller", options = [
            {{ label = "Pay", cost = [{{ track = "nerve", by = -1 }}] }}, {{ label = "No" }}] }},
          {{ ask = "roller", options = [{{ label = "Left" }}, {{ label = "Right" }}] }},
        ]
    """)
    table.hooks(B, A, 2).track(A, "nerve", 1).move(A, "Dare", dice=(4, 4)).answer(A, "Pay").end_scene()
    assert (table.shift(B, 1)[A].tracks, table.labels) == ({}, ["Left", "Right"])


def test_a_crisis_that_the_table_knows_of_waits_for_its_holders():
    table = spies().hooks(B, A, 2).track(A, "heat", 5).end_scene()
    with pytest.raises(Needs, match="rolled where it was called") as asked:
        table.move(A, "Exposed And Pursued", stat="lies", secret=True)
    table.dice.load(2, 2)
    table.do(A, asked.value.completions[0].deed)
    assert (table.item.privacy, table.waiting_for) == (None, [B])


def test_a_crisis_is_not_rolled_out_of_sight_in_a_private_thread():
    table = spies().hooks(B, A, 2).track(A, "heat", 5).end_scene()
    table.place, table.privacy = "thread", Privacy(A, "thread", (A, GM))
    table.move(A, "Exposed And Pursued", stat="lies", dice=(2, 2))
    assert (table.item.place, table.item.privacy, table.waiting_for) == ("channel", None, [B])


@pytest.mark.parametrize(("dice", "buttons"), [((2, 2), ["+1"]), ((4, 4), ["−1"]), ((6, 6), [])])
def test_a_spend_is_offered_only_the_way_that_could_change_the_band(dice, buttons):
    table = spies().hooks(B, A, 1).move(A, "Escape Notice", dice=dice)
    assert [label for label in ended(table)[1] if label in ("+1", "−1")] == buttons


def test_a_hook_is_not_taken_for_nothing():
    table = spies().hooks(B, A, 1).move(A, "Escape Notice", dice=(2, 2))
    with pytest.raises(Refused, match="you keep your Hook"):
        table.shift(B, -1)


def test_a_band_that_retires_waits():
    table = Table(changed('mark = "✗",', 'mark = "✗", then = [{ retire = "roller" }],')).interrupting()
    table.join(A, "2 1 1").join(B, "2 1 1").hooks(B, A, 1).move(A, "Escape Notice", dice=(2, 2))
    assert (table[A].retired, table.waiting_for) == (False, [B])


def test_a_tag_that_names_a_stranger_can_be_needed():
    table = spies("""
        moves.watch = { name = "Watch", everyone = true, target = "anyone", then = [
          { tag = "Watching {target}" }] }
        [moves.pounce]
        name = "Pounce"
        everyone = true
        target = "anyone"
        needs = [{ tag = "Watching {target}" }]
        then = [{ experience = 1 }]
    """)
    assert table.move(A, "Watch", "the guard").move(A, "Pounce", "the guard")[A].experience == 1
    with pytest.raises(Refused, match="Watching the porter"):
        table.move(A, "Pounce", "the porter")


def asking(*options):
    listed = ", ".join([*options, '{ label = "Wait" }'])
    move = 'name = "Choose"\neveryone = true\ntarget = "anyone"'
    return f'[moves.choose]\n{move}\nthen = [{{ ask = "roller", options = [{listed}] }}]'


@pytest.mark.parametrize("label", ["Let her off the hook", "Let her go"])
def test_a_labels_wording_changes_nothing(label):
    table = spies(asking(f'{{ label = "{label}", then = [{{ hooks = -2 }}] }}')).hooks(A, B, 3)
    assert f"{label} (−2 Hooks)" in shown(table.move(A, "Choose", B))
    assert table.answer(A, "Wait").move(A, "Choose", "the guard").labels == [label, "Wait"]


@pytest.mark.parametrize("key", ["then", "cost"])
def test_all_of_a_large_counter_can_be_spent(key):
    table = spies(f"""
        tracks.gold = {{ name = "Gold", top = 20 }}
        [moves.splurge]
        name = "Splurge"
        everyone = true
        {key} = [{{ track = "gold", by = -1, per = {{ track = "gold" }} }}]
    """)
    assert table.track(A, "gold", 15).move(A, "Splurge")[A].tracks == {}


def test_an_added_option_is_used_up_only_by_picking_it():
    table = spies("""
        [moves.ghost]
        name = "Ghost"
        everyone = true
        changes = [{ move = "escape-notice", band = "shaky", once = "scene", options = [
          { label = "Vanish" }] }]
    """)
    for pick in ("Be spotted", "Vanish"):
        assert "Vanish" in table.move(A, "Escape Notice", dice=(3, 3)).labels
        table.answer(A, pick)
    assert "Vanish" not in table.move(A, "Escape Notice", dice=(3, 3)).labels


@pytest.mark.parametrize(
    ("effect", "target", "promise", "told"),
    [
        ('{ stat = "weapons", by = 1 }', A, "Weapons +1", "Chise: Weapons stays at +3"),
        ('{ bonus = "cover" }', A, "gains the Cover", "Chise has the Cover bonus already"),
        ("{ hooks = 1 }", "the guard", "1 Hook", "Someone with no sheet has no Hooks"),
    ],
)
def test_an_effect_that_can_do_nothing_is_not_promised_and_says_so(effect, target, promise, told):
    table = spies(asking(f'{{ label = "Try", then = [{effect}] }}')).gm(actions.SetBonus(C, "cover"))
    assert promise not in shown(table.move(C, "Choose", target))
    assert told in ended(table.answer(C, "Try"))[0]


def test_a_crisis_has_helpers_only_where_rolling_with_hooks_is_a_rule():
    rules = "spends = true\nroll_costs = true\n"
    table = Table(changed(rules, "")).join(A, "2 1 1").join(B, "2 1 1").hooks(A, B, 5)
    assert table.track(A, "heat", 5).end_scene().labels == ["Lies +2", "Clues +1", "Weapons +1"]
    with pytest.raises(Needs, match="How does Ange meet"):
        table.move(A, "Exposed And Pursued", B)


def test_her_own_offers_come_first_and_the_card_says_that_there_are_more():
    helps = (f'[moves.h{n}]\nname = "H{n}"\neveryone = true\n' for n in range(25))
    table = spies("".join(f'{move}changes = [{{ whose = "others", modifier = 1 }}]\n' for move in helps))
    text, labels = ended(table.gm(actions.SetBonus(A, "cover")).move(A, "Escape Notice", dice=(2, 2)))
    assert "Cover +1" in labels
    assert "no room for 26 more" in text  # Of 50 and her own, a menu shows 25.


def test_a_crisis_that_a_hook_takes_back_is_averted_and_a_spent_holder_is_told_so():
    table = spies().hooks(B, A, 1).hooks(C, A, 1).track(A, "heat", 4).move(A, "Escape Notice", dice=(2, 2))
    assert [e.how for e in table.shift(B, 1).events if isinstance(e, Closed)] == ["averted"]
    with pytest.raises(Refused, match="You have spent every Hook"):
        table.shift(B, -1)
