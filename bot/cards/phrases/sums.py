"""An amount with its dice, and what is added to it and taken from it. All plain text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.model.changes import Edit, Sum
from engine.text import signed


def amount(edit: Edit) -> str:
    """How far an edit moves its slot: a number, or the dice that are still to be thrown."""
    if all(each.is_known for each in edit.sums):
        return signed(edit.by)
    worked = edit.sums[0]
    dice = _dice(worked) + (signed(worked.fixed) if worked.fixed else "")
    dice = dice if dice.isalnum() else f"({dice})"
    again = f", {abs(edit.by)} times" if abs(edit.by) > 1 else ""
    return ", ".join([f"{'−' if worked.sign < 0 else '+'}{dice}", *_terms(worked)]) + again


def working(sums: Sequence[Sum]) -> str:
    """How an amount came about, in brackets, to follow a change."""
    several = len({each.sign for each in sums}) > 1
    parts = [(f"{signed(each.total)} from " if several else "") + _worked(each) for each in sums]
    return f" ({'; and '.join(parts)})" if parts else ""


def _worked(worked: Sum) -> str:
    first = str(worked.fixed)
    if worked.faces:
        fixed = signed(worked.fixed) if worked.fixed else ""
        rivals = abs(worked.best) or 1
        rest = [signed(number) for number in (*worked.faces[rivals:], worked.fixed) if number]
        faces = " or ".join(map(str, worked.faces[:rivals])) + "".join(f" {n[0]} {n[1:]}" for n in rest)
        first = f"🎲 {_dice(worked)}{fixed}: {faces}"
    return ", ".join([first, *_terms(worked)])


def _dice(worked: Sum) -> str:
    if not (rivals := abs(worked.best)):
        return dice_named(worked.dice) or worked.name
    kept = f"{'best' if worked.best > 0 else 'worst'} of {dice_named(worked.dice[:rivals])}"
    return kept + _added(worked.dice[rivals:])


def _added(dice: Iterable[int]) -> str:
    return "".join(f"{'+' if sides > 0 else '−'}{n}d{abs(sides)}" for sides, n in Counter(dice).items())


def _terms(worked: Sum) -> list[str]:
    less = sum(number for _, number in worked.less)
    pierced = [f"{min(worked.pierce, less)} pierced"] if worked.pierce and less > 0 else []
    return [*_named("plus", worked.plus), *_named("less", worked.less), *pierced]


def _named(word: str, terms: Iterable[tuple[str, int]]) -> list[str]:
    return [" ".join(filter(None, (word, name, str(number).replace("-", "−")))) for name, number in terms]


def dice_named(dice: Iterable[int]) -> str:
    """Dice in notation such as 2d10, from each die's sides."""
    return _added(dice).removeprefix("+")
