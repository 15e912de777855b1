"""Drawing from tables: the built-in ones, and a table's own."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine import Refused, load, save
from engine.model.draws import Draw, Memory
from engine.model.privacy import Privacy
from engine.model.state import State
from engine.play.draws.drawer import Drawer
from engine.play.draws.draws import ONLY, again, draw, edited, ideas, offered
from tests.kit.table import PACTS, SPIES, Table


def drawer(table, *lines, seed=1, memory=None):
    return Drawer(table.game, table.state, Random(seed), lines, memory or {}, table.state.names)


def one(dealer, key):
    return draw(dealer, key).parts[ONLY]


def texts(dealer, key, count):
    return [one(dealer, key).text for _ in range(count)]


def with_tables(table, **tables):
    return table.write("".join(f'[tables.{k}]\nname = "{k}"\nentries = [{v}]\n' for k, v in tables.items()))


def change(table, name, /, **fields):
    sheets = (replace(c, **fields) if c.name == name else c for c in table.state.characters)
    table.state = replace(table.state, characters=tuple(sheets))


@pytest.fixture
def troubled(table, pacts):
    table.track("Ange", "heat", 4).track("Beatrice", "suspicion", 4).track("Chise", "pain", 3)
    pacts.mark("Mira", "hopeless", "inadequate", "uncertain", "spiteful")
    return {"mission": table.hooks("Ange", "Chise", 3), "episode": pacts}


@pytest.mark.parametrize("big", ["mission", "episode"])
def test_five_thousand_draws_from_each_game_read_well_and_never_repeat_early(troubled, big):
    table, seen = troubled[big], {}
    dealer = drawer(table)
    for key, count in {big: 500, "event": 1000, "person": 500, "place": 1500, "name": 1500}.items():
        for _ in range(count):
            made = draw(dealer, key)
            assert len(made.parts) == max(1, len(table.game.tables[key].parts))
            for part, drawn in made.parts.items():
                text = re.sub("|".join(table.state.names.values()), "X", drawn.text)
                seen.setdefault((key, part), []).append(text)
    for text in {text for drawn in seen.values() for text in drawn}:
        assert not re.search(r"[{}]|  |\b[Aa] [aeio](?!ne\b)|\b[Aa]n [^aeiouhAEIOUH]|[.!?] [a-z]", text), text
    core = "objective" if big == "mission" else "hurt"
    for name, apart in {
        (big, core): 40,
        (big, "twist"): 40,
        ("event", ONLY): 100,
        ("place", ONLY): 25,
    }.items():
        size, last = len(table.game.tables[name[1] if name[0] == big else name[0]].entries), {}
        for start in range(0, len(seen[name]) - size, size):
            assert len(set(seen[name][start : start + size])) == size
        for at, text in enumerate(seen[name]):
            assert at - last.get(text, -apart) >= apart
            last[text] = at
    assert len(save(dealer.memory)) < 4000


@pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)
def test_the_built_in_tables_are_unofficial_and_keep_their_surprises_for_gms(game):
    assert all(table.unofficial for table in game.tables.values())
    assert offered(game, gm=False).keys() == {"person", "place", "name"}
    assert offered(game, gm=True).keys() - offered(game, gm=False).keys() in (
        {"mission", "event"},
        {"episode", "event", "monster"},
    )
    for table in game.tables.values():
        assert len({entry.text for entry in table.entries}) == len(table.entries)
    alone = Table(game).join("Solo", "2 1 1" if game is SPIES else "2 1 0 -1")
    assert len(set(texts(drawer(alone), "event", 100))) == 100


def test_each_basic_move_has_ideas_of_its_own_for_its_worst_result(table, pacts):
    for each in (table, pacts):
        band, (roller, target, *_) = each.game.bands[0], each.state.characters
        for key, move in each.game.moves.items():
            if move.roll == "none" or move.unofficial:
                continue
            (own,) = (t.entries for t in each.game.tables.values() if key in t.move)
            dealer = drawer(each)
            drawn = [ideas(dealer, key, band.id, roller.id, target.id) for _ in range(2)]
            assert len(own) >= 6
            assert len({idea.text for three in drawn for idea in three}) == 6
            assert {idea.character for three in drawn for idea in three} <= {None, roller.id}
            written = {e.text.replace("{character}", roller.name) for e in own}
            if each.game.crisis_track(key):
                assert {idea.text for three in drawn for idea in three} <= written
            assert not any("{" in idea.text for three in drawn for idea in three)


def test_ideas_come_from_a_bands_prompts_and_name_a_target_only_if_there_is_one(table):
    bust = replace(SPIES.bands[0], prompts=("{roller} trips {target}.", "Rain {heavy}.", "A spider."))
    table.game = replace(SPIES, tables={}, bands=(bust, *SPIES.bands[1:]))

    def drawn(target):
        return sorted(
            i.text for i in ideas(drawer(table, "spiders"), "flirt", "bust", table["Ange"].id, target)
        )

    assert drawn("the guard") == ["Ange trips the guard.", "Rain {heavy}."]
    assert drawn(None) == ["Rain {heavy}."]
    assert ideas(drawer(table), "flirt", "shaky", table["Ange"].id) == []


def test_the_record_survives_storage_and_an_edit_of_the_table(table):
    dealer = drawer(with_tables(table, pet='"cat", "dog", "eel", "fox"'))
    gone, kept = texts(dealer, "pet", 2)
    left = {"cat", "dog", "eel", "fox"} - {gone, kept} | {"owl"}
    with_tables(table, pet=", ".join(f'"{pet}"' for pet in sorted({*left, kept}, reverse=True)))
    for seed in range(20):
        later = drawer(
            table, seed=seed, memory=load(save(dealer.memory | {"old": dealer.memory["pet"]}), Memory)
        )
        assert set(texts(later, "pet", 3)) == left
        assert later.memory.keys() == {"pet"}
        assert len(later.memory["pet"].now.split()) == 4


def test_an_entry_with_a_test_is_for_someone_it_is_true_of_and_is_favoured(table):
    hot = '{ text = "{character} is hot", if = {track="heat", least=3}, then = {track="heat", by=1} }'
    with_tables(table, news=f'"calm", {hot}', outer='"{character}: {news}"')
    assert set(texts(drawer(table), "news", 5)) == {"calm"}
    table.track("Chise", "heat", 3)
    firsts = [one(drawer(table, seed=seed), "outer") for seed in range(200)]
    aimed = [drawn for drawn in firsts if "hot" in drawn.text]
    assert len(aimed) > 125
    assert {(d.text, d.character, d.then[0].track) for d in aimed} == {
        ("Chise: Chise is hot", table["Chise"].id, "heat")
    }


def test_highest_finds_the_deepest_hook(table):
    with_tables(table, deep='{ text = "{character} has {other}", if = { hooks = "target" }, highest = true }')
    with pytest.raises(Refused, match="Nothing can be drawn for deep"):
        draw(drawer(table), "deep")
    table.hooks("Ange", "Beatrice", 2).hooks("Chise", "Ange", 3).hooks("Chise", "Beatrice", 1)
    dealer = drawer(table)
    assert set(texts(dealer, "deep", 10)) == {"Chise has Ange"}
    assert one(dealer, "deep").other == table["Ange"].id


def test_events_lean_to_the_highest_peril_and_to_marked_conditions(table, pacts):
    table.track("Ange", "heat", 4).track("Chise", "heat", 2)
    firsts = [one(drawer(table, seed=seed), "event") for seed in range(100)]
    assert Counter(drawn.character for drawn in firsts)[table["Ange"].id] > 50
    pacts.mark("Noor", "spiteful")
    puddings = [text for text in texts(drawer(pacts), "event", 30) if "pudding" in text]
    assert len(puddings) == 1
    assert "Noor" in puddings[0]


def test_hidden_and_retired_characters_are_never_named(table):
    table.track("Beatrice", "heat", 4).hooks("Beatrice", "Ange", 3).hooks("Ange", "Beatrice", 3)
    change(table, "Beatrice", privacy=Privacy("gm"))
    change(table, "Chise", retired=True)
    dealer = drawer(table)
    made = [draw(dealer, key) for key in ("event", "mission") for _ in range(130)]
    assert not re.search("Beatrice|Chise", save(made))
    assert {part.character for each in made for part in each.parts.values()} == {None, table["Ange"].id}


def test_a_mission_for_nobody_yet_lacks_only_its_side_order():
    made = draw(Drawer(SPIES, State(), Random(1), (), {}), "mission")
    assert SPIES.tables["mission"].parts.keys() - made.parts.keys() == {"order"}


@pytest.mark.parametrize(
    ("line", "blocked", "allowed"),
    [
        ("Spiders", "A spider's web", "A spidery hand"),
        ("spider", "SPIDERS!", "A cider press"),
        ("rat", "Two rats", "A pirate, highly rated"),
        ("war", "Old wars", "A wardrobe of wares"),
        ("child", "The children", "A chill"),
        ("knives", "A knife", "A knave"),
        ("spy", "Some spies", "A spire"),
        ("drowning", "He drowned", "A drone"),
        ("No harm to animals, please", "An animal is harmed", "An animal sleeps"),
        ("needles and fire", "A fire", "A needless row"),
        ("séance", "A seance", "A sea"),
        ("蜘蛛", "大きな蜘蛛がいる", "猫がいる"),
    ],
)
def test_an_entry_that_mentions_a_line_is_never_drawn(table, line, blocked, allowed):
    with_tables(table, inner=f'"{blocked}", "{allowed}"', only=f'"{blocked}"', outer='"{inner}", "so {only}"')
    assert set(texts(drawer(table, line), "outer", 6)) == {allowed}


def test_a_line_is_found_across_tables_and_in_a_monsters_threat_but_not_in_a_name(table, pacts):
    with_tables(table, beast='"dog", "flea"', wound='"{character} has a {beast} bite"')
    assert {text.split(maxsplit=1)[1] for text in texts(drawer(table, "dog bites", "Ange"), "wound", 9)} == {
        "has a flea bite"
    }
    dealer = drawer(pacts, "stairs", "keys")
    assert not {one(dealer, "monster").name for _ in range(60)} & {"The Red Pen", "The Locksmith"}


def test_dead_ends_within_dead_ends_end_in_a_refusal(table):
    tables = {f"t{n}": ", ".join(f'"{row} {{t{n + 1}}}"' for row in range(30)) for n in range(5)}
    with pytest.raises(Refused, match="line or veil"):
        draw(drawer(with_tables(table, **tables, t5='"a spider"'), "spiders"), "t0")


def test_articles_and_capitals_suit_what_is_drawn(table):
    with_tables(
        table,
        thing='"owl", "hour", "uniform", "cat"',
        spot='"the attic"',
        told='"{spot} has a {thing}. An {thing}? {spot} does."',
    )
    drawn = " ".join(texts(drawer(table), "told", 8))
    assert set(re.findall(r"(?i)\ban? \w+", drawn.lower())) == {"an owl", "an hour", "a uniform", "a cat"}
    assert "the attic" not in drawn
    assert not re.search(r"\. a", drawn)


@pytest.mark.parametrize(
    ("pronouns", "said"),
    [("", "Her hat fits her"), ("He/they", "His hat fits him"), ("they", "Their hat fits them"), ("xe", "")],
)
def test_pronouns_are_the_sheets_and_a_name_is_only_text(pronouns, said):
    table = with_tables(
        Table(SPIES).join("Ange", "2 1 1"), hat='"{their} hat fits {them}. {character} knows."'
    )
    change(table, "Ange", name="e {place}", pronouns=pronouns)
    said = said or "e {place}'s hat fits e {place}"
    assert one(drawer(table), "hat").text == said + ". e {place} knows."


def test_a_part_is_drawn_again_alone_and_what_fits_it_follows(pacts):
    dealer = drawer(pacts)
    made = draw(dealer, "episode")
    for part in ("setting", "monster", "hurt", "person") * 15:
        new = again(dealer, made, part)
        changed = {key for key in made.parts if new.parts[key] != made.parts[key]}
        follows = {"hurt": {"monster", "title"}, "person": {"pronouns"}}.get(part, set())
        assert {part} <= changed <= {part} | follows
        assert list(new.parts) == list(made.parts)
        assert new.parts["monster"].kinds == new.parts["hurt"].kinds == new.parts["title"].kinds
        assert new.parts["pronouns"].text.split("/")[0] in new.parts["person"].kinds
        made = load(save(new), Draw)


def test_an_edited_part_is_only_text_and_stays(pacts):
    dealer = drawer(pacts)
    made = edited(PACTS, draw(dealer, "episode"), "title", " The {hurt}  Show ")
    for _ in range(5):
        made = again(dealer, made, "hurt")
    assert made.parts["title"].text == "The {hurt} Show"
    for text, why in (("x" * 61, "the most is 60"), (" ", "blank")):
        with pytest.raises(Refused, match=why):
            edited(PACTS, made, "title", text)
    with pytest.raises(Refused, match="has changed"):
        again(dealer, made, "weather")
