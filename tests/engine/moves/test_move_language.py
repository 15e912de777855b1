"""What a move that is made may need, cost, roll and do."""

import pytest

from engine import Refused, actions
from engine.model.prompts import Needs, NeedsPicks
from engine.rulebook.library import homebrew
from engine.sheet.kinds.track import level
from tests.kit.games.favours import FIXED_SPY_KEYS

FIXED_PACT_KEYS = """
[moves.second-wind]
name = "Second Wind"
roll = "leather"
full = [{ clear = "any" }]
critical = [{ tag = "Unstoppable", lasts = "scene" }]

[moves.light-touch]
name = "Light Touch"
changes = [{ move = "figure-it-out", modifier = 1 }, { move = "figure-it-out", band = "partial", picks = -1 }]
"""
POINTS = '[tracks.points]\nname = "Points"\ntop = 3\nstart = 2\n'


def trick(table, body, more=""):
    return table.write(f'{more}\n[moves.trick]\nname = "Trick"\neveryone = true\n{body}').interrupting()


def count(table, name, track):
    return level(table.game, table.state, table[name].id, track)


@pytest.mark.parametrize(("heat", "left"), [(4, 2), (3, 2)])
def test_call_it_in(table, heat, left):
    table.write(FIXED_SPY_KEYS).learn("Ange", "Call It In").gm(actions.StartMission("Ball"))
    with pytest.raises(Refused, match="needs Ange's Heat at 1 or more, not 0"):
        table.move("Ange", "Call It In")
    table.track("Ange", "heat", heat).move("Ange", "Call It In")
    assert (table["Ange"].tracks, table["Ange"].bonuses) == ({"heat": left, "favours": 0}, ("edge",))
    with pytest.raises(Refused, match="once a scene"):
        table.move("Ange", "Call It In")
    with pytest.raises(Refused, match="Favours would go below 0"):
        table.end_scene().move("Ange", "Call It In")
    assert table.move("Ange", "Resort to Violence", dice=(6, 6)).roll.total == 14
    assert (table["Ange"].bonuses, count(table.gm(actions.EndMission(1, ())), "Ange", "favours")) == ((), 1)


def test_cold_eye(table):
    table.write(FIXED_SPY_KEYS).learn("Beatrice", "Cold Eye").interrupting()
    assert table.move("Beatrice", "Resort to Violence", dice=(4, 4)).roll.total == 10
    table.move("Beatrice", "Flirt", "Ange", dice=(2, 3)).claim("Beatrice", "Cold Eye").answer(
        "Ange", "An offer"
    )
    table.move("Beatrice", "Read Her", "Ange", dice=(6, 6)).answer("Ange", "Evade").answer(
        "Beatrice", "Happy"
    )
    assert table.hooks_between("Beatrice", "Ange") == (2, 0)


def test_second_wind(pacts):
    pacts.write(FIXED_PACT_KEYS).learn("Mira", "Second Wind").mark("Mira", "spiteful", "uncertain")
    assert pacts.move("Mira", "Second Wind", dice=(9, 8)).labels == ["Spiteful", "Uncertain"]
    assert (pacts.answer("Mira", "Uncertain")["Mira"].conditions, pacts["Mira"].tags) == (("spiteful",), ())
    mira = pacts.move("Mira", "Second Wind", dice=(9, 9))["Mira"]
    assert (mira.conditions, [tag.text for tag in mira.tags], pacts.state.open) == ((), ["Unstoppable"], ())
    assert pacts.end_scene().move("Mira", "Second Wind", dice=(9, 8))["Mira"].tags == ()


def test_light_touch(pacts):
    pacts.write(FIXED_PACT_KEYS).learn("Mira", "Light Touch").move("Mira", "Figure It Out", dice=(4, 5))
    assert (pacts.item.total, pacts.question.least, pacts.question.most) == (11, 1, 1)


def test_a_counter_is_never_picked_as_a_peril_and_brings_no_crisis(table):
    table.write(FIXED_SPY_KEYS).learn("Ange", "Call It In").track("Ange", "favours", 9)
    assert (count(table, "Ange", "favours"), table.state.open) == (3, ())
    assert table.move("Ange", "Rescue Her", "Chise", dice=(1, 1)).labels == ["Heat", "Suspicion", "Pain"]


@pytest.mark.parametrize(
    ("cost", "why"),
    [
        ("{ hooks = -1 }", "Hooks in Chise would go below 0"),
        ("{ experience = -1 }", "Experience would go below 0"),
        ('{ track = "points", by = -1 }, { track = "points", by = -2 }', "Points would go below 0"),
        ('{ track = "points", by = 2 }', "Points would go above 3"),
        ('{ stat = "lies", by = 2 }', "Lies would go above 3"),
    ],
)
def test_a_cost_is_paid_in_full_or_the_move_is_refused(table, cost, why):
    trick(table, f'target = "character"\ncost = [{cost}]\nthen = [{{ bonus = "cover" }}]', POINTS)
    with pytest.raises(Refused, match=why):
        table.move("Ange", "Trick", "Chise")


