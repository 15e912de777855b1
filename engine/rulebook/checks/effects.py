"""Whether a test or an effect makes sense in its game: the sheets have what it reads or changes."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import assert_never

from engine.rulebook.schema import sizes
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    CHOSEN,
    OTHERS,
    TEST_KEYS,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    Counted,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    LearnMove,
    RaiseTop,
    Reckoned,
    Relate,
    Retire,
    TakeCondition,
    Test,
    affected,
    is_rider,
    walk,
)
from engine.rulebook.schema.throws import read_throw
from engine.rulebook.shapes import Flaw, Where, numbered, unknown
from engine.text import fold, listed, nearest

_ENDLESS = 1000


def check_effect(game: Game, step: Effect, where: Where, *, aimed: bool, among: str | None) -> None:
    check_who(affected(step), where, aimed, among)
    if isinstance(step, Counted):
        _check_amount(game, step, where, aimed)
    match step:
        case RaiseTop():
            known("track", step.top, own_tracks(game), where)
            if read_throw(step.by, {}).sign < 0:
                raise Flaw(where, "a top can only be raised.")
            if step.per and step.per.stat and (step.per.least is None or step.per.least < 0):
                raise Flaw((*where, "per"), "a top can only be raised, so add least = 0.")
        case ChangeTrack():
            known("track", step.track, [*game.tracks, *([CHOSEN] if among == "tracks" else [])], where)
            _check_each(game, step.track, where, aimed or among == "characters" or step.who != "roller")
        case ChangeHooks():
            if not game.hooks:
                raise Flaw(where, f"{game.name} has no Hooks.")
            check_who(step.subject, where, aimed, among)
            if step.subject == step.holder:
                hooks = game.words.hooks
                raise Flaw(where, f"nobody holds {hooks} in themselves. Make “holder” and “in” differ.")
        case GiveExperience() if not game.experience:
            raise Flaw(where, f"{game.name} has no Experience.")
        case TakeCondition():
            known("condition", step.condition, _conditions(game, ANY), where)
        case ClearCondition():
            known("condition", step.clear, _conditions(game, ANY, ALL), where)
        case GrantBonus():
            known("bonus", step.bonus, game.bonuses, where)
        case GrantTag():
            check_text(step.tag, where, aimed)
            if (step.move is None) != (step.band is None):
                raise Flaw(where, "a tag that fixes a move's result needs both “move” and “band”.")
            if step.band:
                known("band", step.band, game.band_ids, where)
        case ChangeStat():
            _check_stat_change(game, step, where, among)
            if step.otherwise and (step.swap or step.who not in ("roller", "target")):
                raise Flaw(
                    where, "“else” is for a stat of the roller's or the target's that moves “by” an amount."
                )
            for effect, here in numbered(step.otherwise, (*where, "else")):
                check_effect(game, effect, here, aimed=aimed, among=None)
        case Relate():
            known("question", step.relate, [key for book in game.playbooks for key in book.questions], where)
            check_who(step.subject, where, aimed, among)
        case Retire() if step.retire == OTHERS:
            raise Flaw(where, "this would end everyone else's story at once. Name the “target”, or ask.")
        case Reckoned() | GiveExperience() | LearnMove() | Retire():
            pass  # It names nothing in the game, or only a move: see `check_written`.
        case _:
            assert_never(step)


def _check_each(game: Game, key: str, where: Where, aimed: bool) -> None:
    if key in game.tracks and game.tracks[key].each and not aimed:
        name = game.tracks[key].name
        raise Flaw(
            where, f'{name} is kept for each target, and the move has none. Add target = "anyone" to it.'
        )


def own_tracks(game: Game) -> list[str]:
    """Those of which each sheet has one, and so may have a top of its own for."""
    return [key for key, track in game.tracks.items() if not (track.shared or track.each)]


def _check_amount(game: Game, step: Counted, where: Where, aimed: bool) -> None:
    if bool(step.by) == (getattr(step, "to", None) is not None) and not is_rider(step):
        raise Flaw(where, "this changes either “by” an amount or “to” a value. Give one of them.")
    check_per(game, step.per, bool(step.by), "by", where, aimed)
    if isinstance(step.by, str):
        check_throw(step.by, game.throws, (*where, "by"))
    for key, terms in (("plus", step.plus), ("less", step.less), ("pierce", step.pierce)):
        if terms and not (step.less if key == "pierce" else step.by) and not is_rider(step):
            raise Flaw(where, f"“{key}” changes “{'less' if key == 'pierce' else 'by'}”, so give that too.")
        for term in terms:
            if isinstance(term, Test):
                _check_test(game, term, (*where, key), aimed)
            elif isinstance(term, str):
                check_throw(term, game.throws, (*where, key), signed=False)


def check_throw(text: str, named: Mapping[str, str], where: Where, *, signed: bool = True) -> None:
    throw = read_throw(text, named)
    if not throw.dice:
        names = f" The game's own throws are {listed(named)}." if named else ""
        raise Flaw(
            where,
            f'“{text}” isn\'t dice. Write a whole number with no quotes, or dice like "1d6" or "2d4+1": '
            f"up to {sizes.DICE}, of 2 to {sizes.SIDES} sides.{names}",
        )
    if throw.sign < 0 and not signed:
        raise Flaw(where, "leave out the minus. The “by” of an effect says which way it goes.")


def _conditions(game: Game, *words: str) -> list[str]:
    return [*game.conditions, *words] if game.conditions else []


def _check_stat_change(game: Game, step: ChangeStat, where: Where, among: str | None) -> None:
    for stat in filter(None, (step.stat, step.swap)):
        if stat == CHOSEN and among != "stats":
            raise Flaw(where, "“chosen” only means a stat under a question among stats.")
        known("stat", stat, [*game.stats, CHOSEN] if among == "stats" else game.stats, where)
    if bool(step.by) == bool(step.swap):
        raise Flaw(where, "a stat changes either “by” an amount or by a “swap”. Give one of them.")
    if step.swap == step.stat:
        raise Flaw(where, "swapping a stat with itself does nothing.")


def check_cost(game: Game, cost: tuple[Effect, ...], where: Where, aimed: bool) -> None:
    if len(cost) > sizes.TESTS:
        raise Flaw((*where, "cost"), f"a cost may have {sizes.TESTS} effects, and this has more.")
    for effect, here in numbered(cost, (*where, "cost")):
        if isinstance(effect, Retire | LearnMove) or (isinstance(effect, GrantTag) and effect.band):
            raise Flaw(here, "a cost can't retire anyone, teach a move or fix a result. Make that a step.")
        check_effect(game, effect, here, aimed=aimed, among=None)
        if isinstance(effect, ChangeStat) and effect.otherwise:
            raise Flaw(here, "a cost is paid in full or not at all, so it has no “else”.")
        if is_rider(effect):
            raise Flaw(here, "a cost needs its own “by” or “to”.")
        if isinstance(effect, Counted) and any(isinstance(term, str) for term in (effect.by, *effect.plus)):
            raise Flaw(here, "a cost is known before it is paid, so it has no dice. Make that a step.")


def check_tests(game: Game, tests: tuple[Test, ...], where: Where, aimed: bool) -> None:
    if len(tests) > sizes.TESTS:
        raise Flaw(where, f"there may be {sizes.TESTS} tests together, and these are more.")
    for test, here in numbered(tests, where):
        _check_test(game, test, here, aimed)


def check_per(game: Game, per: Test | None, amount: int, key: str, where: Where, aimed: bool) -> None:
    if per:
        if not amount:
            raise Flaw(where, f"“per” multiplies “{key}”, so give that too, like {key} = 1.")
        _check_test(game, per, (*where, "per"), aimed)


def _check_test(game: Game, test: Test, where: Where, aimed: bool) -> None:
    reads = test.subjects
    if not reads:
        raise Flaw(where, f"a test needs one of the keys {listed(TEST_KEYS, 'or')}.")
    if len(reads) > 1:
        raise Flaw(where, f"a test reads one thing, and this has {listed(reads)}. Make a list of tests.")
    check_who(test.who, where, aimed, None)
    if test.track:
        known("track", test.track, game.tracks, where)
        _check_each(game, test.track, where, aimed)
    elif test.condition:
        known("condition", test.condition, _conditions(game, ANY), where)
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
    """Each of these can come out either way, and they can all hold at once."""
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


def check_who(who: str, where: Where, aimed: bool, among: str | None) -> None:
    if who == "target" and not aimed:
        raise Flaw(where, 'this speaks of the target, and the move has none. Add target = "character" to it.')
    if who == CHOSEN and among != "characters":
        raise Flaw(where, "“chosen” only means someone under a question among characters.")


def check_text(text: str, where: Where, aimed: bool) -> None:
    for name in re.findall(r"\{(\w+)\}", text):
        # Other words in braces are just text.
        if nearest(name, {"roller": "roller", "target": "target"}) and len(name) > 3:
            known("placeholder", name, ["roller", "target"], where)
            check_who(name, where, aimed, None)


def known(what: str, key: str, keys: Collection[str], where: Where) -> None:
    if key not in keys:
        raise Flaw(where, unknown(what, key, keys))


def check_line(text: str, where: Where, what: str = "name") -> None:
    if not fold(text) or "\n" in text:
        raise Flaw(where, f"a {what} is one line with something visible in it.")
