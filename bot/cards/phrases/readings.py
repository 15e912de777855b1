"""Tests of a sheet, in words: as something that holds, and as a number that is counted."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.cards.kit.markup import escape
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.steps import ANY, Test
from engine.text import listed, signed

People = Mapping[str, str]  # Escaped names, by role.


def hooks(game: Game, count: int) -> str:
    """The game's word for this many."""
    return game.words.hook if abs(count) == 1 else game.words.hooks


def holding(game: Game, tests: Iterable[Test], people: People) -> str:
    """What follows an “if”."""
    return listed(_holds(game, test, people) for test in tests)


def _holds(game: Game, test: Test, people: People) -> str:
    who, absent = people[test.who], test.most is not None and test.most < 1
    if test.track:
        return f"{_track(game, test.track, who)} is {_range(test)}"
    if test.stat:
        return f"{who}'s {escape(name_of(game.stats, test.stat))} is {_range(test, sign=True)}"
    if test.experience:
        return f"{who}'s {escape(game.words.experience)} is {_range(test)}"
    if test.hooks:
        held = _several(test, escape(game.words.hook), escape(game.words.hooks))
        return f"{who} holds {held}{_held_in(test, people)}"
    if test.condition == ANY:
        return f"{who} has {_several(test, 'condition', 'conditions')}"
    if test.condition:
        return f"{who} {'is not' if absent else 'is'} {escape(name_of(game.conditions, test.condition))}"
    return f"{who} {'lacks' if absent else 'has'} {_mark(game, test)}"


def for_each(game: Game, test: Test, people: People) -> str:
    """What follows an amount that this multiplies."""
    who = people[test.who]
    if test.track:
        each = f"point of {_track(game, test.track, who)}"
    elif test.stat:
        each = f"point of {who}'s {escape(name_of(game.stats, test.stat))}"
    elif test.experience:
        each = f"point of {who}'s {escape(game.words.experience)}"
    elif test.hooks:
        each = f"{escape(game.words.hook)} that {who} holds{_held_in(test, people)}"
    elif test.condition == ANY:
        each = f"condition that {who} has"
    else:
        return f"if {_holds(game, replace(test, least=None, most=None), people)}"
    bounds = [
        f"{word} {n}" for word, n in (("at least", test.least), ("at most", test.most)) if n is not None
    ]
    return f"for each {each}" + (f" (counting {listed(bounds)})" if bounds else "")


def _track(game: Game, key: str, who: str) -> str:
    shared = key in game.tracks and game.tracks[key].shared
    return f"{'the table' if shared else who}'s {escape(name_of(game.tracks, key))}"


def _held_in(test: Test, people: People) -> str:
    return "" if test.hooks in (ANY, None) else f" in {people[str(test.hooks)]}"


def _mark(game: Game, test: Test) -> str:
    if test.bonus:
        return f"the {escape(name_of(game.bonuses, test.bonus))} bonus"
    return f"the tag “{escape(test.tag or '')}”"


def _range(test: Test, *, sign: bool = False) -> str:
    show = signed if sign else str
    if test.most is None:
        return f"{show(1 if test.least is None else test.least)} or more"
    if test.least == test.most or (test.most == 0 and not sign):
        return show(test.most)
    if test.least is None:
        return f"{show(test.most)} or less"
    return f"{show(test.least)} to {show(test.most)}"


def _several(test: Test, one: str, many: str) -> str:
    if test.most == 0:
        return f"no {many}"
    if test.most is None:
        least = 1 if test.least is None else test.least
        return f"at least {least} {one if least == 1 else many}"
    count = f"at most {test.most}" if test.least is None else _range(test)
    return f"{count} {one if test.most == 1 else many}"
