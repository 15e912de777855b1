"""Dice in effects, armour, and tracks whose top is a character's own."""

import pytest

from bot.cards.phrases.outlines import outline, speaking_of
from bot.cards.play.items import open_card
from bot.cards.sheets.sheet import sheet_card
from engine import Refused, actions, load_game
from engine.play.moves.known import counters
from engine.rulebook.loader import load_new_game
from tests.bot.cards.test_true_cards import campaign, read
from tests.kit.games.gear import BASE, hp, told, yard

ARMOUR = 'less = { track = "armour", who = "target" }'


def blow(amount):
    return f'{{ track = "hp", who = "target", {amount} }}'


@pytest.mark.parametrize(
    ("amount", "dice", "line"),
    [
        ('by = "-1d6"', [4], "16 → 12 (🎲 1d6: 4)"),
        ('by = "-2d4-1"', [3, 2], "16 → 10 (🎲 2d4+1: 3 + 2 + 1)"),
        (f'by = "-1d6", {ARMOUR}', [5], "16 → 13 (🎲 1d6: 5, less Armour 2)"),
        (f'by = "-1d6", {ARMOUR}', [1], "stays at 16 (🎲 1d6: 1, less Armour 2)"),
        ("by = -3, less = 1", [], "16 → 14 (3, less 1)"),
        (f"by = -3, {ARMOUR}, pierce = 5", [], "16 → 13 (3, less Armour 2, 2 pierced)"),
        ('by = "-damage", plus = { stat = "might" }', [9], "16 → 5 (🎲 1d10: 9, plus Might 2)"),
        (
            'by = "-damage", plus = ["d4", { item = "axe" }]',
            [1, 2],
            "16 → 12 (🎲 1d10+1d4: 1 + 2, plus axe 1)",
        ),
        ('by = "-1d4", per = { stat = "might" }', [1, 2], "16 → 13 (🎲 2d4: 1 + 2)"),
        ('by = "-best of 2d8", plus = "1d4"', [3, 7, 2], "16 → 7 (🎲 best of 2d8+1d4: 3 or 7 + 2)"),
        ('by = "-worst of 2d8-1"', [3, 7], "16 → 12 (🎲 worst of 2d8+1: 3 or 7 + 1)"),
        ('by = "-1d8", less = "1d6"', [7, 2], "16 → 11 (🎲 1d8−1d6: 7 − 2)"),
        ('by = "-1d8", less = "1d6"', [2, 6], "stays at 16 (🎲 1d8−1d6: 2 − 6)"),
        ('by = -1, per = { stat = "wits" }', [], "stays at 16"),
    ],
)
def test_an_amount_is_worked_out_on_the_card(amount, dice, line):
    table = yard(f"then = {blow(amount)}").track("Bea", "armour", 2).move("Ann", "Try", "Bea", dice=dice)
    assert told(table) == [f"Bea: HP {line}"]


def test_harm_to_someone_with_no_sheet_says_how_much():
    table = yard("then = " + blow(f'by = "-damage", {ARMOUR}')).move("Bea", "Try", "the ogre", dice=[3])
    assert told(table) == ["HP −3 for someone with no sheet (🎲 1d4: 3)"]


def test_one_step_is_thrown_once_for_everyone_that_it_lands_on():
    table = yard('then = { track = "hp", by = "-1d6", who = "others" }').join("Cat", "2 0")
    table.move("Ann", "Try", "Bea", dice=[5, 1])
    assert hp(table, "Bea") == hp(table, "Cat") == (11, 16)


def test_the_dice_stand_when_someone_cuts_in():
    weak, strong = blow('by = "-1d6"'), blow('by = "-1d6", plus = "1d4"')
    table = yard(f'roll = "flat"\nweak = {weak}\nstrong = {strong}').interrupting()
    table.hooks("Bea", "Ann", 3).move("Ann", "Try", "Bea", dice=[4, 5, 6])
    table.dice.load(2, 1, 1)
    assert hp(table.shift("Bea", 1), "Bea") == (8, 16)
    assert hp(table.shift("Bea", -1), "Bea") == (10, 16)
    assert hp(table.shift("Bea", 1), "Bea") == (8, 16)


