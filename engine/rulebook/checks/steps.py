"""Whether a list of steps can be played to its end."""

from collections.abc import Iterable, Iterator

from engine import limits
from engine.rulebook.checks.effects import check_cost, check_effect
from engine.rulebook.checks.links import check_make
from engine.rulebook.checks.tests import check_decides, check_per, check_tests, highest_top
from engine.rulebook.checks.wording import check_text, check_who, known
from engine.rulebook.schema.moves import THEN
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ANY,
    Ask,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    Effect,
    GrantTag,
    If,
    LearnMove,
    Make,
    Option,
    Retire,
    Say,
    Step,
    walk,
)
from engine.rulebook.shapes import Flaw, Where, numbered
from engine.text import fold

# What the engine asks among by itself, and the step that has it asked.
ENGINES_OWN = {
    "conditions": 'to have a condition picked, use the step { condition = "any" }.',
    "marked": 'to have a condition cleared, use the step { clear = "any" }.',
    "moves": 'to have a move picked, use the step { learn = "any" }.',
    **dict.fromkeys(("next", "onward"), 'to have a move follow, use a step like { make = "keep-watch" }.'),
}


def check_steps(game: Game, steps: Iterable[Step], where: Where, *, aimed: bool, depth: int = 0) -> None:
    """Check what must hold of any steps, an open move's too. `check_written` adds a file's rules."""
    for step, here in numbered(steps, where):
        match step:
            case Say():
                check_text(step.say, here, aimed)
                check_who(step.speaker or "roller", here, aimed, None)
                if step.draw:
                    known(
                        "table", step.draw, [k for k, t in game.tables.items() if t.entries], (*here, "draw")
                    )
            case Ask():
                _check_ask(game, step, here, aimed, depth + 1)
            case If():
                check_tests(game, step.tests, (*here, "if"), aimed)
                check_steps(game, step.then, (*here, THEN), aimed=aimed, depth=depth)
                check_steps(game, step.otherwise, (*here, "else"), aimed=aimed, depth=depth)
            case Make():
                for who in (
                    step.who,
                    step.at if step.at != "chosen" else None,
                    "target" if step.make == ANY else None,
                ):
                    check_who(who or "roller", here, aimed, None)
            case _:
                check_effect(game, step, here, aimed=aimed, among=None)


def _check_ask(game: Game, ask: Ask, where: Where, aimed: bool, depth: int) -> None:
    if depth > limits.MOVE_NESTING:
        raise Flaw(where[:2], f"questions may be nested {limits.MOVE_NESTING} deep, and these go deeper.")
    check_who(ask.ask, where, aimed, None)
    check_text(ask.prompt, where, aimed)
    if bool(ask.options) + bool(ask.among) + ask.typed != 1 or (ask.options and ask.then):
        raise Flaw(where, "a question has either “options”, or else “among” or “typed”, with “then”.")
    if ask.typed and (ask.per or max(ask.least, ask.most or 0) > 1 or not ask.prompt):
        raise Flaw(where, "a typed question needs a “prompt”, and takes one answer.")
    if ask.most is not None and ask.most < max(ask.least, 1):
        raise Flaw(where, "“most” must be at least 1, and no less than “least”.")
    if ask.among in ENGINES_OWN:
        raise Flaw(where, ENGINES_OWN[ask.among])
    if ask.among == "tracks" and not any(track.on_every_sheet for track in game.tracks.values()):
        raise Flaw(where, f"{game.name} has no tracks to pick among.")
    if ask.among == "stats" and ask.least > len(game.stats):
        raise Flaw(where, f"this asks for more picks than the game's {len(game.stats)} stats.")
    check_per(game, ask.per, 1, "most", where, aimed)
    for step, here in numbered(ask.then, (*where, THEN)):
        if isinstance(step, Say | Ask | If | Make):
            raise Flaw(here, "under “among” or “typed”, steps are effects: no “say”, “ask”, “if” or “make”.")
        check_effect(game, step, here, aimed=aimed, among=ask.among)
    if ask.options and max(ask.least, ask.most or 0) > len(ask.options):
        raise Flaw(where, f"this asks for more picks than its {len(ask.options)} options.")
    check_options(game, ask.options, where, aimed, depth)


