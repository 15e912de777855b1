"""Fights, by the rulings: bars, tolls, enemies and rounds."""

import random
from statistics import mean

import pytest
from msgspec.structs import replace

from engine import Needs, Refused, actions, load_game, undo
from engine.model.draws import DrawnEnemy, Plan
from engine.model.open_items import Debt
from engine.play.who.sides import still_fighting, yet_to_act
from engine.sheet.kinds.toll import tolls_of
from engine.sheet.kinds.track import level
from engine.sight import Viewer, view
from tests.kit.table import GM, PACTS, Table

M, Y, MONSTER = "Mira", "Yuki", "The Far Whale"


@pytest.fixture
def fight():
    table = Table(PACTS).join(M, "2 1 0 -1").join(Y, "-1 0 1 2")
    return table.gm(actions.StartFight()).gm(actions.SetEnemy(MONSTER, 12, "It will call."))


def bars(table, name):
    return [level(table.game, table.state, table[name].id, bar) for bar in table.game.bars]


def harm(table, name, amount, bar="", by=GM):
    return table.do(by, actions.Harm(name, str(amount), bar))


def waiting(table):
    (fight,) = table.state.fights
    return fight.round, [table.state.names[key] for key in yet_to_act(table.game, table.state, fight)]


def test_the_worked_case(fight):
    assert (bars(harm(fight, M, 12), M), tolls_of(PACTS, fight[M])) == ([10, 10], ("deathbells",))
    assert bars(harm(fight, M, 4, "Corruption"), M) == [10, 6]
    assert tolls_of(PACTS, harm(fight, M, 10)[M]) == ("deathbells", "taken_out")
    with pytest.raises(Refused, match="out of the fight"):
        fight.move(M, "Strike")
    (debt,) = fight.gm(actions.FinishFight()).state.open
    assert (type(debt), debt.character, debt.count) == (Debt, fight[M].id, 2)
    assert bars(fight.gm(actions.StartFight()), M) == [10, 10]
    assert tolls_of(PACTS, fight[M]) == ()


def test_each_toll_counts_once_and_all_three_can(fight):
    for bar in ("HP", "Corruption", "Corruption"):
        harm(fight, M, 99, bar)
    assert fight.gm(actions.FinishFight()).item.count == 3


def test_the_toll_can_make_a_villain(fight):
    fight.mark(M, "hopeless", "spiteful", "uncertain")
    harm(harm(fight, M, 10), M, 10).gm(actions.FinishFight())
    assert (len(fight[M].conditions), fight[M].villain, fight.state.open) == (4, True, ())


def test_a_villain_can_be_the_enemy_and_gets_her_own_bar_back(fight):
    with pytest.raises(Refused, match="no villain"):
        fight.gm(actions.SetEnemy(M, 20))
    fight.mark(M, "hopeless", "spiteful", "uncertain", "inadequate", "").gm(actions.SetEnemy(M, 20))
    assert (bars(harm(fight, M, 15, by=Y), M)[0], tolls_of(PACTS, fight[M])) == (5, ())
    fight.gm(actions.FinishFight()).gm(actions.Redeem(M)).gm(actions.StartFight())
    assert (bars(fight, M), fight[M].veiled) == ([10, 10], ())


def test_whoever_withdraws_owes_only_what_has_happened_and_comes_back_as_she_was(fight):
    harm(harm(fight, M, 10), M, 3).do(M, actions.LeaveFight())
    with pytest.raises(Refused, match="withdrawn"):
        harm(fight, M, 10)
    assert waiting(fight) == (1, [Y])
    assert bars(fight.do(M, actions.JoinFight()), M) == [7, 10]
    assert fight.do(M, actions.LeaveFight()).gm(actions.FinishFight()).item.count == 1


def test_a_player_harms_an_enemy_or_herself_and_nobody_else(fight):
    fight.dice.load(3, 4)
    assert bars(harm(fight, MONSTER, "2d6 + 1", by=M), MONSTER)[0] == 4
    with pytest.raises(Refused, match="dice have been seen"):
        undo.check_may_undo(*[actions.Actor(M)] * 2, fight.events)
    assert bars(harm(harm(fight, M, 6, by=M), M, "−9", by=M), M) == [10, 10]
    for name, amount, bar, cause in [
        (Y, 1, "", "Only a GM"),
        (MONSTER, 1, "Corruption", "only HP"),
        (M, "lots", "", "no amount"),
        (M, 0, "", "no amount"),
    ]:
        with pytest.raises(Refused, match=cause):
            harm(fight, name, amount, bar, by=M)


