"""What every kind of open item does: ask a question, take its answer, and move on when it can."""

from typing import assert_never

from engine.model.actions import Answer
from engine.model.events import InPrivate
from engine.model.open_items import Bribe, Call, Crisis, Debt, Fight, Move, OpenItem, Recovery, SessionZero
from engine.model.state import State
from engine.play import bribes, crises
from engine.play.conditions import debts, recovery
from engine.play.core.questions import Question
from engine.play.core.turn import Turn
from engine.play.moves import calls, outcomes
from engine.play.story import session_zero
from engine.play.taking_back.recent import check_untouched
from engine.refusals import Stale
from engine.rulebook.schema.rules import Game
from engine.sight import audience


def question(game: Game, state: State, item: OpenItem) -> Question | None:
    """What `item` asks, and of whom. A fight waits for nobody, and a Crisis may."""
    match item:
        case Move():
            return outcomes.question(game, state, item)
        case Bribe():
            return bribes.question(state, item)
        case Crisis():
            return crises.question(game, state, item)
        case Debt():
            return debts.question(game, state, item)
        case Recovery():
            return recovery.question(item)
        case Call():
            return calls.question(item)
        case Fight():
            return None
        case SessionZero():
            return session_zero.QUESTION
        case _:
            assert_never(item)


def answer(turn: Turn, deed: Answer) -> None:
    match item := turn.pressed(deed):
        case Move() as move:
            outcomes.answer(turn, move, deed)
        case Bribe() as bribe:
            bribes.answer(turn, bribe, deed)
        case Crisis() as crisis:
            crises.answer(turn, crisis, deed)
        case Debt() as debt:
            debts.answer(turn, debt, deed)
        case Recovery() as scene:
            recovery.answer(turn, scene, deed)
        case Call() as call:
            calls.answer(turn, call, deed)
        case Fight():
            raise Stale(still_open=True)
        case SessionZero() as session:
            session_zero.confirm(turn, session, deed)
        case _:
            assert_never(item)


def carry_on(turn: Turn) -> None:
    """Take each open item as far as it can go unanswered. Any change may have freed one."""
    before, here = None, (turn.place, turn.privacy)
    while turn.state is not before:
        before = turn.state
        for key in [item.id for item in before.open]:
            if (item := turn.state.item(key)) is None:
                continue
            turn.place, turn.privacy, start = item.place, item.privacy, len(turn.events)
            match item:
                case Move():
                    outcomes.carry_on(turn, item)
                case Debt():
                    debts.carry_on(turn, item)
                case Recovery():
                    recovery.carry_on(turn, item)
                case Call():
                    calls.carry_on(turn, item)
                case Bribe() | Crisis() | Fight() | SessionZero():
                    pass
                case _:
                    assert_never(item)
            if len(turn.events) > start and audience(item.privacy) != audience(here[1]):
                turn.events.insert(start, InPrivate(item.privacy))
                turn.emit(InPrivate(here[1]))
    turn.place, turn.privacy = here
    check_untouched(turn)
