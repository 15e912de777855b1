"""Taking a change back, by returning to the state before it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.model.actions import Action, Actor, Away, Deed, PlainRoll, WaveOff
from engine.model.changes import Delta, Slot
from engine.model.events import Claimed, Clocked, Event, InPrivate, Opened, Settled, Spent, Undone
from engine.model.open_items import Move
from engine.model.state import State
from engine.play import open_items
from engine.play.core.turn import Turn
from engine.play.taking_back.dropping import drop
from engine.play.taking_back.recent import reopen
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.track import TRACK
from engine.sight import discreet
from engine.typed.dice import Dice


def undoable(deed: Deed) -> bool:
    """Whether undo can take a deed back. Secret rolls, waving off and absences stand outside it."""
    return not isinstance(deed, WaveOff | Away) and not (isinstance(deed, PlainRoll) and deed.secret)


def check_may_undo(actor: Actor, author: Actor, events: Iterable[Event]) -> None:
    if actor.gm:
        return
    if author != actor:
        raise Refused("The latest change isn't yours to undo. Ask a GM.")
    for event in events:
        rolled = isinstance(event, Opened) and isinstance(event.item, Move) and event.item.roll
        thrown = isinstance(event, Delta) and any(each.faces for each in event.sums)
        if rolled or thrown or isinstance(event, Spent | Settled | Claimed):
            raise Refused("Only a GM can undo a roll, or a change to one: the dice have been seen.")


def undo(
    game: Game, now: State, before: State, undone: Sequence[Event], action: Action, dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """The state `before` the change that caused `undone`, and the events that trace the way back."""
    if not set(now.seals) <= set(before.seals):
        raise Refused("That was played at this campaign's private table. A GM can mend it with /gm.")
    unnarrated = tuple(move for move in before.unnarrated if move.id not in now.waved_off)
    turn = Turn(
        game,
        replace(before, drawn=now.drawn, waved_off=now.waved_off, away=now.away, unnarrated=unnarrated),
        action,
        dice,
    )
    for item in before.open:
        if item.id in now.waved_off:
            drop(turn, item, "waved-off")
    for finished in before.recent:
        if finished.move.id in now.waved_off:
            drop(turn, reopen(turn, finished.move), "waved-off")
    open_items.carry_on(turn)
    # The way back is as private as the way there.
    turn.events = [event for event in undone[:1] if isinstance(event, InPrivate)]
    turn.emit(Undone(tuple(event for event in undone if not isinstance(event, Undone))))
    after = turn.state
    for key, clock in after.clocks.items():
        if key in now.clocks and (ticks := now.shared.get(key, 0)) != after.shared.get(key, 0):
            turn.emit(Clocked(clock.name, clock.top, ticks, after.shared.get(key, 0)))
    return after, (*turn.events, *(discreet(after, each) for each in _numbers_put_back(game, now, after)))


def _numbers_put_back(game: Game, now: State, after: State) -> Iterator[Delta]:
    slots = [Slot("", TRACK.name, key) for key, track in game.tracks.items() if track.shared]
    for was in (sheet for sheet in now.characters if sheet.id in after.names):
        for kind in (kind for kind in KINDS.values() if kind.is_number):
            keys = dict.fromkeys((*kind.keys(game, was), *kind.keys(game, after.character(was.id))))
            slots += [Slot(was.id, kind.name, key) for key in keys]
    for slot in slots:
        delta = Delta(*slot, KINDS[slot.kind].read(game, now, slot), KINDS[slot.kind].read(game, after, slot))
        # How much an enemy gets back would tell how much it had left.
        if delta.by and not any(KINDS[slot.kind].is_veiled(state, slot) for state in (now, after)):
            yield delta
