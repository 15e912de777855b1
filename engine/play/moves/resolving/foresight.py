"""What a move is about to do, for its card and its buttons to promise. It asks `resolve`, as play will."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.model.changes import Delta, Edit
from engine.model.open_items import Move
from engine.model.playing import Gathered
from engine.play.conditions.debts import with_debts
from engine.play.core.questions import Choice
from engine.play.moves.resolving import costs
from engine.play.moves.resolving.choices import asking
from engine.rulebook.schema.steps import ANY, Ask, Step, as_effect
from engine.sheet.kinds.flags import VILLAIN
from engine.sheet.kinds.track import TRACK
from engine.sheet.reading import Sheets
from engine.sheet.resolving import intent, resolve


class Outlook(NamedTuple):
    edits: list[Edit]  # Just what will change. A key of "any" is still to be picked.
    idle: list[Delta]  # What is meant, and can do nothing.
    villains: list[str]  # Those whom it would leave with one condition too many.


def when_done(sheets: Sheets, move: Move, steps: Iterable[Step] | None = None) -> Outlook:
    """What the move does whatever is answered: its effects so far, and those among the steps to come."""
    return _outlook(sheets, move, _coming(sheets, move, move.steps if steps is None else steps))


def if_picked(sheets: Sheets, move: Move, choice: Choice, anyway: Outlook) -> Outlook:
    """What a choice adds, beside its cost, to what the steps after its question do `anyway`."""
    now, later = costs.split(move, choice.cost, move.roles)
    paid = Sheets(sheets.game, resolve(sheets, sheets.gather(now, move.roles), move.roles).state)
    picked = choice.key if asking(move).among == "characters" else None
    added = _gathered(paid, move, choice.then, picked)
    effects = [*move.effects, *added, *_gathered(paid, move, move.steps[1:])]
    then = _outlook(paid, move, effects)
    villains = (
        _outlook(paid, move, [*effects, *_gathered(paid, move, later)]).villains if later else then.villains
    )
    return Outlook(
        _less(then.edits, anyway.edits),
        [delta for delta in then.idle if delta not in anyway.idle],
        [key for key in villains if key not in anyway.villains],
    )


def _coming(sheets: Sheets, move: Move, steps: Iterable[Step]) -> list[Gathered]:
    return [*move.effects, *_gathered(sheets, move, steps)]


def _gathered(sheets: Sheets, move: Move, steps: Iterable[Step], picked: str | None = None) -> list[Gathered]:
    unasked = ((as_effect(step) or step) if isinstance(step, Ask) else step for step in steps)
    return sheets.gather(unasked, move.roles, picked)


def _outlook(sheets: Sheets, move: Move, effects: Sequence[Gathered]) -> Outlook:
    game, worksheet = sheets.game, resolve(sheets, effects, move.roles)
    edits = [_promised(delta) for delta in worksheet.deltas if delta.by and delta.kind != VILLAIN.name]
    edits += [intent(game, gathered, {}) for gathered in worksheet.undecided]
    villains = []
    if game.villain:
        owing = with_debts([item for item in sheets.state.open if item.id != move.id], effects)
        deltas = resolve(sheets, owing, move.roles).deltas
        villains = [delta.character for delta in deltas if delta.kind == VILLAIN.name and delta.by]
    return Outlook(edits, [delta for delta in worksheet.deltas if not delta.by], villains)


def _promised(delta: Delta) -> Edit:
    """The edit that a preview shows for a delta: a set track's new value, or else how far it moves."""
    return Edit(delta.slot, to=delta.after) if delta.exact and delta.kind == TRACK.name else delta.edit


def _less(edits: Sequence[Edit], anyway: Sequence[Edit]) -> list[Edit]:
    """What must be added to the edits that come `anyway`, to make `edits`."""
    amounts: dict[Edit, int] = {}
    for sign, each in ((1, edits), (-1, anyway)):
        for edit in each:
            amounts[edit._replace(by=0)] = amounts.get(edit._replace(by=0), 0) + sign * edit.by
    settings = [edit for edit in edits if edit.to is not None and edit not in anyway]
    overruled = {edit.slot for edit in settings}
    moved = [edit._replace(by=by) for edit, by in amounts.items() if by and edit.slot not in overruled]
    # One that was still to be picked, and now needn't be, is among the named ones. Dice are told anew.
    return [
        *settings,
        *(e for e in moved if not (e.slot.key == ANY or e.sums) or e._replace(by=0) in _bare(edits)),
    ]


def _bare(edits: Iterable[Edit]) -> list[Edit]:
    return [edit._replace(by=0) for edit in edits]
