"""Exact chances, by counting every throw."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from engine.play.moves.modifiers import basis, fixing_tag
from engine.rulebook.rules import HOOKS, NO_ROLL, Game, name_of
from engine.rulebook.steps import ANY
from engine.state import Character
from engine.values import Value


class Chances(Value):
    modifiers: tuple[tuple[str, int], ...]
    throws: tuple[int, ...]  # How many land in each band, worst first.
    fixed_by: str = ""


def outcomes_of(game: Game) -> int:
    return prod(game.dice)


def throws(game: Game, modifier: int) -> tuple[int, ...]:
    totals = _totals(game.dice)
    return tuple(
        sum(n for total, n in totals.items() if game.band(total + modifier) == band) for band in game.bands
    )


@cache
def _totals(dice: tuple[int, ...]) -> Counter[int]:
    return Counter(map(sum, product(*(range(1, sides + 1) for sides in dice))))


def chances(
    game: Game, roller: Character, move: str, target: str | None, *, bonuses: bool = False
) -> list[Chances]:
    """One entry for each way that the move could be rolled now."""
    roll = game.moves[move].roll
    if roll == NO_ROLL:
        return []
    if tag := fixing_tag(roller, move):
        return [
            Chances((), tuple(outcomes_of(game) * (band.id == tag.band) for band in game.bands), tag.text)
        ]
    helped = [HOOKS] if target and game.hooks and game.crisis_track(move) else []
    ways = [basis(game, roller, stat, target) for stat in ([*game.stats, *helped] if roll == ANY else [roll])]
    if bonuses and roller.bonuses:
        ways += [[*way, *((name_of(game.bonuses, key), 1) for key in roller.bonuses)] for way in ways]
    return [Chances(tuple(way), throws(game, sum(by for _, by in way))) for way in ways]
