"""Two games that are only files, and a way to claim what a standing move offers."""

from pathlib import Path

from engine import actions, load_game
from engine.play.moves.cutting_in.stakes import openings, roll_token

ROOT = Path(__file__).parents[3]
KITCHEN_FILE = (ROOT / "docs/games/night-kitchen.toml").read_bytes()
UNDERSTUDIES_FILE = (ROOT / "tests/fixtures/understudies.toml").read_bytes()
UNDERLAMP_FILE = (ROOT / "docs/games/underlamp.toml").read_bytes()
KITCHEN, UNDERSTUDIES = load_game(KITCHEN_FILE), load_game(UNDERSTUDIES_FILE)


def _last_move(table):
    """As it is stored: an event's copy has no offers."""
    finished = table.state.finished(table.roll.id)
    return finished.move if finished else table.roll


def offered(table):
    """What can be claimed on the last move, and by whom."""
    move = _last_move(table)
    offers = [move.offers[number] for number in openings(table.game, table.state, move).offers]
    return [(table.state.names[offer.owner], offer.name) for offer in offers]


def claim(table, name, source, which=0):
    move = _last_move(table)
    numbers = openings(table.game, table.state, move).offers
    theirs = [n for n, offer in zip(numbers, offered(table), strict=True) if offer == (name, source)]
    return table.do(name, actions.Claim(theirs[which], item=move.id, token=roll_token(move)))
