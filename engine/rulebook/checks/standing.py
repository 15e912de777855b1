"""Whether a change to other moves, or a reaction, could ever do what it says."""

from collections.abc import Iterable, Iterator

from engine import limits
from engine.rulebook.checks.effects import check_cost
from engine.rulebook.checks.steps import (
    check_offered,
    check_options,
    check_payable,
    check_steps,
    check_then,
    check_written,
)
from engine.rulebook.checks.tests import check_decides, check_per, check_tests
from engine.rulebook.checks.wording import known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import CRITICAL, HOOKS, NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.standing import Change, Reaction
from engine.rulebook.schema.steps import Ask, If, Retire, Step, walk
from engine.rulebook.shapes import Flaw, Where, numbered
from engine.text import fold, listed

_ON_THE_ROLL = ("modifier", "roll", "counts", "advantage", "result", "reroll")
_ON_THE_OUTCOME = ("then", "instead", "picks", "options")
_PART_OF_GAME = {
    "condition": "conditions",
    "hook": "Hooks",
    "track": "tracks",
    "experience": "Experience",
}


def _given(change: Change, *keys: str) -> list[str]:
    return [key for key in keys if getattr(change, key) or (key == "counts" and change.counts == 0)]


def check_change(game: Game, change: Change, where: Where) -> None:
    _check_names(game, change, where)
    on_roll, on_outcome = _given(change, *_ON_THE_ROLL), _given(change, *_ON_THE_OUTCOME)
    check_per(game, change.per, change.modifier, "modifier", where, True)
    if not on_roll and not on_outcome:
        raise Flaw(where, f"this changes nothing. Give it {listed((*_ON_THE_ROLL, *_ON_THE_OUTCOME), 'or')}.")
    if (narrowed := _given(change, "band", "total")) and not on_outcome:
        raise Flaw(
            where, f"“{on_roll[0]}” counts before the result is known, so “{narrowed[0]}” can't limit it."
        )
    if change.instead and (change.picks or change.options):
        raise Flaw(where, "“instead” takes away the question that “picks” and “options” would change.")
    for key in change.move:
        move = game.moves[key]
        if move.standing_only:
            raise Flaw((*where, "move"), f"{move.name} is never made, so there is nothing to change.")
        if move.roll == NO_ROLL and (needless := [*on_roll, *_given(change, "stat", "band", "total")]):
            raise Flaw(where, f"{move.name} has no roll, so “{needless[0]}” means nothing for it.")
    if change.roll and {game.moves[key].roll for key in change.move} == {change.roll}:
        raise Flaw((*where, "roll"), "that move rolls this already.")
    if change.roll and change.roll == change.stat:
        raise Flaw(where, "“stat” is the one replaced, and “roll” the one used. Make them differ.")
    if change.result == game.bands[-1 if change.whose == "against" else 0].id:
        bound = "at most" if change.whose == "against" else "at least"
        raise Flaw(
            (*where, "result"), f"every roll is {bound} {game.band_called(change.result).name} already."
        )
    check_tests(game, change.tests, (*where, "if"), True)
    check_decides(game, change.tests, (*where, "if"))
    check_cost(game, change.cost, where, True)
    check_payable(game, change.cost, where)
    _check_outcome(game, change, where)


def _check_names(game: Game, change: Change, where: Where) -> None:
    bands = game.band_ids
    if CRITICAL in change.band:
        raise Flaw((*where, "band"), f"for a critical, use its total, like total = {game.critical or 12}.")
    for key, what, keys, choices in (
        ("move", "move", change.move, game.moves),
        ("stat", "stat", [change.stat], game.stats),
        ("roll", "stat", [change.roll], [*game.stats, *([HOOKS] if game.hooks else [])]),
        ("band", "band", change.band, bands),
        ("result", "band", [change.result], bands),
    ):
        for name in filter(None, keys):
            known(what, name, choices, (*where, key))
    if (
        change.total
        and change.band
        and all(bands.index(key) < bands.index(game.band(change.total).id) for key in change.band)
    ):
        raise Flaw(where, f"a total of {change.total} is never in that band.")


