"""What is unofficial comes with each game, gives way to a table's own, and can be hidden."""

from engine import actions
from engine.rulebook.library import homebrew
from tests.kit.table import PACTS, SPIES, Table, learned_moves


async def test_one_setting_hides_it_and_sheets_lose_nothing(spies):
    gm, ann = spies.gm, spies.ann
    await ann.say("homebrew learn", name="Friends in Low Places")
    await gm.say("homebrew import", file=("m.toml", b'[moves.ours]\nname = "Ours"\nthen = "Text."'))
    assert "Unofficial content: hidden" in await gm.say("campaign settings", unofficial=False)
    await ann.say("homebrew learn", name="Ours")
    shown = (await ann.sheet()).text + await ann.every_page(await ann.say("rules"))
    assert [word for word in ("Friends", "Contacts", "(unofficial)", "Ours") if word in shown] == ["Ours"]
    assert "Friends in Low Places" not in await ann.suggestions("move", "name")
    await gm.say("campaign settings", unofficial=True)
    sheet = await ann.sheet()
    assert [word for word in ("Friends in Low Places", "Contacts", "Ours") if word not in sheet] == []


def test_what_is_left_is_the_authors():
    for game in (SPIES.official(), PACTS.official()):
        assert not [each for each in (*game.moves.values(), *game.playbooks) if each.unofficial]
        assert {table.drawn_by for table in game.tables.values()} <= {"nobody"}


def test_a_tables_copies_stand_in_for_the_games_and_nothing_doubles():
    table = Table(SPIES).write(homebrew.write_file(SPIES, learned_moves(SPIES)).decode())
    assert table.game.moves.keys() == SPIES.moves.keys()
    assert table.game.official().homebrew.keys() <= table.game.official().moves.keys()


def test_a_table_keeps_a_key_or_a_name_that_it_had_first():
    table = Table(SPIES).write(
        '[tracks.contacts]\nname = "Mine"\ntop = 9\n[bonuses.shaken]\nname = "Rattled"\n'
        '[moves.mine]\nname = "Glass Face"\nthen = [{ track = "contacts", by = 7 }]'
    )
    table.join("Ange", "2 1 1").do("Ange", actions.Learn("Glass Face")).move("Ange", "Glass Face")
    assert table["Ange"].tracks == {"contacts": 7}
