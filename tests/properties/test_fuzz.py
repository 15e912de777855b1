"""Whatever is uploaded is either refused cleanly, or can be drawn and played."""

import json
import random
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import fields

from bot.campaign import Campaign, Settings
from bot.store.tables.entries import Record
from engine import Refused, built_in_games, limits, load_game
from engine.play.new_rules import differences, misfit
from engine.rulebook.library import homebrew
from engine.rulebook.loader import game_source
from engine.rulebook.schema import standing, steps
from engine.rulebook.schema.rules import Library
from engine.values import Value
from tests.kit.chance.playthrough import check_rule_cards, play_at_random, play_game
from tests.kit.chance.random_games import random_game, random_game_file
from tests.kit.chance.random_moves import random_library
from tests.kit.drawing import check_campaign
from tests.kit.exports import unpack
from tests.kit.games.third_games import KITCHEN_FILE, UNDERSTUDIES_FILE
from tests.kit.table import PACTS, SPIES, Table, learned_moves

ROOT = Path(__file__).parents[2]
ODD = [
    0,
    -1,
    3,
    10**30,
    1.5,
    True,
    "",
    "x",
    "*" * 600,
    "{target}",
    "chosen",
    "target",
    "any",
    "gm",
    [],
    {},
    [[]],
    [{}],
]


def places(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def mutate(chance, document, part=None):
    every = list(places(part or document))
    for holder, key in chance.sample(every, chance.choice([1, 1, 2])):
        other, other_key = chance.choice(every)
        with suppress(LookupError):
            if chance.random() < 0.3:
                del holder[key]
            else:
                holder[key] = json.loads(json.dumps(chance.choice([chance.choice(ODD), other[other_key]])))
    return document


def play_on(chance, campaign):
    play_at_random(chance, campaign.game, campaign.state, 30)


def mutations(chance, data, count):
    text = data.decode()
    for _ in range(count):
        yield tomli_w.dumps(mutate(chance, tomllib.loads(text))).encode()


def test_mutated_homebrew(long):
    chance, accepted, rounds = random.Random(0), 0, 40 if long else 3
    for game in (SPIES, PACTS):
        libraries = [learned_moves(game), *(random_library(chance, game, 4) for _ in range(rounds))]
        for library in libraries:
            for data in mutations(chance, homebrew.write_file(game, library), 10):
                try:
                    moves = homebrew.merged(game, homebrew.read_file(game, data))
                except Refused:
                    continue
                again = homebrew.read_file(game, homebrew.write_file(game, moves))
                assert (again, again.parts) == (moves, moves.parts)
                play_game(chance, game.with_homebrew(moves), 20)
                accepted += 1
    assert accepted >= rounds  # Or a reader that refuses everything would pass.


def test_mutated_games(long):
    chance, accepted, rounds = random.Random(0), 0, 200 if long else 12
    for source in (KITCHEN_FILE, UNDERSTUDIES_FILE, game_source(PACTS.id), random_game_file(chance)):
        old = load_game(source)
        state = play_game(chance, old, 60)
        for data in mutations(chance, source, rounds):
            try:
                game = load_game(data)
            except Refused:
                continue
            assert (differences(old, game) == []) == (game == old)
            if misfit(old, game, state):
                play_game(chance, game, 20)
            else:
                play_at_random(chance, game, state, 20)
            accepted += 1
    assert accepted >= rounds // 3


def test_random_moves_play(long):
    for seed in range(80 if long else 4):
        chance = random.Random(seed)
        game = chance.choice([SPIES, PACTS])
        play_game(chance, game.with_homebrew(random_library(chance, game)), 150)


def test_random_games_play(long):
    for seed in range(80 if long else 4):
        chance = random.Random(seed)
        play_game(chance, random_game(chance), 150)


def test_random_moves_use_every_key_of_the_language():
    used, fields_of = set(), cache(fields)

    def note(value):
        if isinstance(value, Value):
            for field in fields_of(type(value)):
                if getattr(value, field.name) not in (field.default, {}):
                    used.add((type(value), field.name))
                    note(getattr(value, field.name))
        elif isinstance(value, tuple | dict):
            for item in value.values() if isinstance(value, dict) else value:
                note(item)

    for seed in range(40):
        note(random_library(random.Random(seed), [SPIES, PACTS][seed % 2], 10).moves)
    kinds = (*get_args(steps.Step), steps.Test, steps.Option, standing.Change, standing.Reaction)
    assert {(kind, name) for kind in kinds for name in kind.__struct_fields__} - used <= {
        (steps.Make, "stat")
    }  # Too rare.


def test_mutated_exports(long):
    chance, accepted, rounds = random.Random(0), 0, 300 if long else 15
    for file in sorted((ROOT / "tests/fixtures/format-1").glob("*.json")) * 10 * rounds:
        document = json.loads(file.read_text("utf-8"))
        mutate(chance, document, chance.choice([document, document["state"], document["state"]["open"]]))
        try:
            export = unpack(json.dumps(document).encode(), built_in_games())
        except Refused:
            continue
        game = built_in_games()[export.game].with_homebrew(Library(export.homebrew))
        campaign = Campaign(1, 1, export.name, game, Settings(("1",), style=export.settings), export.state)
        check_campaign(campaign, [Record(n, past.entry) for n, past in enumerate(export.history)])
        play_on(chance, campaign)
        accepted += 1
    assert accepted >= rounds  # Or a reader that refuses everything would pass.


@given(
    st.sampled_from(
        [b"", b"\xff\xfe", b"\x1f\x8b", b"[moves.a]\n", b'{"product":"hooks-and-pacts","format":']
    ),
    st.binary(),
)
def test_any_bytes_are_refused_with_a_reason(start, rest):
    for read in (
        lambda data: homebrew.read_file(SPIES, data),
        load_game,
        lambda data: unpack(data, built_in_games()),
    ):
        with pytest.raises(Refused) as refusal:
            read(start + rest)
        assert 0 < len(str(refusal.value)) < 1000


def test_the_largest_move_fits_on_its_cards():
    wide = "😀*" * 300
    options = [
        {"label": f"{n:02}{wide}"[: limits.LABEL], "then": [{"say": wide}] * 2 + [{"experience": 10}]}
        for n in range(20)
    ]
    steps = [*[{"say": wide}] * 39, {"ask": "roller", "prompt": wide, "least": 0, "options": options}]
    move = {"name": wide[: limits.TITLE], "about": wide, "everyone": True, "roll": "lies", "flawless": steps}
    table = Table(SPIES).write(tomli_w.dumps({"moves": {"wide": move}})).join("_" * 40, "2 1 1")
    table.move("_" * 40, "wide", dice=(6, 6), note="_" * limits.NOTE)
    campaign = Campaign(2**62, 1, wide[:60], table.game, Settings(("1",)), table.state)
    check_rule_cards(campaign)
    check_campaign(campaign, [])
    assert table.answer("_" * 40, *table.labels).state.characters[0].experience == 200
