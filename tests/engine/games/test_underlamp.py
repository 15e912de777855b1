"""The manual's dungeon game, played to a death and a replacement. The GM only answers and ends scenes."""

from engine import actions, load_game
from engine.queries import playable
from engine.sheet.kinds.track import level
from tests.kit.games.gear import carried, hp, told
from tests.kit.games.third_games import UNDERLAMP_FILE
from tests.kit.table import GM, Table


def hit(table, how, *dice):
    table.dice.load(*dice)
    return table.answer(GM, how)


def test_a_delve_to_a_death_and_a_replacement():
    table = Table(load_game(UNDERLAMP_FILE)).interrupting()
    table.do("Ann", actions.CreateCharacter("Brann", playbook="Doorbreaker")).dice.load(2)
    table.do("Bea", actions.CreateCharacter("Wick", playbook="Wickfinder"))
    assert (hp(table, "Brann"), hp(table, "Wick")) == ((24, 24), (14, 14))
    assert carried(table, "Wick") == {"Sling": 1, "Shot": 4, "Salve": 3}

    # Wick studies the troll, shoots, and spends what she saw. The first die stands.
    table.move("Wick", "Take Their Measure", "the troll", dice=[4, 4])
    assert told(table) == ["Wick: Measure (the troll) 0 → 3"]
    table.move("Wick", "Let Fly", "the troll", dice=[5, 5, 4]).dice.load(6)
    assert "HP −10 for someone with no sheet (🎲 2d6: 4 + 6)" in told(
        table.claim("Bea", "Take Their Measure")
    )
    assert carried(table, "Wick")["Shot"] == 3

    # Brann's miss becomes a hit with Wick's help.
    table.move("Brann", "Cleave", "the troll", dice=[1, 2])
    assert "Axe" not in carried(table, "Brann")
    table.dice.load(6, 6, 7)
    assert "HP −7 for someone with no sheet (🎲 1d10: 7)" in told(table.claim("Bea", "Lend a Hand"))
    assert (carried(table, "Brann")["Axe"], table["Brann"].experience) == (1, 0)

    # Three misses: armour, luck, a mauling, and a level.
    table.move("Brann", "Trade Blows", "the troll", dice=[1, 1])
    assert hp(hit(table, "A wound", 3, 4), "Brann") == (19, 24)
    table.move("Brann", "Trade Blows", "the troll", dice=[1, 1])
    table.made = table.item.id
    assert hp(hit(table, "A wound", 4, 4).claim("Ann", "Lucky"), "Brann") == (19, 24)
    assert level(table.game, table.state, table["Brann"].id, "luck") == 2
    table.move("Brann", "Trade Blows", "the troll", dice=[1, 1])
    assert hp(hit(table, "A mauling", 8, 8), "Brann") == (4, 24)
    table.do("Ann", actions.TakeAdvance("level"))
    assert "Great Cleave" in table.labels
    table.answer("Ann", "Great Cleave")
    moves = playable(table.game, table.state, table["Brann"])
    assert ("cleave" in moves, "great-cleave" in moves, hp(table, "Brann")) == (False, True, (6, 26))

    # A rest.
    assert hp(table.move("Wick", "Bind Wounds", "Brann", dice=[3]), "Brann") == (11, 26)
    table.end_scene().move("Wick", "Forage", dice=[2, 3, 3])
    assert (carried(table, "Wick")["Rations"], table["Wick"].conditions) == (2, ("rattled",))
    table.do("Bea", actions.Recover("Rattled")).press("Bea", actions.Answer, ("worked",))
    assert (table["Wick"].conditions, table["Wick"].slots.get("target-counter")) == ((), None)

    # Wick's lamp gutters twice in one scene, and the second time it goes out.
    table.do("Bea", actions.Carry("give", "Salve", 2, "Brann"))
    hit(table.move("Wick", "Take a Hit"), "A mauling", 7, 7).dice.load(4, 4)
    table.answer("Bea", "Roll it").stand("Ann").press("Bea", actions.Answer, ("write",), "my name")
    assert (hp(table, "Wick"), table["Wick"].tags[0].in_full) == ((1, 14), "Owes the dark: my name")
    hit(table.move("Wick", "Take a Hit"), "A scrape", 1).dice.load(1, 1)
    assert table.answer("Bea", "Roll it").settle_if_waiting()["Wick"].retired
    table.do("Bea", actions.CreateCharacter("Tallow", playbook="Wickfinder"))
    assert (table.state.played_by("Bea").name, hp(table, "Tallow")) == ("Tallow", (14, 14))
    assert (carried(table, "Brann")["Salve"], table.state.open) == (2, ())
