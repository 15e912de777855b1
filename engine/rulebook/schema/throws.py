"""Dice as a file writes them in an amount: "-1d6", "2d4+1", "-best of 2d8", or by name, as in "-damage"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.rulebook.schema import sizes

_DICE = re.compile(r"(bestof|worstof)?([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,2})?")


class Throw(NamedTuple):
    """`sign` times the sum of the dice and `fixed`."""

    sign: int
    dice: tuple[int, ...] = ()  # The sides of each.
    fixed: int = 0
    name: str = ""
    best: int = 0  # Of this many dice only the highest counts, or if it is negative, the lowest.


def read_throw(amount: int | str, named: Mapping[str, str]) -> Throw:
    """An amount, in its parts. It has no dice if the text is neither dice nor one of the `named`."""
    if isinstance(amount, int):
        return Throw(-1 if amount < 0 else 1, fixed=abs(amount))
    text = amount.lower().replace(" ", "").replace("−", "-")
    sign, text = -1 if text.startswith("-") else 1, text[text.startswith(("+", "-")) :]
    if text in named:
        return read_throw(named[text], {})._replace(sign=sign, name=text)
    found = _DICE.fullmatch(text)
    if not found or (count := int(found[2] or 1)) > sizes.DICE or not 2 <= int(found[3]) <= sizes.SIDES:
        return Throw(sign, name=text)
    best = {"bestof": count, "worstof": -count}.get(found[1], 0)
    return Throw(sign, (int(found[3]),) * count, sign * int(found[4] or 0), best=best)
