"""A character's stats, as they are typed and as they are told."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from engine.refusals import Refused
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.text import bare, find, listed, numerals, signed

_LONGEST_CHOICE = 100
_NUMBER = r"[+-]?\d{1,3}"
_HYPHENATED = re.compile(r"-?\d+(?:(?:- ?| - )-?\d+)+")


def spread_label(game: Game, values: Iterable[int]) -> str:
    """A spread as text that can be read back. Stats' names are left out if too long for a menu."""
    numbers = [signed(value) for value in values]
    named = ", ".join(f"{stat.name} {n}" for stat, n in zip(game.stats.values(), numbers, strict=True))
    return named if len(named) <= _LONGEST_CHOICE else ", ".join(numbers)


def is_standard(game: Game, stats: dict[str, int]) -> bool:
    values = tuple(stats.get(key) for key in game.stats)
    return (
        not game.stats
        or any(sorted(spread) == sorted(stats.values()) for spread in game.spreads)
        or any(values in book.spreads for book in game.playbooks)
    )


def check_stat(game: Game, stat: str, value: int) -> int:
    least, most = game.stat_range
    if not least <= value <= most:
        name = game.stats[stat].name
        raise Refused(f"{name} must be from {signed(least)} to {signed(most)}, and {signed(value)} isn't.")
    return value


def _with_signs(typed: str) -> str:
    """Each sign against its number. A hyphen that could be read either way is left alone, to be refused."""
    text = numerals(typed)
    if _HYPHENATED.fullmatch(text) and not re.search(r"\d ?−", typed):  # As in 2-1-1.
        return re.sub(r"(?<=\d) ?-", " ", text)
    if "+" not in text and re.search(r"\d-0", text):  # Nobody means minus zero.
        return text.replace("-", " - ")
    if text.count("- ") == len(re.findall(_NUMBER, text)):  # As in a list: name - 1, name - 2.
        return text
    return re.sub(r"([+-]) (?=\d)", r"\1", text)


def _in_single_words(game: Game, typed: str) -> tuple[str, dict[str, str]]:
    """`typed`, with a word of letters standing in for each name like “Hard Luck”. And their stats."""
    stand_ins = {f"stat{ascii_lowercase[number]}stat": key for number, key in enumerate(game.stats)}
    spellings = {
        bare(spelling): word
        for word, key in stand_ins.items()
        for spelling in (key, game.stats[key].name)
        if not bare(spelling).isalpha() and any(letter.isalpha() for letter in spelling)
    }
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    whole = re.compile(rf"(?<![^\W\d_])({either})(?![^\W\d_]|(?<=\d)\d)")
    if spellings and whole.search(bare(typed)):
        typed = whole.sub(lambda name: f" {spellings[name[0]]} ", bare(typed))
    return typed, stand_ins


def read_stats(game: Game, typed: str) -> dict[str, int]:
    """Numbers in the sheet's order, or each beside its stat's name."""
    if not game.stats and typed.strip():
        raise Refused(f"{game.name} has no stats. Leave out “stats”.")
    text, stand_ins = _in_single_words(game, typed)
    words = re.findall(rf"{_NUMBER}|[^\W\d_]+|[^\s,;/:=|]", _with_signs(text))
    values = [int(word) for word in words if re.fullmatch(_NUMBER, word)]
    labels = [word for word in words if not re.fullmatch(_NUMBER, word)]
    keys = [stand_ins.get(label) or find(label, names(game.stats)) for label in labels] or list(game.stats)
    if len(values) != len(game.stats) or len(keys) != len(values) or set(keys) != set(game.stats):
        example = " ".join(str(value) for value in game.spreads[-1])
        raise Refused(
            f"I can't read “{typed[:80]}” as stats. "
            f"Give one number each for {listed(names(game.stats).values())}, "
            f"like {example}, or leave “stats” out to pick from a menu."
        )
    given = dict(zip(keys, values, strict=True))
    return {key: check_stat(game, key, given[key]) for key in game.stats}
