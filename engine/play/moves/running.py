"""Runs a move's steps up to its next real question, gathering its effects."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.items import Move
from engine.play.core.questions import Choice, Question
from engine.play.core.turn import Turn
from engine.play.moves import costs
from engine.play.moves.choices import asked, offers_every_option, roles_in
from engine.play.moves.gathering import gather
from engine.play.readings import hold, times
from engine.refusals import Refused
from engine.rulebook.schema.steps import ANY, Ask, ClearCondition, If, LearnMove, Say, Step, TakeCondition


def run(turn: Turn, move: Move) -> Move:
    """The move at its next question, or with no steps left."""
    while move.steps and (stepped := _step(turn, move)):
        move = stepped
    return move


def take(turn: Turn, move: Move, question: Question, choices: Sequence[Choice]) -> Move:
    """Replace the question at the head of the steps with what was chosen, and pay for it."""
    move, roles = replace(move, steps=move.steps[1:]), roles_in(move)
    if question.among == "characters":
        for choice in choices:
            move = _gather(turn, move, choice.then, choice.key)
        return move
    cost = [effect for choice in choices for effect in choice.cost]
    if reason := costs.short_of(turn.game, turn.state, move, cost, roles):
        raise Refused(f"Those can't all be paid for: {reason}. Pick again.")
    paid, later = costs.pay(turn, move, cost, roles)
    steps = (*later, *(step for choice in choices for step in choice.then), *move.steps)
    return replace(move, steps=steps, charged=move.charged + paid)


def _gather(turn: Turn, move: Move, steps: Sequence[Step], picked: str | None = None) -> Move:
    return replace(
        move, effects=(*move.effects, *gather(turn.game, turn.state, steps, roles_in(move), picked))
    )


def _step(turn: Turn, move: Move) -> Move | None:
    """The move one step on, or None if that step is a real question."""
    game, state = turn.game, turn.state
    step, rest = move.steps[0], replace(move, steps=move.steps[1:])
    match step:
        case Say():
            return replace(rest, story=(*move.story, step))
        case If():
            branch = step.then if hold(game, state, step.tests, roles_in(move)) else step.otherwise
            return replace(rest, steps=(*branch, *rest.steps))
        # Which one is a question of its own, after the move's other picks.
        case TakeCondition(condition=key, who="roller" | "target" as who) if key == ANY:
            return replace(rest, steps=(*rest.steps, Ask(who, "Mark a condition.", among="conditions")))
        case ClearCondition(clear=key, who="roller" | "target" as who) if key == ANY:
            return replace(rest, steps=(*rest.steps, Ask(who, "Clear a condition.", among="marked")))
        case LearnMove(learn=key, who="roller" | "target" as who) if key == ANY:
            return replace(rest, steps=(*rest.steps, Ask(who, "Learn a move.", among="moves")))
        case Ask(per=per) if per:
            count = max(times(game, state, per, roles_in(move)), 0)
            least, most = (
                min(n * count, limits.CHARACTERS) for n in (step.least, step.most or step.least or 1)
            )
            return (
                replace(rest, steps=(replace(step, least=least, most=most, per=None), *rest.steps))
                if most
                else rest
            )
        case Ask():
            return _unasked(turn, move, step, rest)
        case _:
            return _gather(turn, rest, [step])


def _unasked(turn: Turn, move: Move, ask: Ask, rest: Move) -> Move | None:
    """Nobody is asked a question that has only one answer."""
    if ask.options and offers_every_option(turn.game, move, ask):
        return None
    question = asked(turn.game, turn.state, move)
    if ask.among == "conditions" and not question.choices and ask.ask != "gm":
        return _gather(turn, rest, [TakeCondition(ANY, ask.ask)])
    if question.least < len(question.choices) or (ask.options and len(ask.options) == len(question.choices)):
        return None
    if ask.options:
        move = replace(move, story=(*move.story, *(Say(f"{choice.label}.") for choice in question.choices)))
    return take(turn, move, question, question.choices)