def test_a_condition_as_a_cost_is_marked_in_any_band_and_never_makes_a_villain(pacts):
    trick(pacts, 'roll = "flat"\ncost = [{ condition = "any" }]\nfull = "Yes."').mark(
        "Mira", "hopeless", "spiteful"
    )
    pacts.move("Mira", "Trick", dice=(1, 1)).answer("Mira", "Uncertain").move("Mira", "Trick", dice=(9, 9))
    assert len(pacts["Mira"].conditions) == 4
    with pytest.raises(Refused, match="no condition left"):
        pacts.move("Mira", "Trick")


def test_an_option_is_offered_only_while_it_can_be_paid_for_and_comes_back_if_dropped(table):
    options = '{ label = "Free" }, { label = "Dear", cost = [{ track = "points", by = -2 }] }'
    ask = f'{{ ask = "roller", options = [{options}, {{ label = "Other" }}] }}'
    trick(table, f"then = [{ask}, {ask}]", POINTS).move("Ange", "Trick").answer("Ange", "Dear")
    assert (table.labels, count(table, "Ange", "points")) == (["Free", "Other"], 0)
    assert count(table.gm(actions.Cancel(table.item.id)), "Ange", "points") == 2


def test_options_that_cannot_be_paid_for_together_are_refused(table):
    options = ", ".join(f'{{ label = "{n}", cost = [{{ track = "points", by = -2 }}] }}' for n in "AB")
    trick(table, f'then = [{{ ask = "roller", most = 2, options = [{options}] }}]', POINTS).move(
        "Ange", "Trick"
    )
    with pytest.raises(Refused, match="can't all be paid"):
        table.answer("Ange", "A", "B")


def test_as_many_picks_as_a_counter(table):
    options = ", ".join(f'{{ label = "{n}" }}' for n in "ABCD")
    trick(
        table, f'then = [{{ ask = "roller", per = {{ track = "points" }}, options = [{options}] }}]', POINTS
    )
    assert table.move("Ange", "Trick").question.most == 2
    assert table.answer("Ange", "A", "B").track("Ange", "points", -2).move("Ange", "Trick").state.open == ()


@pytest.mark.parametrize(
    ("adds", "total"),
    [
        ("", 6),
        ("modifier = 2", 8),
        ('modifier = 1\nper = { track = "points" }', 8),
        ('modifier = 1\nper = { condition = "any" }', 7),
        ("advantage = 1", 12),
    ],
)
def test_a_roll_on_no_stat(pacts, adds, total):
    trick(pacts, f'roll = "flat"\nfull = "Yes."\n{adds}', POINTS).mark("Mira", "hopeless")
    assert pacts.move("Mira", "Trick", dice=(3, 3, 9)).roll.total == total


@pytest.mark.parametrize(("uses", "totals"), [(1, [1, 0, 0]), (2, [1, 1, 0]), (0, [1, 1, 1])])
def test_forward_is_used_up_and_ongoing_lasts_until_it_lapses(table, uses, totals):
    jinx = f'[bonuses.jinx]\nname = "Jinx"\nby = -1\nuses = {uses}\nautomatic = true\nmove = "escape-notice"'
    trick(table, 'target = "character"\nthen = [{ bonus = "jinx", who = "target" }]', jinx)
    table.move("Ange", "Trick", "Chise").move("Chise", "Resort to Violence", dice=(6, 6))
    assert [12 - table.move("Chise", "Escape Notice", dice=(6, 6)).roll.total for _ in totals] == totals
    assert table.end_scene().move("Chise", "Escape Notice", dice=(6, 6)).roll.total == 12


def test_a_spend_can_reach_a_result_above_the_top_band(table):
    trick(
        table,
        'roll = "lies"\ncritical_at = 12\nflawless = [{ experience = 1 }]\ncritical = [{ experience = 2 }]',
    )
    assert table.hooks("Chise", "Ange", 1).move("Ange", "Trick", dice=(4, 5))["Ange"].experience == 1
    assert table.shift("Chise", 1)["Ange"].experience == 3


def test_a_roll_that_is_held_to_a_lower_band_is_no_critical(pacts):
    guard = '[moves.guard]\nname = "Guard"\neveryone = true\n'
    guard += 'changes = [{ whose = "against", result = "partial" }]'
    trick(pacts, 'roll = "leather"\nfull = "Yes."\ncritical = [{ tag = "Crowned" }]', guard)
    assert pacts.move("Mira", "Trick", "Noor", dice=(10, 10))["Mira"].tags == ()


def test_stats_shift_and_swap_within_their_range(table):
    trick(table, 'then = [{ stat = "lies", swap = "clues" }, { stat = "weapons", by = 5 }]').move(
        "Ange", "Trick"
    )
    assert table["Ange"].stats == {"lies": 1, "clues": 2, "weapons": 3}


