"""Costs: effects that are paid first and in full, or not at all."""

from collections.abc import Iterable, Sequence

from engine.model.changes import NO_TRACE, Trace
from engine.model.open_items import Move
from engine.model.playing import Roles
from engine.play.conditions.debts import with_debts
from engine.play.core.changes import shift
from engine.play.core.turn import Turn
from engine.play.moves.resolving.effects import apply_effects
from engine.rulebook.schema.steps import Effect, left_to_pick
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.condition import CONDITION
from engine.sheet.reading import Sheets
from engine.sheet.resolving import resolve


def short_of(sheets: Sheets, move: Move, cost: Sequence[Effect], roles: Roles) -> str | None:
    """Why `cost` can't be paid in full, if it can't, on top of the conditions that are owed already."""
    if not cost:
        return None
    items = [*(item for item in sheets.state.open if item.id != move.id), move]
    worksheet = resolve(sheets, with_debts(items, sheets.gather(cost, roles)), roles)
    short = next((delta for delta in worksheet.deltas if delta.cut), None)
    if short is None:
        if move.reaction:  # What it could afford decides whether it asks anything.
            sheets.reads += [delta.slot for delta in worksheet.deltas]
        return None
    if short.has_no_sheet:
        return "it takes a target with a sheet"
    sheets.reads += KINDS[short.kind].touched(short)
    return KINDS[short.kind].shortfall(sheets.game, sheets.state, short)


def split(move: Move, cost: Iterable[Effect], roles: Roles) -> tuple[list[Effect], tuple[Effect, ...]]:
    """What is paid at once, and what waits for a question on the move's own card: which condition."""
    later = tuple(effect for effect in cost if roles.roller == move.roller and left_to_pick(effect))
    return [effect for effect in cost if effect not in later], later


def pay(turn: Turn, move: Move, cost: Sequence[Effect], roles: Roles) -> tuple[Trace, tuple[Effect, ...]]:
    """What was paid, and the steps that will pay the rest."""
    if not cost:
        return NO_TRACE, ()
    now, later = split(move, cost, roles)
    with turn.tracing() as tracing:
        for undecided in apply_effects(turn, move.name, turn.sheets.gather(now, roles), roles):
            # An ally who helps is not asked what to clear: the condition marked longest goes.
            for key in turn.sheet(undecided.character).conditions[:1]:
                shift(turn, CONDITION, undecided.character, key, -1)
    return tracing.trace, later
