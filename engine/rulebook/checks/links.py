"""Whether the moves that lead to one another make sense together."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from engine import limits
from engine.rulebook.checks.tests import check_decides, check_tests
from engine.rulebook.checks.wording import known
from engine.rulebook.index import index_of
from engine.rulebook.schema.moves import NO_ROLL, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, Make, Step, walk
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
    if any(test.is_about_target for test in move.learn_needs):
        raise Flaw((*where, "learn_needs"), "this speaks of the target, and there is none here.")
    check_tests(game, move.learn_needs, (*where, "learn_needs"), False)
    check_decides(game, move.learn_needs, (*where, "learn_needs"))


def check_make(game: Game, step: Make, where: Where) -> None:
    if step.at == step.who:
        raise Flaw(where, "nobody aims a move at themselves. Make “who” and “at” differ.")
    if step.stat:
        known("stat", step.stat, game.stats, (*where, "stat"))
    if step.make == ANY:
        return
    known("move", step.make, game.moves, where)
    move = game.moves[step.make]
    if move.standing_only or move.answers or game.crisis_track(step.make):
        raise Flaw(where, f"{move.name} comes into play in a way of its own, so no move can start it.")
    if step.modifier and move.roll == NO_ROLL:
        raise Flaw(where, f"{move.name} has no roll, so “modifier” means nothing for it.")
    if step.stat and move.roll != ANY:
        raise Flaw(where, f'“stat” is for a move with roll = "any", and {move.name} has not.')


def check_answers(game: Game, move: MoveRule, where: Where) -> None:
    if not move.answers:
        return
    for band in move.answers:
        known("band", band, game.band_ids, (*where, "answers"))
    if move.roll == NO_ROLL or move.target != "character" or not any(move.answers.values()):
        raise Flaw(
            (*where, "answers"), 'this needs a “roll”, target = "character", and a band that adds something.'
        )


def check_links(game: Game) -> None:
    needs = {key: move.prerequisites for key, move in game.moves.items()}
    _in_order(game, needs, "each needs the next, so none could ever be learned")
    starts, lengths = _starts(game), dict[str, int]()
    for key in _in_order(game, starts, "each starts the next, so it might never end"):
        lengths[key] = 1 + max((lengths[other] for other in starts[key]), default=0)
        if lengths[key] > limits.CHAIN:
            raise Flaw(
                (f"move “{game.moves[key].name}”",),
                f"{limits.CHAIN} moves may come in a row, and this leads to more.",
            )


def _starts(game: Game) -> dict[str, set[str]]:
    """The moves that each could start: by its own steps, its band's, or those that a change adds to it."""
    index = index_of(game)
    heirs: dict[str, set[str]] = {key: set() for key in game.moves}
    for key in game.moves:
        for old in filter(heirs.__contains__, index.line_of(key)):
            heirs[old].add(key)
    heirs[ANY] = {key for key in game.moves if game.must_learn(key) and index.can_be_borrowed(key)}

    def made(steps: Iterable[Step]) -> set[str]:
        return {key for step in walk(steps) if isinstance(step, Make) for key in heirs.get(step.make, ())}

    starts = {
        key: made(s for steps in move.outcomes.values() for s in steps) for key, move in game.moves.items()
    }
    rolled = [key for key, move in game.moves.items() if move.roll != NO_ROLL]
    added = [((), band.then) for band in game.bands] + [
        (change.move, (*change.then, *(step for option in change.options for step in option.then)))
        for move in game.moves.values()
        for change in move.changes
    ]
    for named, steps in added:
        if more := made(steps):
            for key in [heir for old in named for heir in heirs.get(old, ())] if named else rolled:
                starts[key] |= more
    return starts


def _in_order(game: Game, links: Mapping[str, Iterable[str]], problem: str) -> list[str]:
    """Each move after those that it links to."""
    try:
        return list(TopologicalSorter(links).static_order())
    except CycleError as error:
        circle = [game.moves[key].name for key in reversed(error.args[1])]
        raise Flaw(
            (f"move “{circle[0]}”",), f"this is a circle, where {problem}: {' → '.join(circle[:8])}."
        ) from None
