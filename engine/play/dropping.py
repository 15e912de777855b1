"""Ending an open item early. No effect has applied yet, so only its Hooks go back."""

from collections import Counter

from msgspec.structs import replace

from engine import limits
from engine.actions import Cancel, WaveOff
from engine.events import Ending, Ruled
from engine.play.lookups import authorise, authorise_gm
from engine.play.sheets import add_hooks, mark
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused, Stale
from engine.state import Bribe, Crisis, Debt, Item, Move, Recovery, State, parties


def drop(turn: Turn, item: Item, how: Ending, *, forfeit: str | None = None) -> None:
    """Close `item`, returning the Hooks paid and spent on it to all but `forfeit`."""
    paid: Counter[tuple[str, str]] = Counter()
    if isinstance(item, Bribe):
        paid[item.briber, item.target] += 1
    elif isinstance(item, Move):
        paid.update((spend.holder, spend.subject) for spend in item.spends)
        if item.paid_from and item.roller and item.target:
            paid[item.roller, item.target] += 1
    turn.close(item, how)
    with turn.because(item):
        for (holder, subject), count in paid.items():
            if holder != forfeit:
                add_hooks(turn, holder, subject, count)


def retire(turn: Turn, key: str) -> None:
    if turn.sheet(key).retired:
        return
    turn.put(replace(turn.sheet(key), retired=True))
    mark(turn, key, "retired")
    for item in turn.state.open:
        if key in parties(item):
            drop(turn, item, "lapsed", forfeit=key)


def cancel(turn: Turn, deed: Cancel) -> None:
    items = [item for item in turn.state.open if not isinstance(item, Crisis)]
    if chosen := next((item for item in items if item.id == deed.item), None):
        turn.emit(Ruled())
        drop(turn, chosen, "cancelled")
    elif deed.item:
        raise Stale(still_open=False)
    elif items:
        completions = [Completion(title(turn.state, item), Cancel(item.id)) for item in items]
        raise Needs("Which do you want to drop? The Hooks paid and spent on it go back.", completions)
    else:
        due = " To call off a Crisis, lower its track." if turn.state.open else ""
        raise Refused(f"There is no open move or offer to cancel.{due}")


def wave_off(turn: Turn, deed: WaveOff) -> None:
    # Whatever is being asked: a spend a moment earlier must not get in the way of this.
    move = turn.pressed(deed, any_question=True)
    if not isinstance(move, Move) or not move.intimate or not move.roller:
        raise Refused("That can't be waved off. Use /x-card to pause, or ask a GM for /gm cancel.")
    if move.target:
        authorise(turn, turn.sheet(move.target), "decide")
    else:
        authorise_gm(turn)
    if turn.sheet(move.roller).player == turn.actor.person and not turn.actor.gm:
        raise Refused(
            "You play both sides of this move, so it would be a second throw. Ask a GM for /gm cancel."
        )
    drop(turn, move, "waved-off")
    turn.state = replace(turn.state, waved_off=(*turn.state.waved_off, move.id)[-limits.UNDO_STEPS :])


def title(state: State, item: Item) -> str:
    """An open item in a few plain words."""
    names = state.names
    match item:
        case Move():
            target = names.get(item.target or "", item.stranger)
            return f"{names.get(item.roller or '')}: {item.name}" + (f" → {target}" if target else "")
        case Bribe():
            return f"{names[item.briber]}: bribe → {names[item.target]}"
        case Debt():
            return f"{names[item.character]}: a condition is due"
        case Recovery():
            return f"{names[item.character]}: clearing a condition"
        case Crisis():
            return f"{names[item.character]}: Crisis"
