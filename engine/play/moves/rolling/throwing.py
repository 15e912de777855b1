"""The throw itself, by the bot or at a player's own table, and the one-off bonuses that it uses up."""

from msgspec.structs import replace

from engine.model.changes import Edit, Slot
from engine.model.open_items import Move
from engine.model.rolls import Roll
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.moves.rolling.modifiers import Modifiers
from engine.refusals import Refused
from engine.sheet.kinds.one_off import ONE_OFF
from engine.typed.dice import notation, read_dice, throw


def real_faces(turn: Turn, typed: str) -> tuple[int, ...]:
    faces = read_dice(turn.game, typed, spare=True) if typed else ()
    if faces and not turn.action.house.own_dice:
        raise Refused(
            "Real dice are off here. Leave out “dice”, or ask a GM for “own_dice” in /campaign settings."
        )
    return faces


def thrown(turn: Turn, faces: tuple[int, ...], modifiers: Modifiers, advantage: int) -> Roll:
    """The roll, from real `faces` or else the bot's dice. One face too many is advantage's die."""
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


def use_one_offs(turn: Turn, move: Move) -> Move:
    """Use up the roller's one-off bonuses. They count as paid, so they return if the move is dropped."""
    roller = turn.sheet(move.roller or "")
    with turn.tracing() as tracing:
        for name in roller.held(ONE_OFF.name):
            alter(turn, Edit(Slot(roller.id, ONE_OFF.name, name), to=0))
    return replace(move, paid=move.paid + tracing.trace) if tracing.deltas else move
