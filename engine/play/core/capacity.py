"""How much may be open at once. The bot holds all of it in memory, and an export must carry it."""

from collections.abc import Sequence

from engine import limits
from engine.files import size
from engine.model.actions import Cancel, TableDeed, WaveOff
from engine.model.open_items import Crisis, parties
from engine.model.packing import weight
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.rulebook.schema.steps import Step

_FINISH_SOME = "Finish some from /pending, or have a GM use /gm cancel."
_NEVER_TOO_HEAVY = (TableDeed, Cancel, WaveOff)
_ALWAYS_FREE = 32 * 1024


def check_capacity(turn: Turn) -> None:
    """Refuse to open one more thing, if the campaign or this player has as many as it may."""
    items = [item for item in turn.state.open if not isinstance(item, Crisis)]
    if len(items) >= limits.OPEN_ITEMS:
        raise Refused(f"{limits.OPEN_ITEMS} things are open already, which is the most. {_FINISH_SOME}")
    theirs = sum(turn.sheet(key).player == turn.actor.person for item in items for key in parties(item)[:1])
    if theirs >= limits.OPEN_ITEMS_EACH and not turn.actor.gm:
        raise Refused(f"You have {theirs} things open, which is one player's share. {_FINISH_SOME}")


def _total(state: State) -> int:
    return weight(state.open) + weight(state.recent)


def _heaviest(state: State) -> int:
    return max(map(weight, (*state.open, *state.recent)), default=0)


def check_weight(turn: Turn, before: State) -> None:
    """Refuse an action that leaves the open moves too large. What is past a limit may still shrink."""
    if isinstance(turn.deed, _NEVER_TOO_HEAVY) or (total := _total(turn.state)) <= limits.OPEN_BYTES_EACH:
        return
    if _heaviest(turn.state) > max(limits.OPEN_BYTES_EACH, _heaviest(before)):
        raise Refused(
            f"That move would come to over {size(limits.OPEN_BYTES_EACH)} with all that it does, "
            "and is too long to play. A GM can shorten it, or the moves that add to it."
        )
    if total > max(limits.OPEN_BYTES, _total(before)):
        raise Refused(f"The moves that are open hold as much text as a campaign can. {_FINISH_SOME}")


def may_run(turn: Turn, steps: Sequence[Step]) -> bool:
    """Whether these steps, which no move was made for, may run. One action can set off thousands."""
    if turn.reaction_bytes is None:
        free = limits.OPEN_BYTES - _total(turn.state)
        turn.reaction_bytes = min(max(free, _ALWAYS_FREE), limits.REACTIONS_BYTES)
    crowded = len(turn.state.open) >= limits.OPEN_ITEMS + 5 * limits.CHARACTERS
    if (
        crowded
        or len(turn.events) > limits.REACTIONS_CHANGES
        or (heavy := weight(steps)) > turn.reaction_bytes
    ):
        return False
    turn.reaction_bytes -= heavy
    return True
