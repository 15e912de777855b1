"""Whole games at random, each as the file that a GM would upload."""

from contextlib import suppress

import tomli_w

from engine import Refused, load_game
from engine.rulebook.schema.rules import Vocabulary
from tests.kit.chance.random_moves import SPANS, Writer

STATS = ("Nerve", "Hard Luck", "Hard", "Sang-froid", "Ça Va", "Wit 2", "力", "O'Clock", *"ABCD")


def random_game(chance):
    return load_game(random_game_file(chance))


def random_game_file(chance):
    """It is grown a piece at a time, and a piece that the loader refuses is left out."""
    document = _basics(chance)
    game = load_game(_file(document))
    pieces = [_move] * 5 + [_crisis_track] * 2 + [_move, _playbook, _band_steps, _advance, _bribe, _condition]
    for number, piece in enumerate(pieces):
        for _ in range(3):
            with suppress(Refused, IndexError):
                grown = document | piece(Writer(chance, game), document, f"k{number}")
                game, document = load_game(_file(grown)), grown
                break
    return _file(document)


def _file(document):
    return tomli_w.dumps(document).encode()


def _basics(chance):
    pick = chance.choice
    dice = pick([[6, 6], [6, 6], [20], [10, 10], [4, 6, 8], [6, 6, 6, 6]])
    floors = sorted(chance.sample(range(len(dice) + 1, sum(dice) + 1), pick([1, 2, 2, 3, 5])))
    names = chance.sample(STATS, pick([1, 2, 3, 5, 12]))
    document = {
        "id": "random",
        "name": "A *Random* Game",
        "dice": dice,
        "bands": [
            {"id": f"b{n}", "name": f"Band {n}", "least": least} for n, least in enumerate([0, *floors])
        ],
        "stats": {f"s{n}": {"name": name} for n, name in enumerate(names)},
        "stat_range": [-2, 3],
        "spreads": [[chance.randint(-2, 3) for _ in names] for _ in range(pick([1, 3]))],
        "words": {word: f"Its {word[::-1]}" for word in Vocabulary.__struct_fields__},
        "tracks": {"pool": {"name": "Pool", "counter": True, "shared": pick([False, True]), "start": 2}},
        "bonuses": {"forward": {"name": "Forward", "automatic": pick([False, True])}},
    }
    conditions = {
        f"c{n}": {"name": f"Condition {n}", "stat": "s0", "penalty": n} for n in range(pick([1, 4]))
    }
    rules = {"spends": pick([False, True]), "roll_costs": pick([False, True]), **pick([{}, {"most": 1}])}
    options = [
        {"hooks": True, "hook_rules": rules},
        {"experience": {"advance": 3, "rises": 1, "mission": pick([[], [1, 2]])}},
        {"conditions": conditions, **pick([{}, {"villain": {}, "tolls": {"down": {"name": "Down"}}}])},
        {"missions": True},
        {"throws": {"damage": "1d6"}},
        {"critical": sum(dice)},
    ]
    for option in options:
        if chance.random() < 0.6:
            document |= option
    return document


def _with(document, table, key, entry):
    return {table: {**document.get(table, {}), key: entry}}


def _move(writer, document, key):
    return _with(document, "moves", key, writer.move(f"Move {key}"))


def _crisis_track(writer, document, key):
    down = writer.pick([False, True])
    track = {"name": f"Track {key}", "top": 3, "start": 3 if down else 0, "down": down, "crisis": key}
    track |= writer.maybe(0.2, resets=lambda: writer.pick(SPANS), counter=lambda: True)
    track |= writer.maybe(0.4, crisis_now=lambda: True, player_marks=lambda: True)
    move = {"name": f"Move {key}", "roll": writer.pick(["any", "s0", "flat", "none"])}
    for band in ["then"] if move["roll"] == "none" else writer.bands:
        move[band] = writer.pick([[{"track": key, "to": 1}], [{"retire": "roller"}], writer.steps(False)])
    return _with(document, "tracks", key, track) | _with(document, "moves", key, move)


def _playbook(writer, document, key):
    return _with(document, "playbooks", key, writer.playbook(f"Book {key}"))


def _band_steps(writer, document, _):
    first, *rest = document["bands"]
    return {"bands": [first | {"then": writer.steps(True, 1), "prompts": ["Something else."]}, *rest]}


def _advance(writer, *_):
    advances = {gives: {"name": f"More {gives}", "gives": gives, "limit": 2} for gives in ("stat", "move")}
    advances["own"] = {"name": "Its own", "gives": "steps", "then": writer.steps(False, 1)}
    return {"advances": advances | writer.maybe(0.5, relief=lambda: {"name": "Relief", "gives": "relief"})}


def _bribe(writer, document, _):
    return {"hook_rules": document.get("hook_rules", {}) | {"bribe": [writer.effect(True)]}}


def _condition(writer, document, _):
    key = writer.key(writer.game.conditions)
    return _with(
        document,
        "conditions",
        key,
        {"name": "Shaken", "move": [writer.rolled()], "penalty": 2, "alone": True},
    )
