"""Taking a change back, by returning to the state before it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.model.actions import Action, Actor, Deed, PlainRoll, WaveOff
from engine.model.events import Claimed, Clocked, Event, InPrivate, Opened, Settled, Spent, Undone
from engine.model.items import Move
from engine.model.state import State
from engine.play import items
from engine.play.core.turn import Turn
from engine.play.dropping import drop
from engine.play.readings import level
from engine.play.recent import reopen
from engine.play.sheets import record
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.typed.dice import Dice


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
        if rolled or isinstance(event, Spent | Settled | Claimed):
            raise Refused("Only a GM can undo a roll, or a change to one: the dice have been seen.")


def undo(
    game: Game, now: State, before: State, undone: Sequence[Event], action: Action, dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """The state `before` the change that caused `undone`, and the events that trace the way back."""
    if not set(now.seals) <= set(before.seals):
        raise Refused("That was played at this campaign's private table. A GM can mend it with /gm.")
    unnarrated = tuple(move for move in before.unnarrated if move.id not in now.waved_off)
    turn = Turn(game, replace(before, waved_off=now.waved_off, unnarrated=unnarrated), action, dice)
    for item in before.open:
        if item.id in now.waved_off:
            drop(turn, item, "waved-off")
    for finished in before.recent:
        if finished.move.id in now.waved_off:
            drop(turn, reopen(turn, finished.move), "waved-off")
    items.carry_on(turn)
    # The way back is as private as the way there.
    turn.events = [event for event in undone[:1] if isinstance(event, InPrivate)]
    turn.emit(Undone(tuple(event for event in undone if not isinstance(event, Undone))))
    after = turn.state
    for key in [key for key, track in game.tracks.items() if track.shared]:
        record(turn, "", "track", key, level(game, now, "", key), level(game, after, "", key))
    for key, clock in after.clocks.items():
        if key in now.clocks and (ticks := now.shared.get(key, 0)) != after.shared.get(key, 0):
            turn.emit(Clocked(clock.name, clock.top, ticks, after.shared.get(key, 0)))
    for was in now.characters:
        if was.id in before.names:
            sheet = turn.sheet(was.id)
            for stat in sheet.stats:
                record(turn, was.id, "stat", stat, was.stats[stat], sheet.stats[stat])
            for key in [key for key, track in game.tracks.items() if not track.shared]:
                record(
                    turn, was.id, "track", key, level(game, now, was.id, key), level(game, after, was.id, key)
                )
            for key in was.hooks | sheet.hooks:
                record(turn, was.id, "hooks", key, was.hooks.get(key, 0), sheet.hooks.get(key, 0))
            record(turn, was.id, "experience", "", was.experience, sheet.experience)
    return after, tuple(turn.events)
