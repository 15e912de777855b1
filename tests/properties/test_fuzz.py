"""Whatever is uploaded is either refused cleanly, or can be drawn and played."""

import json
import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign import Campaign, Settings
from bot.store.exports import format as export_format
from bot.store.journal import Record
from engine import Refused, actions, apply, built_in_games, limits
from engine.rulebook import homebrew
from engine.soundness import check_state
from tests.kit.drawing import check_campaign, check_rules
from tests.kit.random_play import random_action
from tests.kit.table import PACTS, SPIES, Table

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
    state = campaign.state
    for number in range(30):
        with suppress(Refused):
            state, _ = apply(
                campaign.game, state, random_action(chance, campaign.game, state, number), chance
            )
    check_state(campaign.game, state)


def test_mutated_homebrew(long):
    chance, accepted, rounds = random.Random(0), 0, 1000 if long else 30
    for game, name in [(SPIES, "special-moves.toml"), (PACTS, "pact-moves.toml")] * 8 * rounds:
        document = mutate(chance, tomllib.loads((ROOT / "docs/examples" / name).read_text("utf-8")))
        try:
            moves = homebrew.merged(game, homebrew.read_file(game, tomli_w.dumps(document).encode()))
        except Refused:
            continue
        assert homebrew.read_file(game, homebrew.write_file(game, moves)) == moves
        table = Table(game.with_homebrew(moves))
        for spy in "AB":
            table.join(spy, " ".join("1" * len(game.stats)))
        for key in moves:
            with suppress(Refused):
                table.gm(actions.Learn(key, character="A")).move("A", key, "B")
        campaign = Campaign(1, 1, "Fuzz", table.game, Settings(("1",)), table.state)
        check_rules(campaign)
        check_campaign(campaign, [])
        play_on(chance, campaign)
        accepted += 1
    assert accepted >= rounds  # Or a reader that refuses everything would pass.


def test_mutated_exports(long):
    chance, accepted, rounds = random.Random(0), 0, 1000 if long else 30
    for file in sorted((ROOT / "tests/fixtures/format-1").glob("*.json")) * 10 * rounds:
        document = json.loads(file.read_text("utf-8"))
        mutate(chance, document, chance.choice([document, document["state"], document["state"]["open"]]))
        try:
            export = export_format.unpack(json.dumps(document).encode(), built_in_games())
        except Refused:
            continue
        game = built_in_games()[export.game].with_homebrew(export.homebrew)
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
        lambda data: export_format.unpack(data, built_in_games()),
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
    check_rules(campaign)
    check_campaign(campaign, [])
    assert table.answer("_" * 40, *table.labels).state.characters[0].experience == 200