def _check_outcome(game: Game, change: Change, where: Where) -> None:
    check_steps(game, change.then, (*where, THEN), aimed=True)
    check_written(game, change.then, (*where, THEN))
    check_options(game, change.options, where, True, 1)
    check_offered(game, change.options, where)
    for option, here in numbered(change.options, (*where, "options")):
        check_written(game, option.then, (*here, THEN))
    if change.speaks_apart and any(isinstance(step, Retire) for step in walk(change.then)):
        raise Flaw((*where, THEN), "only a move that someone makes can end a story.")
    if change.picks or change.options:
        for key in change.move:
            if not any(_questions(change, game.moves[key])):
                raise Flaw(where, f"{game.moves[key].name} asks no question with options there.")
        if not any(any(_questions(change, move)) for move in _reached(game, change).values()):
            raise Flaw(where, "no move asks a question with options there.")


def _reached(game: Game, change: Change) -> dict[str, MoveRule]:
    if change.move:
        return {key: game.moves[key] for key in change.move if key in game.moves}
    return {key: move for key, move in game.moves.items() if move.roll != NO_ROLL}


def _questions(change: Change, move: MoveRule) -> Iterator[Ask]:
    """The questions of a move that a change's picks and options might fall on."""
    for band, steps in move.outcomes.items():
        if band in change.band or not change.band:
            yield from _first_questions(steps)


def _first_questions(steps: Iterable[Step]) -> Iterator[Ask]:
    for step in steps:
        if isinstance(step, If):
            yield from _first_questions(step.then)
            yield from _first_questions(step.otherwise)
        elif isinstance(step, Ask) and step.options:
            yield step
            return


def check_additions_fit(game: Game) -> None:
    """Every move still fits its card, with every change at the table upon it at once."""
    steps: dict[str, int] = {}
    labels: dict[tuple[str, int], list[str]] = {}
    for owner in game.moves.values():
        for change, where in numbered(owner.changes, (f"move “{owner.name}”", "changes")):
            added = sum(1 for _ in walk((*change.then, Ask("roller", options=change.options)))) - 1
            extra = [fold(option.label) for option in change.options]
            for key, move in _reached(game, change).items() if added or extra else ():
                steps[key] = steps.get(key, 0) + added
                if steps[key] > sizes.ADDED_STEPS:
                    raise Flaw(where, f"changes may add {sizes.ADDED_STEPS} steps to {move.name} in all.")
                for ask in _questions(change, move) if extra else ():
                    taken = labels.setdefault((key, id(ask)), [fold(option.label) for option in ask.options])
                    if set(extra) & set(taken):
                        raise Flaw(where, f"{move.name} has an option with that label already.")
                    taken += [""] * len(extra) if owner.unofficial else extra  # A table may reuse those.
                    if len(taken) > limits.MOVE_OPTIONS:
                        most = limits.MOVE_OPTIONS
                        raise Flaw(where, f"with these, a question of {move.name} has over {most} options.")


def check_reaction(game: Game, reaction: Reaction, where: Where) -> None:
    subject = reaction.on.partition("-")[0]
    part = "missions" if reaction.on == "mission-start" else _PART_OF_GAME.get(subject)
    if part and not game.has(part):
        raise Flaw((*where, "on"), f"{game.name} has no {part}, so “{reaction.on}” never happens.")
    for what, key, keys in (
        ("track", reaction.track, game.tracks),
        ("condition", reaction.condition, game.conditions),
    ):
        if key and what != subject:
            raise Flaw(where, f"“{reaction.on}” has nothing to do with a {what}. To test one, use “if”.")
        if key:
            known(what, key, keys, (*where, what))
    if not reaction.then:
        raise Flaw(where, "this does nothing. Give it steps under “then”.")
    aimed = subject == "hook" or bool(reaction.track and game.tracks[reaction.track].each)
    if not aimed and any(test.is_about_target for test in reaction.tests):
        raise Flaw((*where, "if"), "this speaks of the target, and there is none here.")
    check_tests(game, reaction.tests, (*where, "if"), True)
    check_decides(game, reaction.tests, (*where, "if"))
    check_then(game, reaction.then, where, aimed=aimed, retires=False)
