"""What every kind of open item does: ask a question, take its answer, and move on when it can."""

from engine.actions import Answer
from engine.play import bribes, conditions, crises, outcomes, recoveries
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
            return conditions.question(game, state, item)
        case Recovery():
            return recoveries.question(item)


def answer(turn: Turn, deed: Answer) -> None:
    match turn.pressed(deed):
        case Move() as move:
            outcomes.answer(turn, move, deed)
        case Bribe() as bribe:
            bribes.answer(turn, bribe, deed)
        case Crisis() as crisis:
            crises.answer(turn, crisis, deed)
        case Debt() as debt:
            conditions.answer(turn, debt, deed)
        case Recovery() as recovery:
            recoveries.answer(turn, recovery, deed)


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
                    conditions.carry_on(turn, debt)
                case Recovery() as recovery:
                    recoveries.carry_on(turn, recovery)
