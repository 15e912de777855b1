"""Whether the moves that lead to one another make sense together."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from engine.rulebook.checks.effects import check_decides, check_tests, known
from engine.rulebook.schema.rules import Game, MoveRule
from engine.rulebook.shapes import Flaw, Where


def check_learning(game: Game, move: MoveRule, where: Where) -> None:
    for name in ("requires", "replaces", "learn_needs"):
        if getattr(move, name) and not move.learnable:
            raise Flaw(
                (*where, name), "this move is never learned: it has “everyone”, “villain” or “part_of”."
            )
    for key in move.prerequisites:
        here = (*where, "replaces" if key == move.replaces else "requires")
        known("move", key, game.moves, here)
        other = game.moves[key]
        if other.villain or game.crisis_track(key):
            raise Flaw(here, f"{other.name} isn't on an ordinary sheet, so no move can build on it.")
        if other.part_of:
            raise Flaw(here, f"{other.name} comes with “{other.part_of}”. Name that instead.")
    if any("target" in (test.who, test.hooks) for test in move.learn_needs):
        raise Flaw((*where, "learn_needs"), "this speaks of the target, and there is none here.")
    check_tests(game, move.learn_needs, (*where, "learn_needs"), False)
    check_decides(game, move.learn_needs, (*where, "learn_needs"))


def check_links(game: Game) -> None:
    needs = {key: move.prerequisites for key, move in game.moves.items()}
    _in_order(game, needs, "each needs the next, so none could ever be learned")


def _in_order(game: Game, links: Mapping[str, Iterable[str]], problem: str) -> list[str]:
    """Each move after those that it links to."""
    try:
        return list(TopologicalSorter(links).static_order())
    except CycleError as error:
        circle = [game.moves[key].name for key in reversed(error.args[1])]
        raise Flaw(
            (f"move “{circle[0]}”",), f"this is a circle, where {problem}: {' → '.join(circle[:8])}."
        ) from None
