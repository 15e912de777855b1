"""Playing effects: resolve them, put the deltas on the sheets, and see to what follows."""

from collections import Counter
from collections.abc import Sequence

from engine.model.playing import Gathered, Roles
from engine.play.conditions.debts import owe
from engine.play.core.changes import commit
from engine.play.core.turn import Turn
from engine.play.taking_back.dropping import drop_all_of
from engine.rulebook.schema.steps import TakeCondition
from engine.sheet.kinds.flags import RETIRED
from engine.sheet.resolving import resolve


def apply_effects(
    turn: Turn, name: str, effects: Sequence[Gathered], roles: Roles, *, debts: bool = True
) -> list[Gathered]:
    """Play effects, and return those still to be picked. With `debts`, a condition gets its own card."""
    if not effects:
        return []
    worksheet = resolve(turn.sheets, turn.throws.thrown(turn.game, effects), roles)
    commit(turn, worksheet.deltas)
    due = [g for g in worksheet.undecided if debts and isinstance(g.effect, TakeCondition)]
    for key, count in Counter(g.character for g in due).items():
        owe(turn, key, count, name)
    for delta in worksheet.deltas:
        if delta.kind == RETIRED.name and delta.by:
            drop_all_of(turn, delta.character)
    return [gathered for gathered in worksheet.undecided if gathered not in due]
