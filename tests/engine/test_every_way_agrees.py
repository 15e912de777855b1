"""Where two ways lead to one change, or one rule is read in two places, they agree."""

import pytest

from bot.cards.phrases.narrator import Narrator
from engine import Needs, Refused, actions, load_game
from engine.model.changes import Delta
from engine.model.events import Closed
from engine.model.privacy import Privacy
from engine.play.cast.by_hand import nudges
from engine.play.new_rules import misfit
from engine.rulebook.library import homebrew
from engine.sight import Viewer, seen
from tests.kit.games.gear import BASE, hp, yard
from tests.kit.table import Table

FIGHTING = BASE.replace("crisis_now = true", "crisis_now = true, bar = true")
DEN = Privacy("Ann", "den", ("Ann",))


def by_hand(table, name, by, label):
    (nudge,) = (n for n in nudges(table.game, table.state, table[name], by, gm=True) if n.label == label)
    return table.gm(actions.Adjust(name, by, nudge.key))


def against_an_ogre(toml):
    table = Table(load_game((FIGHTING + toml).encode())).join("Ann", "2 0")
    return table.gm(actions.StartFight()).gm(actions.SetEnemy("Ogre", 37))


def test_one_who_is_restored_is_eased_from_her_own_top():
    table = yard(
        '[tracks.fear]\nname = "Fear"\ncrisis = "flee"\n[moves.flee]\nname = "Flee"\nthen = "Run."\n'
        '[playbooks.monk]\nname = "Monk"\ntops = { fear = 8 }'
    )
    for name, marked, after in (("Cy", 8, 7), ("Di", 5, 5)):
        table.do(name, actions.CreateCharacter(name, "2 0", playbook="Monk")).track(name, "fear", marked)
        table.do(name, actions.RetireCharacter()).gm(actions.Restore(name))
        assert table[name].tracks == {"fear": after}


def test_a_bonus_by_hand_comes_and_goes_whole():
    table = yard('[bonuses.luck]\nname = "Luck"\nuses = 3')
    assert by_hand(table, "Ann", 1, "Add bonus: Luck")["Ann"].bonuses == ("luck",) * 3
    assert by_hand(table, "Ann", -1, "Remove bonus: Luck")["Ann"].bonuses == ()


def test_a_move_learned_in_private_is_taken_off_by_hand_in_private():
    table = yard('[moves.dirty-trick]\nname = "Dirty Trick"\nlearned = true\nthen = "Ow."')
    table.privacy = DEN
    table.do("Ann", actions.Learn("Dirty Trick")).privacy = None
    assert by_hand(table, "Ann", -1, "Remove move: Dirty Trick")["Ann"].moves == ()
    assert not any(isinstance(event, Delta) for event in seen(table.events, Viewer("Bea"), set()))


@pytest.mark.parametrize(
    "toml",
    [
        'then = { track = "hp", by = -3, less = { tag = "Mail" } }',
        'then = { ask = "roller", options = [{ label = "A", needs = { tag = "Mail" } }, { label = "B" }] }',
    ],
)
def test_she_is_warned_wherever_a_move_reads_her_private_tag(toml):
    table = yard(toml)
    table.privacy = DEN
    table.do("Ann", actions.AdjustOwn(1, tag="Mail")).privacy = None
    with pytest.raises(Needs, match="gained in private"):
        table.move("Ann", "Try", "Bea")


@pytest.mark.parametrize(
    "toml",
    ['needs = { track = "hp", who = "target", most = 3 }', 'cost = { track = "hp", who = "target", by = 5 }'],
)
def test_no_refusal_gives_an_enemys_health(toml):
    with pytest.raises(Refused, match="Ogre") as refusal:
        against_an_ogre(f'{toml}\nthen = "Done."').move("Ann", "Try", "Ogre")
    assert "37" not in str(refusal.value)


def test_no_advance_gives_an_enemys_health():
    table = against_an_ogre('[experience]\nadvance = 1\n[advances.rest]\nname = "Rest"\ngives = "relief"')
    table.gm(actions.Harm("Ogre", "5")).gm(actions.Harm("Ann", "5")).experience("Ann", 1)
    with pytest.raises(Needs) as menu:
        table.do("Ann", actions.TakeAdvance())
    assert [way.label for way in menu.value.completions] == ["HP +1 for Ann"]
    assert hp(table, "Ogre") == (32, 37)


def test_a_fights_move_follows_another_only_in_a_fight():
    toml = 'then = { make = "rally" }\n[moves.rally]\nname = "Rally"\nfight = "self"\n'
    table = against_an_ogre(toml + 'then = { track = "armour", by = 1 }')
    assert table.move("Ann", "Try", "Ogre")["Ann"].tracks == {"armour": 1}
    assert table.gm(actions.FinishFight()).move("Ann", "Try", "Ogre")["Ann"].tracks == {"armour": 1}


def test_a_card_says_when_nothing_could_be_drawn():
    table = yard('then = { say = "Up:", draw = "sky" }\n[tables.sky]\nname = "Sky"\nentries = ["Rain"]')
    move = next(e.item for e in table.move("Ann", "Try", "Bea").events if isinstance(e, Closed))
    assert Narrator(table.game, table.state.names).story(move) == [
        "Up: (nothing could be drawn, so the GM says what)"
    ]


def test_a_new_file_cannot_take_the_bars_from_a_fight():
    table = against_an_ogre("")
    assert "/fight end" in misfit(table.game, load_game(BASE.encode()), table.state)
    assert misfit(table.game, table.game, table.state) is None


@pytest.mark.parametrize(
    ("kind", "toml"),
    [
        ("tracks", '[tracks.x]\nname = "X"\n[playbooks.monk]\nname = "Monk"\ntops = { x = 8 }'),
        (
            "tables",
            '[tables.x]\nname = "X"\nentries = ["Rain"]\n'
            '[moves.sky]\nname = "Sky"\nthen = { say = "Up:", draw = "x" }',
        ),
    ],
)
def test_what_the_tables_own_rules_still_name_cannot_be_removed(kind, toml):
    with pytest.raises(Refused, match="still names that"):
        homebrew.without(yard().write(toml).game, "x", kind)


def test_a_renamed_stranger_is_renamed_on_a_move_that_can_still_be_cut_in_on():
    table = yard('roll = "flat"\nweak = "So-so."\nstrong = "Good."').interrupting().hooks("Bea", "Ann", 1)
    table.move("Ann", "Try", '"the smith"', dice=(4, 5)).gm(actions.ChangeStranger("the smith", "Wayland"))
    assert table.latest().stranger == "Wayland"
