"""Whether a well-formed move makes sense in its game: all that it names exists, and it can finish."""

import re
from collections.abc import Collection, Iterable

from engine import limits
from engine.rulebook.rules import CRITICAL, FLAT, HOOKS, NO_ROLL, THEN, Game, MoveRule
from engine.rulebook.shapes import Flaw, unknown
from engine.rulebook.steps import (
    ANY,
    CHOSEN,
    Ask,
    ChangeHooks,
    ChangeTrack,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    If,
    Say,
    Step,
    TakeCondition,
    affected,
    walk,
)
from engine.text import fold, nearest

Where = tuple[str, ...]


def check_move(game: Game, move: MoveRule, where: Where) -> None:
    if not fold(move.name) or "\n" in move.name:
        raise Flaw((*where, "name"), "a name is one line with something visible in it.")
    _known(
        "roll",
        move.roll,
        [*game.stats, ANY, NO_ROLL, FLAT, *([HOOKS] if game.hooks else [])],
        (*where, "roll"),
    )
    if move.target == "optional" and (move.roll == HOOKS or move.intimate):
        raise Flaw(where, 'this move needs someone to aim at. Add target = "character".')
    if move.villain and not game.villain:
        raise Flaw((*where, "villain"), f"{game.name} has no villains.")
    if len(move.rulings) > limits.MOVE_OPTIONS:
        raise Flaw((*where, "rulings"), f"a move may have {limits.MOVE_OPTIONS} of these.")
    if sum(1 for steps in move.outcomes.values() for _ in walk(steps)) > limits.MOVE_STEPS:
        raise Flaw(where, f"a move may have {limits.MOVE_STEPS} steps in all, and this has more.")
    for band, steps in move.outcomes.items():
        if move.roll == NO_ROLL and band != THEN:
            raise Flaw((*where, band), "this move has no “roll”. Add one, or put its steps under “then”.")
        if move.roll != NO_ROLL and band not in [*(b.id for b in game.bands), CRITICAL]:
            raise Flaw(
                (*where, band), f"a move that rolls puts its steps under a band, like “{game.bands[-1].id}”."
            )
        check_steps(game, steps, (*where, band), aimed=move.target != "optional")


def check_steps(game: Game, steps: Iterable[Step], where: Where, *, aimed: bool, depth: int = 0) -> None:
    for number, step in enumerate(steps, 1):
        here = (*where, f"#{number}")
        match step:
            case Say():
                _check_text(step.say, here, aimed)
            case Ask():
                _check_ask(game, step, here, aimed, depth + 1)
            case If():
                check_steps(game, (*step.then, *step.otherwise), here, aimed=aimed, depth=depth)
            case _:
                check_effect(game, step, here, aimed=aimed, among=None)


def _check_ask(game: Game, ask: Ask, where: Where, aimed: bool, depth: int) -> None:
    if depth > limits.MOVE_NESTING:
        raise Flaw(where[:2], f"questions may be nested {limits.MOVE_NESTING} deep, and these go deeper.")
    _check_who(ask.ask, where, aimed, None)
    _check_text(ask.prompt, where, aimed)
    if bool(ask.options) == bool(ask.among) or (ask.options and ask.then):
        raise Flaw(where, "a question has either “options”, or else “among” with “then”.")
    if ask.most is not None and ask.most < max(ask.least, 1):
        raise Flaw(where, "“most” must be at least 1, and no less than “least”.")
    if ask.among == "conditions":
        raise Flaw(where, 'to have a condition picked, use the step { condition = "any" }.')
    if ask.among == "tracks" and not game.tracks:
        raise Flaw(where, f"{game.name} has no tracks to pick among.")
    for number, step in enumerate(ask.then, 1):
        if isinstance(step, Say | Ask | If):
            raise Flaw((*where, THEN, f"#{number}"), "under “among”, steps are effects: no “say” or “ask”.")
        check_effect(game, step, (*where, THEN, f"#{number}"), aimed=aimed, among=ask.among)
    if len(ask.options) > limits.MOVE_OPTIONS:
        raise Flaw(where, f"a question may have {limits.MOVE_OPTIONS} options, and this has more.")
    if ask.options and max(ask.least, ask.most or 0) > len(ask.options):
        raise Flaw(where, f"this asks for more picks than its {len(ask.options)} options.")
    labels = [fold(option.label) for option in ask.options]
    if "" in labels or len(set(labels)) < len(labels):
        raise Flaw(where, "each option needs a visible label of its own.")
    for number, option in enumerate(ask.options, 1):
        check_steps(game, option.then, (*where, "options", f"#{number}", THEN), aimed=aimed, depth=depth)


def check_effect(game: Game, step: Effect, where: Where, *, aimed: bool, among: str | None) -> None:
    _check_who(affected(step), where, aimed, among)
    match step:
        case ChangeTrack():
            _known("track", step.track, [*game.tracks, *([CHOSEN] if among == "tracks" else [])], where)
            if bool(step.by) == (step.to is not None):
                raise Flaw(where, "a track changes either “by” an amount or “to” a value. Give one of them.")
        case ChangeHooks():
            if not game.hooks:
                raise Flaw(where, f"{game.name} has no Hooks.")
            _check_who(step.subject, where, aimed, among)
            if step.subject == step.holder:
                raise Flaw(where, "nobody holds Hooks in themselves. Make “holder” and “in” differ.")
        case GiveExperience() if not game.experience:
            raise Flaw(where, f"{game.name} has no Experience.")
        case TakeCondition():
            _known("condition", step.condition, [*game.conditions, ANY] if game.conditions else [], where)
        case GrantBonus():
            _known("bonus", step.bonus, game.bonuses, where)
        case GrantTag():
            _check_text(step.tag, where, aimed)
            if (step.move is None) != (step.band is None):
                raise Flaw(where, "a tag that fixes a move's result needs both “move” and “band”.")
            if step.band:
                _known("band", step.band, [band.id for band in game.bands], where)


def check_fixed_moves(game: Game, move: MoveRule, where: Where) -> None:
    """Apart from the rest: a tag may name a move that comes later in the file."""
    for band, steps in move.outcomes.items():
        for step in walk(steps):
            if isinstance(step, GrantTag) and step.move:
                _known("move", step.move, game.moves, (*where, band))


def _check_who(who: str, where: Where, aimed: bool, among: str | None) -> None:
    if who == "target" and not aimed:
        raise Flaw(where, 'this speaks of the target, and the move has none. Add target = "character" to it.')
    if who == CHOSEN and among != "characters":
        raise Flaw(where, "“chosen” only means someone under a question among characters.")


def _check_text(text: str, where: Where, aimed: bool) -> None:
    for name in re.findall(r"\{(\w+)\}", text):
        # Other words in braces are just text.
        if nearest(name, {"roller": "roller", "target": "target"}) and len(name) > 3:
            _known("placeholder", name, ["roller", "target"], where)
            _check_who(name, where, aimed, None)


def _known(what: str, key: str, known: Collection[str], where: Where) -> None:
    if key not in known:
        raise Flaw(where, unknown(what, key, known))
