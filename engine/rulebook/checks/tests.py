"""Whether a test makes sense in its game: the sheets have what it reads, and it can go either way."""

from collections.abc import Iterable

from engine.rulebook.checks.wording import check_text, check_who, known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ANY,
    TEST_KEYS,
    RaiseTop,
    Test,
    walk,
)
from engine.rulebook.shapes import Flaw, Where, numbered
from engine.text import listed

_ENDLESS = 1000


def check_each(game: Game, key: str, where: Where, aimed: bool) -> None:
    if key in game.tracks and game.tracks[key].each and not aimed:
        name = game.tracks[key].name
        raise Flaw(
            where, f'{name} is kept for each target, and the move has none. Add target = "anyone" to it.'
        )


def conditions_or(game: Game, *words: str) -> list[str]:
    return [*game.conditions, *words] if game.conditions else []


def check_tests(game: Game, tests: tuple[Test, ...], where: Where, aimed: bool) -> None:
    if len(tests) > sizes.TESTS:
        raise Flaw(where, f"there may be {sizes.TESTS} tests together, and these are more.")
    for test, here in numbered(tests, where):
        check_test(game, test, here, aimed)


def check_per(game: Game, per: Test | None, amount: int, key: str, where: Where, aimed: bool) -> None:
    if per:
        if not amount:
            raise Flaw(where, f"“per” multiplies “{key}”, so give that too, like {key} = 1.")
        check_test(game, per, (*where, "per"), aimed)


def check_test(game: Game, test: Test, where: Where, aimed: bool) -> None:
    reads = test.subjects
    if not reads:
        raise Flaw(where, f"a test needs one of the keys {listed(TEST_KEYS, 'or')}.")
    if len(reads) > 1:
        raise Flaw(where, f"a test reads one thing, and this has {listed(reads)}. Make a list of tests.")
    check_who(test.who, where, aimed, None)
    if test.track:
        known("track", test.track, game.tracks, where)
        check_each(game, test.track, where, aimed)
    elif test.condition:
        known("condition", test.condition, conditions_or(game, ANY), where)
    elif test.bonus:
        known("bonus", test.bonus, game.bonuses, where)
    elif test.stat:
        known("stat", test.stat, game.stats, where)
    elif test.tag:
        check_text(test.tag, where, aimed)
    elif test.relationship:
        check_who(test.relationship, where, aimed, None)
        if test.relationship == test.who:
            raise Flaw(where, "nobody is their own key relationship. Make “relationship” and “who” differ.")
    elif test.hooks and game.hooks:
        check_who(test.hooks, where, aimed, None)
        if test.hooks == test.who:
            hooks = game.words.hooks
            raise Flaw(where, f"nobody holds {hooks} in themselves. “hooks” is in whom, and “who” is whose.")
    elif test.hooks or (test.experience and not game.experience):
        raise Flaw(where, f"{game.name} has no {'Hooks' if test.hooks else 'Experience'}.")
    if test.least is not None and test.most is not None and test.least > test.most:
        raise Flaw(where, "“most” must be no less than “least”.")


def check_decides(game: Game, tests: Iterable[Test], where: Where) -> None:
    """Check that each test can come out either way, and that all can hold at once."""
    left: dict[object, tuple[int, int]] = {}
    for test, here in numbered(tests, where):
        low, high = _values(game, test)
        least = test.least if test.least is not None else 1 if test.most is None else low
        most = high if test.most is None else test.most
        values = f"from {low} to {high}" if high < _ENDLESS else f"{low} or more"
        if least > high or most < low:
            raise Flaw(here, f"this can never hold: what it reads is always {values}.")
        if least <= low and most >= high:
            raise Flaw(here, f"this always holds: what it reads is always {values}. For none, use most = 0.")
        read = (test.who, test.reads)
        low, high = left.get(read, (low, high))
        left[read] = max(low, least), min(high, most)
        if left[read][0] > left[read][1]:
            raise Flaw(here, "this can't hold together with the tests before it.")


def _values(game: Game, test: Test) -> tuple[int, int]:
    if test.track:
        return 0, highest_top(game, test.track)
    if test.stat:
        return game.stat_range[0], game.stat_range[1]
    if test.relationship:
        return 0, 1
    if test.condition:
        return 0, len(game.conditions) if test.condition == ANY else 1
    if test.hooks and test.hooks != ANY and game.hook_rules.most:
        return 0, game.hook_rules.most
    return 0, _ENDLESS


def highest_top(game: Game, key: str) -> int:
    """The furthest that a track can go on anyone's sheet."""
    steps = [step for rule in game.moves.values() for step in rule.every_step()]
    steps += walk(step for book in game.playbooks for step in book.then)
    steps += walk(step for advance in game.advances.values() for step in advance.then)
    if any(isinstance(step, RaiseTop) and step.top == key for step in steps):
        return sizes.TOP
    return max([game.tracks[key].top, *(book.tops.get(key, 0) for book in game.playbooks)])