def test_players_see_how_hurt_an_enemy_looks_and_not_its_number(fight):
    looks = [harm(fight, MONSTER, 3).state.fights[0].enemies[0].hurt for _ in range(3)]
    seen = view(fight.state, Viewer(M)).character(fight[MONSTER].id)
    assert (looks, seen.tracks, seen.tops) == ([1, 2, 3], {}, {})
    assert harm(fight, MONSTER, 3).state.fights[0].enemies[0].hurt == 4


def test_a_round_ends_when_everyone_has_acted_in_any_order_and_blocks_nobody(fight):
    assert waiting(fight.move(Y, "Shield", dice=(10, 10, 1))) == (1, [M])
    assert waiting(fight.move(Y, "Shield", dice=(10, 10, 1))) == (1, [M])
    assert waiting(harm(fight, MONSTER, 1, by=M)) == (2, [M, Y])
    assert waiting(fight.gm(actions.NextRound(round=2))) == (3, [M, Y])
    with pytest.raises(Refused, match="begun already"):
        fight.gm(actions.NextRound(round=2))


def test_a_strike_finds_the_only_enemy_and_asks_among_two(fight):
    fight.move(M, "Strike", dice=(5, 5, 3, 2, 4))
    assert (bars(fight, MONSTER)[0], bars(fight, M)) == (9, [4, 10])
    with pytest.raises(Needs) as asked:
        fight.gm(actions.SetEnemy("Its calf", 3)).move(M, "Strike")
    assert [way.label for way in asked.value.completions] == [MONSTER, "Its calf"]
    with pytest.raises(Refused, match="an enemy who is still in the fight"):
        fight.move(M, "Strike", Y)


def test_a_fight_move_needs_a_fight():
    with pytest.raises(Refused, match="/fight start"):
        Table(PACTS).join(M, "2 1 0 -1").move(M, "Strike")


def test_cutting_in_takes_back_a_toll_and_its_refill(fight):
    harm(fight.interrupting(), M, 8).write('[bonuses.luck]\nname = "Luck"\nby = 7').gm(
        actions.SetBonus(M, "Luck")
    )
    fight.move(M, "Strike", dice=(4, 4, 3, 3))
    assert (bars(fight, M), tolls_of(PACTS, fight[M])) == ([10, 10], ("deathbells",))
    fight.dice.load(2)
    fight.claim(M, "Luck")
    assert (bars(fight, M), tolls_of(PACTS, fight[M]), bars(fight, MONSTER)[0]) == ([2, 10], (), 10)


def test_two_places_each_have_a_fight_and_one_crosses_over_as_she_is(fight):
    harm(fight, Y, 4).place = "thread"
    fight.gm(actions.StartFight("The roof")).gm(actions.SetEnemy("Kite", 5)).move(Y, "Strike", dice=(9, 9, 2))
    assert [len(each.side) for each in fight.state.fights] == [1, 1]
    assert (bars(fight, Y), bars(fight, "Kite")[0], bars(fight, MONSTER)[0]) == ([6, 10], 3, 12)
    assert [each.name for each in fight.gm(actions.FinishFight()).state.fights] == [""]


def test_an_enemy_made_for_a_fight_stays_in_the_cast_with_no_sheet(fight):
    fight.gm(actions.CreateNpc("Ms Ito")).gm(actions.SetEnemy("ms ito", 4)).gm(actions.FinishFight())
    assert list(fight.state.names.values()) == [M, Y, "Ms Ito"]
    assert [stranger.name for stranger in fight.state.strangers] == [MONSTER]


def test_someone_removed_or_retired_leaves_the_fight(fight):
    harm(fight, M, 10).do(M, actions.RetireCharacter(confirmed=True))
    fight.gm(actions.RemoveCharacter(MONSTER, confirmed=True))
    assert (fight.state.fights[0].cast, fight[M].slots) == ((fight[Y].id,), {})


def test_the_gm_sets_another_size(fight):
    assert bars(harm(fight, M, 4).gm(actions.SizeBars(15)), M) == [11, 15]
    assert bars(fight.gm(actions.FinishFight()).gm(actions.StartFight()), M) == [15, 15]


