"""Taking a change back, by returning to the state before it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.actions import Action, Actor, Deed, PlainRoll, WaveOff
from engine.dice import Dice
from engine.events import Event, Opened, Settled, Spent, Undone
from engine.play import items
from engine.play.dropping import drop
from engine.play.sheets import record
from engine.play.turn import Turn
from engine.refusals import Refused
from engine.rulebook.rules import Game
from engine.state import Move, State


def undoable(deed: Deed) -> bool:
    """Secrets and safety tools are outside undo."""
    return not isinstance(deed, WaveOff) and not (isinstance(deed, PlainRoll) and deed.secret)


def check_may_undo(actor: Actor, author: Actor, events: Iterable[Event]) -> None:
    if actor.gm:
        return
    if author != actor:
        raise Refused("The latest change isn't yours to undo. Ask a GM.")
    for event in events:
        rolled = isinstance(event, Opened) and isinstance(event.item, Move) and event.item.roll
        if rolled or isinstance(event, Spent | Settled):
            raise Refused("Only a GM can undo a roll, a Hook spend or a settlement: the dice have been seen.")


def undo(
    game: Game, now: State, before: State, undone: Sequence[Event], action: Action, dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """The state `before` the change that caused `undone`, and the events that trace the way back."""
    turn = Turn(game, replace(before, waved_off=now.waved_off), action, dice)
    for item in before.open:
        if item.id in now.waved_off:
            drop(turn, item, "waved-off")
    items.carry_on(turn)
    turn.events = [Undone(tuple(event for event in undone if not isinstance(event, Undone)))]
    for was in now.characters:
        if was.id in before.names:
            sheet = turn.sheet(was.id)
            for stat in sheet.stats:
                record(turn, was.id, "stat", stat, was.stats[stat], sheet.stats[stat])
            for key in was.tracks | sheet.tracks:
                record(turn, was.id, "track", key, was.tracks.get(key, 0), sheet.tracks.get(key, 0))
            for key in was.hooks | sheet.hooks:
                record(turn, was.id, "hooks", key, was.hooks.get(key, 0), sheet.hooks.get(key, 0))
            record(turn, was.id, "experience", "", was.experience, sheet.experience)
    return turn.state, tuple(turn.events)
