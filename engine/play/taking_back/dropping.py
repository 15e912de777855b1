"""Ending an open item early. Its effects haven't applied, so only what was paid for it goes back."""

from collections import Counter
from typing import assert_never

from msgspec.structs import replace

from engine import limits
from engine.grammar import a
from engine.model.actions import Cancel, WaveOff
from engine.model.events import Ending, Ruled
from engine.model.open_items import (
    Bribe,
    Call,
    Crisis,
    Debt,
    Fight,
    Move,
    OpenItem,
    Recovery,
    SessionZero,
    parties,
)
from engine.model.prompts import Completion, Needs
from engine.model.state import State
from engine.play.core.changes import revert, shift
from engine.play.core.turn import Turn
from engine.play.taking_back.recent import pressed_move, reopen
from engine.play.who.authority import authorise, authorise_gm
from engine.play.who.sides import fight_title
from engine.refusals import Refused, Stale
from engine.rulebook.schema.rules import Vocabulary
from engine.sheet.kinds.flags import RETIRED
from engine.sheet.kinds.hooks import HOOKS


def drop(turn: Turn, item: OpenItem, how: Ending, *, forfeit: str | None = None) -> None:
    """Close `item`, returning what was paid and spent on it to all but `forfeit`."""
    paid: Counter[tuple[str, str]] = Counter()
    if isinstance(item, Bribe):
        paid[item.briber, item.target] += 1
    elif isinstance(item, Move):
        paid.update(item.hooks_paid)
    turn.close(item, how)
    with turn.because(item), turn.tracing():
        if isinstance(item, Move):
            revert(turn, item, item.paid + item.charged, forfeit=forfeit)
        for (holder, subject), count in paid.items():
            if holder != forfeit:
                shift(turn, HOOKS, holder, subject, count)


def retire(turn: Turn, key: str) -> None:
    shift(turn, RETIRED, key, "", 1)
    drop_all_of(turn, key)


def drop_all_of(turn: Turn, key: str) -> None:
    """Drop every open item of a character who has left play."""
    for item in turn.state.open:
        if key in parties(item) and turn.state.item(item.id):
            drop(turn, item, "lapsed", forfeit=key)


def cancel(turn: Turn, deed: Cancel) -> None:
    items = [item for item in turn.state.open if not isinstance(item, Crisis | Fight)]
    if chosen := next((item for item in items if item.id == deed.item), None):
        turn.emit(Ruled())
        drop(turn, turn.join(chosen), "cancelled")
    elif deed.item:
        raise Stale(still_open=False)
    elif items:
        completions = [
            Completion(title(turn.state, item, turn.game.words), Cancel(item.id)) for item in items
        ]
        raise Needs("Which do you want to drop? What was paid and spent on it goes back.", completions)
    else:
        due = f" To call off {a(turn.game.words.crisis)}, change its track." if turn.state.open else ""
        due = " /fight end ends a fight." if turn.state.fights else due
        raise Refused(f"There is no open move or offer to cancel.{due}")


def wave_off(turn: Turn, deed: WaveOff) -> None:
    # Whatever is being asked: a spend a moment earlier must not get in the way of this.
    move = pressed_move(turn, deed)
    if move is None or not move.intimate or not move.roller:
        raise Refused("That can't be waved off. Use /x-card to pause, or ask a GM for /gm cancel.")
    if move.target:
        authorise(turn, turn.sheet(move.target), "decide")
    else:
        authorise_gm(turn)
    if turn.sheet(move.roller).player == turn.actor.person and not turn.actor.gm:
        raise Refused(
            "You play both sides of this move, so it would be a second throw. Ask a GM for /gm cancel."
        )
    drop(turn, reopen(turn, move), "waved-off")
    turn.state = replace(turn.state, waved_off=(*turn.state.waved_off, move.id)[-limits.UNDO_STEPS :])


def title(state: State, item: OpenItem, words: Vocabulary) -> str:
    """An open item in a few plain words."""
    names = state.names
    match item:
        case Move():
            target = names.get(item.target or "", item.stranger)
            return f"{names.get(item.roller or '')}: {item.name}" + (f" → {target}" if target else "")
        case Bribe():
            return f"{names[item.briber]}: {words.bribe} → {names[item.target]}"
        case Debt():
            return f"{names[item.character]}: a condition is due"
        case Recovery():
            return f"{names[item.character]}: clearing a condition"
        case Crisis():
            return f"{names[item.character]}: {words.crisis}"
        case Call():
            return f"{names[item.character]}: the call for {item.name}"
        case Fight():
            return fight_title(item)
        case SessionZero():
            return "Session zero"
        case _:
            assert_never(item)
