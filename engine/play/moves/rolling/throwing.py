"""The throw itself, by the bot or at a player's own table, and the one-off bonuses that it uses up."""

from msgspec.structs import replace

from engine.model.changes import Edit, Slot
from engine.model.items import Move, Roll
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.moves.rolling.modifiers import Modifiers
from engine.refusals import Refused
from engine.sheet.kinds.edge import EDGE
from engine.typed.dice import notation, read_dice, throw


def real_faces(turn: Turn, typed: str) -> tuple[int, ...]:
    faces = read_dice(turn.game, typed, spare=True) if typed else ()
    if faces and not turn.action.house.own_dice:
        raise Refused(
            "Real dice are off here. Leave out “dice”, or ask a GM for “own_dice” in /campaign settings."
        )
    return faces


def thrown(turn: Turn, faces: tuple[int, ...], modifiers: Modifiers, advantage: int) -> Roll:
    """A real face beyond the game's dice is the one that advantage adds."""
    count = len(turn.game.dice)
    dice, spare = faces[:count], sum(faces[count:])
    if spare and not advantage:
        raise Refused(
            f"This rolls {notation(turn.game)}, no more without advantage, so it can't show "
            f"{len(faces)} dice. Give {count}."
        )
    return Roll(
        dice or throw(turn.game, turn.dice),
        tuple(modifiers),
        bool(dice),
        spare=spare,
        real_spare=bool(spare),
        within=turn.game.modifier_range,
    )


def use_edges(turn: Turn, move: Move) -> Move:
    """They count as paid, so they come back if the move is called off."""
    roller = turn.sheet(move.roller or "")
    with turn.tracing() as tracing:
        for name in roller.held(EDGE.name):
            alter(turn, Edit(Slot(roller.id, EDGE.name, name), to=0))
    return replace(move, paid=move.paid + tracing.trace) if tracing.deltas else move