def test_another_games_file_has_fights_whose_harm_lasts():
    game = load_game(b"""
        id = "brawl"
        name = "Brawl"
        dice = [6, 6]
        bands = [{ id = "miss", name = "Miss" }, { id = "hit", name = "Hit", least = 7 }]
        stats = { grit = { name = "Grit" } }
        stat_range = [0, 3]
        spreads = [[1]]
        tracks.wounds = { name = "Wounds", top = 6, bar = true }
        moves.punch = { name = "Punch", roll = "grit", hit = "It lands." }
    """)
    table = Table(game).join(M, "1").gm(actions.StartFight()).gm(actions.SetEnemy("Thug", 3))
    harm(harm(table, M, 2), "Thug", 3, by=M)
    assert table.state.fights[0].enemies[0].hurt == 4
    assert bars(table.gm(actions.FinishFight()), M) == [2]


def one_fight(seed):
    """Four meet a drawn monster. Each attacks by her better stat, or shields a friend who is low."""
    chance, table = random.Random(seed), Table(PACTS)
    table.dice = chance
    for name in "ABCD":
        table.join(name, " ".join(map(str, chance.sample([2, 1, 0, -1], 4))))
    hp = chance.choice(PACTS.tables["monster"].entries).number
    table.state = replace(table.state, plan=Plan(enemies=(DrawnEnemy(MONSTER, hp),)))
    table.gm(actions.StartFight(drawn=True))
    while (fight := table.state.fights[0]).enemies[0].hurt < 4 and (
        up := still_fighting(PACTS, table.state, fight)
    ):
        me = table.state.character(yet_to_act(PACTS, table.state, fight)[0])
        low = [key for key in up if key != me.id and bars(table, table.state.names[key])[0] <= 3]
        move = "draw-on-corruption" if me.stats["terror"] == 2 else "strike"
        deed = (
            actions.StartMove("shield", low[0])
            if low and me.stats["empathy"] == 2
            else actions.StartMove(move)
        )
        table.do(me.name, deed)
    owed = mean(len(tolls_of(PACTS, table[name])) for name in "ABCD")
    return fight.enemies[0].hurt == 4, fight.round, owed


def test_four_pactbearers_win_in_about_three_rounds_and_owe_about_one_condition_each(long):
    won, rounds, owed = map(mean, zip(*map(one_fight, range(1000 if long else 100)), strict=True))
    print(f"won {won:.1%}, in {rounds:.2f} rounds, owing {owed:.2f} conditions each")
    assert (won > 0.9, 2.5 <= rounds <= 3.6, 0.7 <= owed <= 1.3) == (True, True, True)


def test_a_bar_is_corrected_only_while_it_can_change(fight):
    harm(harm(fight, M, 10), M, 10)
    for name, bar, why in [(M, "HP", "out of the fight"), (MONSTER, "Corruption", "has only HP")]:
        with pytest.raises(Refused, match=why):
            fight.gm(actions.AdjustTrack(name, bar, 1))
    with pytest.raises(Refused, match="out of the fight"):
        harm(fight, M, -3)
    with pytest.raises(Refused, match="Yuki is in no fight"):
        fight.gm(actions.FinishFight()).gm(actions.AdjustTrack(Y, "HP", -1))


def test_a_villain_who_is_redeemed_is_no_enemy_and_may_join_her_friends(fight):
    for condition in [*PACTS.conditions, ""]:
        fight.gm(actions.Inflict(M, condition))
    fight.gm(actions.SetEnemy(M, 30)).gm(actions.Redeem(M)).do(M, actions.JoinFight())
    assert (len(fight.state.fights[0].enemies), bars(fight, M), waiting(fight)) == (1, [10, 10], (1, [Y, M]))


def test_the_gm_withdraws_an_enemy(fight):
    with pytest.raises(Refused):
        fight.do(M, actions.LeaveFight(character=MONSTER))
    fight.gm(actions.LeaveFight(character=MONSTER))
    assert (fight.state.fights[0].enemies, [c.name for c in fight.state.characters]) == ((), [M, Y])


def test_a_plain_roll_is_a_turn_and_its_harm_is_in_the_same_round(fight):
    def d20(name):
        return fight.do(name, actions.PlainRoll(dice="1d20"))

    assert waiting(d20(M)) == (1, [Y])
    assert waiting(d20(Y)) == (1, [])
    assert waiting(harm(fight, MONSTER, 2, by=Y)) == (2, [M, Y])
    d20(M)
    d20(Y)
    assert waiting(d20(M)) == (3, [Y])