def test_a_pool_is_the_whole_teams(table):
    pool = '[tracks.team]\nname = "Team"\nshared = true\nstart = 2\nresets = "scene"'
    trick(table, 'cost = [{ track = "team", by = -1 }]\nthen = "Together."', pool)
    with pytest.raises(Refused, match="Team would go below 0"):
        table.move("Ange", "Trick").move("Chise", "Trick").move("Beatrice", "Trick")
    assert count(table.end_scene(), "Ange", "team") == 2


def test_a_move_teaches_a_move(table):
    table.game = table.game.official()
    trick(table, 'then = [{ learn = "any" }]', FIXED_SPY_KEYS)
    assert table.move("Ange", "Trick").labels == ["Call It In", "Cold Eye"]
    table.answer("Ange", "Cold Eye").move("Ange", "Trick")
    assert [known.move for known in table["Ange"].moves] == ["cold-eye", "call-it-in"]


PLAYBOOK = """
[moves.third]
name = "Third"
then = "Three."

[moves.fourth]
name = "Fourth"
then = "Four."

[playbooks.fixer]
name = "Fixer"
moves = ["call-it-in"]
choose = ["cold-eye", "third", "fourth"]
then = [{ track = "heat", by = 1 }, { ask = "roller", among = "characters", then = [{ hooks = 2, in = "chosen" }] }]
"""  # noqa: E501


def test_a_playbook_gives_its_moves_and_starting_effects(table):
    with pytest.raises(Needs) as asked:
        table.write(FIXED_SPY_KEYS + PLAYBOOK).do("Dot", actions.CreateCharacter("Dot", "2 1 1", "fixer"))
    assert [way.label for way in asked.value.completions] == ["Cold Eye", "Third", "Fourth"]
    dot = table.do("Dot", asked.value.completions[0].deed).answer("Dot", "Chise")["Dot"]
    assert (dot.playbook, [known.move for known in dot.moves]) == ("Fixer", ["call-it-in", "cold-eye"])
    assert (dot.tracks, table.hooks_between("Dot", "Chise")) == ({"heat": 1}, (2, 0))
    with pytest.raises(Refused, match="2 starting moves"):
        table.do("Dot", actions.Learn("Third"))


@pytest.mark.parametrize("picks", [None, ("third",), ("third", "flirt"), ("third", "fourth", "cold-eye")])
def test_it_asks_until_the_right_number_of_its_own_moves_is_picked(table, picks):
    with pytest.raises(NeedsPicks, match="pick 2"):
        table.write(f"{FIXED_SPY_KEYS}{PLAYBOOK}picks = 2").do(
            "Dot", actions.CreateCharacter("Dot", "2 1 1", "Fixer", picks=picks)
        )


IN_USE = f"""{POINTS}
[bonuses.edge]
name = "Edge"
[moves.trick]
name = "Trick"
roll = "lies"
target = "character"
intimate = true
once = "scene"
cost = [{{ track = "points", by = -1 }}]
changes = [{{ modifier = 1, cost = [{{ track = "points", by = -1 }}] }}]
flawless = [{{ track = "points", to = 3 }}]
shaky = [
  {{ ask = "roller", options = [
    {{ label = "A", then = [{{ track = "points", by = 2 }}] }},
    {{ label = "B" }},
  ] }},
  {{ bonus = "edge", who = "target" }},
]
"""


def removed(game):
    for key in ("trick", "points", "edge"):
        game = game.with_homebrew(homebrew.without(game, key))
    return game


def shrunk(game):
    file = (
        b'[tracks.points]\nname = "Dots"\ntop = 1\nshared = true\n[moves.trick]\nname = "New"\nthen = "Now."'
    )
    return game.with_homebrew(homebrew.merged(game, homebrew.read_file(game, file)))


@pytest.mark.parametrize("edit", [removed, shrunk])
@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("press", ["spend", "wave"])
def test_an_edit_to_what_a_move_uses_strands_nothing(table, edit, finished, press):
    table.write(IN_USE).learn("Ange", "Trick").interrupting().gm(actions.SetBonus("Ange", "edge"))
    table.hooks("Beatrice", "Ange", 2).move("Ange", "Trick", "Chise", dice=(2, 3))
    if finished:
        table.answer("Ange", "A")
    table.game = edit(table.game)
    if press == "spend":
        table.shift("Beatrice", 1)
    else:
        table.cut_in("Chise", actions.WaveOff)
    if table.state.open:
        table.answer("Ange", "A")
    assert (table.state.open, table.hooks_between("Beatrice", "Ange")[0]) == (
        (),
        1 if press == "spend" else 2,
    )
    assert table.end_scene().move("Ange", "Escape Notice", dice=(1, 1))["Ange"].tracks["heat"] == 1


def test_a_move_dropped_after_its_scene_gives_back_nothing_that_the_scenes_end_renewed(table):
    asks = 'then = [{ ask = "roller", options = [{ label = "A" }, { label = "B" }] }]'
    trick(table, f'cost = [{{ track = "points", by = -1 }}]\n{asks}', POINTS + 'resets = "scene"')
    table.move("Ange", "Trick").end_scene().gm(actions.Cancel(table.made))
    assert count(table, "Ange", "points") == 2
