"""Any dice, as people write them: 1d20+3, d%, 4d6kh3, 2d20kl1-1d4."""

import re
from typing import NamedTuple

from engine import limits
from engine.model.rolls import Roll
from engine.refusals import Refused
from engine.text import numerals
from engine.typed.dice import Dice

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k|dh|dl)([0-9]*))?|([0-9]+))")


class _Handful(NamedTuple):
    sign: int
    number: int
    sides: int
    kept: int
    highest: bool


def is_pool(typed: str) -> bool:
    return "d" in typed.lower()


def throw_pool(typed: str, advantage: int, dice: Dice) -> Roll:
    """Throw the dice that were typed. Advantage adds one to the first dice, and drops their worst."""
    text = re.sub(r"\s*([+-])\s*", r"\1", numerals(typed))
    (first, *rest), fixed = _read(text, typed)
    if advantage and first.kept < first.number:
        raise Refused("Those dice already drop some. Leave out “advantage”, and write one more die instead.")
    if advantage:
        first = first._replace(number=first.number + 1, highest=advantage * first.sign > 0)
    kept: list[int] = []
    unkept: list[int] = []
    for handful in (first, *rest):
        faces = [dice.randint(1, handful.sides) for _ in range(handful.number)]
        for face in sorted(faces, reverse=handful.highest)[handful.kept :]:
            faces.remove(face)
            unkept.append(face)
        kept += [handful.sign * face for face in faces]
    return Roll(
        tuple(kept), (("", fixed),) if fixed else (), advantage=advantage, pool=text, unkept=tuple(unkept)
    )


def _read(text: str, typed: str) -> tuple[list[_Handful], int]:
    text = text if text.startswith(("+", "-")) else f"+{text}"
    terms = list(_TERM.finditer(text)) if len(text) <= limits.NAME + 1 else []
    if "".join(term[0] for term in terms) != text or not any(term[3] for term in terms):
        raise Refused(
            f"I can't read “{typed[:30]}” as dice. Write them like 1d20+3, or 4d6kh3 to keep the best 3."
        )
    handfuls = [_handful(*term.groups("")[:5]) for term in terms if term[3]]
    fixed = sum(int(term[0]) for term in terms if term[6])
    sides = [handful.sides for handful in handfuls]
    if (
        sum(h.number for h in handfuls) > limits.POOL_DICE
        or not 2 <= min(sides) <= max(sides) <= limits.POOL_SIDES
    ):
        raise Refused(
            f"A roll is of at most {limits.POOL_DICE} dice, each with 2 to {limits.POOL_SIDES:,} sides."
        )
    if abs(fixed) > limits.POOL_SIDES:
        raise Refused(f"A roll adds or takes away at most {limits.POOL_SIDES:,}.")
    if not all(1 <= handful.kept <= handful.number for handful in handfuls):
        raise Refused(f"“{typed[:30]}” keeps no dice, or more than it throws.")
    return handfuls, fixed


def _handful(sign: str, count: str, sides: str, rule: str, some: str) -> _Handful:
    number, named = int(count or 1), int(some or 1)
    kept = number if not rule else named if rule.startswith("k") else number - named
    return _Handful(
        int(f"{sign}1"), number, 100 if sides == "%" else int(sides), kept, rule not in ("kl", "dh")
    )