def test_a_rider_joins_the_harm_before_armour_and_never_heals():
    claim = '{ when = "you rage", then = { track = "hp", who = "target", plus = "1d4" } }'
    tough = '{ whose = "against", then = { track = "hp", less = 1 } }'
    hit = blow(f'by = "-1d6", {ARMOUR}')
    table = yard(
        f'roll = "flat"\nweak = {hit}\nstrong = {blow("by = 2")}\n'
        f'[moves.knacks]\nname = "Knacks"\nchanges = [{claim}, {tough}]'
    ).interrupting()
    table.track("Bea", "armour", 3).move("Ann", "Try", "Bea", dice=[4, 4, 2])
    assert told(table) == ["Bea: HP stays at 16 (🎲 1d6: 2, less Armour 3, less 1)"]
    table.dice.load(4)
    assert told(table.claim("Ann", "Knacks")) == [
        "Bea: HP 16 → 14 (🎲 1d6+1d4: 2 + 4, less Armour 3, less 1)"
    ]
    assert told(table.move("Ann", "Try", "Bea", dice=[6, 6])) == ["Bea: HP 14 → 16"]


def test_a_preview_says_the_dice():
    hit = blow(f'by = "-damage", {ARMOUR}')
    table = yard(
        f'then = {{ ask = "roller", options = [{{ label = "Hit", then = {hit} }}, {{ label = "No" }}] }}'
    )
    table.track("Bea", "armour", 1).move("Ann", "Try", "Bea")
    assert "HP −1d10, less Armour 1 for Bea" in read(open_card(campaign(table), table.item))[0]
    rules = outline(speaking_of(table.game), table.game.moves["try"].outcomes["then"])
    assert "HP −damage for Target, less Target's Armour." in rules[1]


def test_a_playbook_has_its_own_top_and_a_sheet_shows_it_as_numbers():
    table = yard()
    assert (hp(table, "Ann"), hp(table, "Bea")) == ((26, 26), (16, 16))
    assert "HP 23/26" in read(sheet_card(campaign(table.track("Ann", "hp", -3)), table["Ann"]))[0]
    assert hp(table.track("Ann", "hp", 9), "Ann") == (26, 26)


def test_a_new_playbook_keeps_a_track_within_its_top():
    table = yard().track("Ann", "hp", -3).track("Bea", "hp", -10)
    for name in ("Ann", "Bea"):
        table.do(name, actions.EditCharacter(name, playbook="Scribe"))
    assert (hp(table, "Ann"), hp(table, "Bea")) == ((12, 12), (6, 12))


def test_a_move_raises_a_top():
    table = yard('then = { top = "hp", by = 1, plus = { stat = "might" } }').track("Bea", "hp", -1)
    assert told(table.move("Ann", "Try", "Bea")) == [
        "Ann: Top HP 26 → 29 (1, plus Might 2)",
        "Ann: HP 26 → 29",
    ]
    assert (hp(table, "Ann"), hp(table.move("Bea", "Try", "Ann"), "Bea")) == ((29, 29), (18, 19))


