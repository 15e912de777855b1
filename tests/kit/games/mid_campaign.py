"""Three characters some way into a campaign, in any game."""

import copy
import random

from msgspec.structs import replace

from engine import actions
from engine.model.open_items import parties
from engine.model.sheets import Character, Known
from engine.model.state import State
from engine.play.moves.known import playable
from tests.kit.chance.random_games import random_game
from tests.kit.chance.random_moves import random_library
from tests.kit.table import PACTS, SPIES, Table

CAST = ("Ange", "Beatrice", "Chise")


def tables(seeds):
    """For each seed, its chance and a table: a built-in game, one with a random library, or a random game."""
    for seed in range(seeds):
        chance = random.Random(seed)
        game = [SPIES, SPIES, SPIES, PACTS, random_game(chance) if seed % 5 == 4 else None][seed % 5]
        table = Table(game.with_homebrew(random_library(chance, game)) if seed % 5 else game).interrupting()
        stats = dict(zip(game.stats, game.spreads[0], strict=True))
        table.state = State(tuple(Character(name[0], name, name, stats) for name in CAST))
        yield chance, table


def laid(chance, joined):
    """With sheets filled in at random, and nothing left to answer."""
    table, sheets = copy.copy(joined), []
    game = table.game
    for sheet in table.state.characters:
        others = [other.id for other in table.state.characters if other is not sheet and game.hooks]
        own = [(key, track) for key, track in game.tracks.items() if not (track.shared or track.each)]
        tracks = {key: chance.randrange(track.top) + track.down for key, track in own}
        hooks = {key: min(chance.choice([0, 1, 1, 2, 3]), game.hook_rules.most or 3) for key in others}
        sheets.append(
            replace(
                sheet,
                hooks={key: count for key, count in hooks.items() if count},
                tracks={key: value for key, value in tracks.items() if value != game.tracks[key].start},
                slots=chance.choice([{}, {"item": {"Rope": chance.randint(1, 3)}}]),
                experience=chance.randrange(5) if game.experience else 0,
                conditions=tuple(key for key in game.conditions if chance.random() < 0.4),
                bonuses=tuple(key for key in game.bonuses if chance.random() < 0.3),
                moves=tuple(
                    Known(key) for key in game.moves if game.must_learn(key) and chance.random() < 0.6
                )[: game.own_moves.most],
            )
        )
    table.state = replace(table.state, characters=tuple(sheets))
    return table


def sheets(table):
    """All that is on them, in no order."""
    cast = [
        replace(c, bonuses=sorted(c.bonuses), conditions=sorted(c.conditions), tags=sorted(c.tags, key=repr))
        for c in table.state.characters
    ]
    left_open = sorted((type(item).__name__, *parties(item)) for item in table.state.open)
    return cast, table.state.shared, left_open


def random_move(chance, table, name):
    """A deed that would start one, with everything said that could be asked."""
    game = table.game
    key = chance.choice(list(playable(game, table.state, table[name])) or ["none"])
    stat = chance.choice(list(game.stats)) if key in game.moves and game.moves[key].roll == "any" else ""
    target = chance.choice([*[other for other in CAST if other != name] * 3, '"a guard"'])
    return actions.StartMove(key, target, stat, character=name, confirmed=True)
