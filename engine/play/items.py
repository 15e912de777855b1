"""What every kind of open item does: ask a question, take its answer, and move on when it can."""

from engine.actions import Answer
from engine.play import bribes, crises
from engine.play.conditions import owed, recovery
from engine.play.moves import outcomes
from engine.play.questions import Question
from engine.play.turn import Turn
from engine.rulebook.rules import Game
from engine.state import Bribe, Crisis, Debt, Item, Move, Recovery, State


def question(game: Game, state: State, item: Item) -> Question | None:
    """What `item` asks, and of whom. Only a Crisis can be waiting for nobody."""
    match item:
        case Move():
            return outcomes.question(game, state, item)
        case Bribe():
            return bribes.question(state, item)
        case Crisis():
            return crises.question(game, state, item)
        case Debt():
            return owed.question(game, state, item)
        case Recovery():
            return recovery.question(item)


def answer(turn: Turn, deed: Answer) -> None:
    match turn.pressed(deed):
        case Move() as move:
            outcomes.answer(turn, move, deed)
        case Bribe() as bribe:
            bribes.answer(turn, bribe, deed)
        case Crisis() as crisis:
            crises.answer(turn, crisis, deed)
        case Debt() as debt:
            owed.answer(turn, debt, deed)
        case Recovery() as scene:
            recovery.answer(turn, scene, deed)


def carry_on(turn: Turn) -> None:
    """Any change can free an item: a Hook lost elsewhere may be the last one that a roll waited for."""
    before = None
    while turn.state is not before:
        before = turn.state
        for key in [item.id for item in before.open]:
            match turn.state.item(key):
                case Move() as move:
                    outcomes.carry_on(turn, move)
                case Debt() as debt:
                    owed.carry_on(turn, debt)
                case Recovery() as scene:
                    recovery.carry_on(turn, scene)