def test_a_crisis_can_come_at_once():
    table = yard(f"then = {blow('by = -20')}").move("Ann", "Try", "Bea")
    assert told(table) == ["Bea: HP 16 → 0", "Bea faces an HP Crisis now"]
    table.dice.load(4, 4)
    assert hp(table.answer("Bea", "Roll it"), "Bea") == (1, 16)


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        ('then = { track = "hp", by = "lots" }', "isn't dice"),
        ('then = { track = "hp", by = "99d6" }', "up to 20"),
        ('then = { track = "hp", by = "1d0" }', "2 to 100 sides"),
        ('then = { track = "hp", by = 1.5 }', "whole number"),
        ('then = { track = "hp", to = 1, less = 1 }', "“less” changes “by”"),
        ('then = { track = "hp", by = 1, less = { track = "armor" } }', "Did you mean “armour”"),
        ('then = { top = "hp", by = -1 }', "only be raised"),
        ('then = "Hm."\ncost = { track = "hp", by = "-1d4" }', "no dice"),
    ],
)
def test_a_faulty_amount_is_explained(toml, problem):
    with pytest.raises(Refused, match=problem):
        yard(toml)


def test_an_effect_on_someone_who_has_left_says_so():
    pick = '{ ask = "roller", among = "characters", then = { track = "hp", by = -1, who = "chosen" } }'
    table = yard(f'then = [{pick}, {{ ask = "gm", options = [{{ label = "A" }}, {{ label = "B" }}] }}]')
    table.join("Cat", "2 0").move("Ann", "Try", "Bea").answer("Ann", "Cat")
    table.do("Cat", actions.RetireCharacter(confirmed=True)).answer("gm", "A")
    assert told(table) == ["An effect does nothing, as who or what it was for has gone"]


def test_a_rider_with_no_harm_says_so_unless_it_is_always_on():
    rider = blow('plus = "1d4"')
    assert told(yard(f"then = {rider}").move("Ann", "Try", "Bea")) == [
        "No harm is done, so there is none to raise or lessen"
    ]
    table = yard(f'roll = "flat"\n[moves.cruel]\nname = "Cruel"\nchanges = [{{ then = {rider} }}]')
    assert told(table.move("Ann", "Try", "Bea", dice=[6, 6])) == []


@pytest.mark.parametrize(
    "step", ['{ track = "hp", by = "1d4", who = "others" }', '{ hooks = 1, in = "others" }']
)
def test_an_effect_on_everyone_else_says_when_there_is_nobody(step):
    table = yard(f"then = {step}")
    table.do("Bea", actions.RetireCharacter()).move("Ann", "Try", "the ogre")
    assert told(table) == ["An effect on everyone else does nothing, as there is nobody else"]


def test_a_level_costs_more_each_time_and_gives_a_move_and_steps_together():
    table = yard("""then = { ask = "roller", options = ["Left", "Right"] }
[moves.feint]
name = "Feint"
learned = true
group = "Knight"
then = "They flinch."
[experience]
advance = 3
rises = 2
[advances.level]
name = "Level"
gives = "move"
among = "own"
then = { top = "hp", by = 2 }
""").experience("Ann", 8)
    assert "2 Advances ready" in read(sheet_card(campaign(table), table["Ann"]))[0]
    table.experience("Ann", -1).do("Ann", actions.TakeAdvance("level", "feint"))
    assert (hp(table, "Ann"), table["Ann"].experience) == ((28, 28), 4)
    with pytest.raises(Refused, match="The next Advance costs 5"):
        table.do("Ann", actions.TakeAdvance("level"))


def test_a_new_game_with_a_move_too_long_to_play_is_refused_and_a_stored_one_opens():
    options = ", ".join(f'"{n}{"🎲" * 75}"' for n in range(20))
    ask = f'{{ ask = "roller", options = [{options}] }},'
    data = f"{BASE}then = [{ask * 50}]".encode()
    assert load_game(data)
    with pytest.raises(Refused, match="“Try” would come to over"):
        load_new_game(data)


def test_a_counter_with_a_crisis_is_only_on_the_sheets_that_can_fill_it():
    table = yard("""learned = true
then = { track = "dread", by = 1 }
[tracks.dread]
name = "Dread"
counter = true
crisis = "break"
[moves.break]
name = "Break"
then = { track = "dread", to = 0 }
""").learn("Ann", "try")
    assert [counters(table.game, table[name]) for name in ("Ann", "Bea")] == [["dread"], []]