def check_options(game: Game, options: tuple[Option, ...], where: Where, aimed: bool, depth: int) -> None:
    if len(options) > limits.MOVE_OPTIONS:
        raise Flaw(where, f"a question may have {limits.MOVE_OPTIONS} options, and this has more.")
    labels = [fold(option.label) for option in options]
    if "" in labels or len(set(labels)) < len(labels):
        raise Flaw(where, "each option needs a visible label of its own.")
    for option, here in numbered(options, (*where, "options")):
        check_tests(game, option.needs, (*here, "needs"), aimed)
        check_cost(game, option.cost, here, aimed)
        check_steps(game, option.then, (*here, THEN), aimed=aimed, depth=depth)


def check_written(game: Game, steps: Iterable[Step], where: Where) -> None:
    """Check a file's steps, after `check_steps`: the moves that they name exist, and none is pointless."""
    for step, here in _placed(steps, where):
        match step:
            case Say() if step.gm and step.speaker:
                raise Flaw(here, "one person speaks here. Give “gm” or “speaker”, not both.")
            case If():
                if not step.tests or not (step.then or step.otherwise):
                    raise Flaw(here, "an “if” needs a test, and steps under “then” or “else”.")
                if here.count(THEN) + here.count("else") > 2 * limits.MOVE_NESTING:
                    raise Flaw(where, "its questions and tests are nested too deeply.")
                check_decides(game, step.tests, (*here, "if"))
            case Ask():
                check_offered(game, step.options, here)
            case GrantTag() if step.move:
                known("move", step.move, game.moves, here)
            case Make():
                check_make(game, step, here)
            case LearnMove() if step.learn != ANY:
                check_learnable(game, step.learn, here)
            case ChangeTrack() if (track := game.tracks.get(step.track)) and not track.on_every_sheet:
                if step.to and step.to > (top := highest_top(game, step.track)):
                    raise Flaw(here, f"{track.name} stops at {top}.")
                if track.shared and step.who != "roller":
                    raise Flaw(here, f"{track.name} is the whole table's, so leave out “who”.")


def check_offered(game: Game, options: Iterable[Option], where: Where) -> None:
    for option, here in numbered(options, (*where, "options")):
        check_decides(game, option.needs, (*here, "needs"))
        check_payable(game, option.cost, here)


def check_payable(game: Game, cost: tuple[Effect, ...], where: Where) -> None:
    check_written(game, cost, (*where, "cost"))
    for effect, here in numbered(cost, (*where, "cost")):
        if isinstance(effect, ChangeTrack) and isinstance(effect.by, int) and not effect.less:
            name, top = game.tracks[effect.track].name, highest_top(game, effect.track)
            if abs(effect.by) > top:
                raise Flaw(here, f"this can never be paid in full: {name} goes from 0 to {top}.")
        if isinstance(effect, ChangeHooks) and abs(effect.hooks) > (most := game.hook_rules.most or 10):
            raise Flaw(here, f"this can never be paid in full: the most that anyone holds is {most}.")


def _placed(steps: Iterable[Step], where: Where) -> Iterator[tuple[Step, Where]]:
    for step, here in numbered(steps, where):
        yield step, here
        if isinstance(step, Ask | If):
            yield from _placed(step.then, (*here, THEN))
        if isinstance(step, If | ChangeStat):
            yield from _placed(step.otherwise, (*here, "else"))
        if isinstance(step, Ask):
            for option, there in numbered(step.options, (*here, "options")):
                yield from _placed(option.then, (*there, THEN))


def check_then(game: Game, steps: tuple[Step, ...], where: Where, *, aimed: bool, retires: bool) -> None:
    """Check the steps of something that isn't a move: a reaction, a band, a playbook or an Advance."""
    where = (*where, THEN)
    if sum(1 for _ in walk(steps)) > limits.MOVE_STEPS:
        raise Flaw(where, f"there may be {limits.MOVE_STEPS} steps here in all, and these are more.")
    check_steps(game, steps, where, aimed=True)
    try:
        check_steps(game, steps, where, aimed=aimed)
    except Flaw as flaw:
        raise Flaw(flaw.where, "this speaks of the target, and there is none here.") from None
    check_written(game, steps, where)
    for step, here in _placed(steps, where):
        if isinstance(step, Retire) and not retires:
            raise Flaw(here, "only a move that someone makes can end a story.")


def check_learnable(game: Game, key: str, where: Where) -> None:
    known("move", key, game.moves, where)
    if not game.must_learn(key):
        move = game.moves[key]
        cure = " Give it learned = true." if key not in game.homebrew and not move.part_of else ""
        raise Flaw(where, f"{move.name} isn't a move that is learned.{cure}")
