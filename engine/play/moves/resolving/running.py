"""Runs a move's steps up to its next real question, gathering its effects."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Slot
from engine.model.open_items import Move
from engine.model.playing import Pick
from engine.play.core.changes import alter
from engine.play.core.questions import Choice, Question
from engine.play.core.turn import Turn
from engine.play.draws.in_moves import with_its_draw
from engine.play.moves.resolving import costs, sequels
from engine.play.moves.resolving.choices import asked, asking, offers_every_option
from engine.refusals import Refused
from engine.rulebook.schema.steps import Ask, If, Make, Say, Step, affected, as_effect, left_to_pick
from engine.sheet.kinds.used import using


def run(turn: Turn, move: Move) -> Move:
    """The move at its next question, or with no steps left."""
    while move.steps:
        start = len(turn.reads)
        if (stepped := _step(turn, move)) is None:
            # Nothing rests on a question until it is answered. But after a late cut-in, a reaction
            # might ask what it would not have asked at the time.
            if not (move.reaction and turn.crossing):
                del turn.reads[start:]
            break
        move = having_read(stepped, turn.reads[start:])
    return move


def having_read(move: Move, slots: Sequence[Slot]) -> Move:
    if move.read is None or not slots:
        return move
    return replace(move, read=tuple(dict.fromkeys((*move.read, *slots))))


def take(turn: Turn, move: Move, question: Question, choices: Sequence[Choice]) -> Move:
    """Replace the question at the head of the steps with what was chosen, and pay for it."""
    written = last.written if move.story and isinstance(last := move.story[-1], Pick) else None
    if question.among == "next":
        return sequels.answered(turn.sheets, move, next(iter(choices), None), written.text if written else "")
    ask, move = asking(move), replace(move, steps=move.steps[1:])
    if ask.typed:
        effects = turn.sheets.gather(ask.then if choices else (), move.roles)
        return replace(move, effects=(*move.effects, *(replace(each, written=written) for each in effects)))
    if question.among == "characters":
        for choice in choices:
            move = _gather(turn, move, choice.then, choice.key)
        return move
    cost = [effect for choice in choices for effect in choice.cost]
    if reason := costs.short_of(turn.sheets, move, cost, move.roles):
        raise Refused(f"Those can't all be paid for: {reason}. Pick again.")
    paid, later = costs.pay(turn, move, cost, move.roles)
    picked = {ask.options[int(choice.key)] for choice in choices} if ask.options else set()
    with turn.tracing() as once:
        for offer in move.offers:
            if offer.taken and offer.is_used_by_picking and picked.intersection(offer.change.options):
                alter(turn, using(offer.owner, offer.use, offer.change.once))
    steps = (*later, *(step for choice in choices for step in choice.then), *move.steps)
    return replace(move, steps=steps, charged=move.charged + paid + once.trace)


def _gather(turn: Turn, move: Move, steps: Sequence[Step], picked: str | None = None) -> Move:
    return replace(move, effects=(*move.effects, *turn.sheets.gather(steps, move.roles, picked)))


def _step(turn: Turn, move: Move) -> Move | None:
    """The move one step on, or None if that step is a real question."""
    step, rest = move.steps[0], replace(move, steps=move.steps[1:])
    if isinstance(step, Say):
        return replace(rest, story=(*move.story, with_its_draw(turn, move, step) if step.draw else step))
    if (branch := turn.sheets.branch(step, move.roles)) is not None or isinstance(step, If):
        return replace(rest, steps=(*(branch or ()), *rest.steps))
    if isinstance(step, Ask):
        return _counted(turn, step, rest) if step.per else _unasked(turn, move, step, rest)
    if isinstance(step, Make):
        return sequels.with_sequel(turn.sheets, rest, step)
    who = affected(step)
    if (among := left_to_pick(step)) and (who == "roller" or who == "target") and getattr(move, who):
        # Which one is a question of its own, after the move's other picks.
        return replace(rest, steps=(*rest.steps, Ask(who, among=among)))
    return _gather(turn, rest, [step])


def _counted(turn: Turn, ask: Ask, rest: Move) -> Move:
    """The move, with its question asking for the number of picks that its `per` comes to."""
    count = max(turn.sheets.times(ask.per, rest.roles), 0)
    least, most = (min(n * count, limits.CHARACTERS) for n in (ask.least, ask.most or ask.least or 1))
    return (
        replace(rest, steps=(replace(ask, least=least, most=most, per=None), *rest.steps)) if most else rest
    )


def _unasked(turn: Turn, move: Move, ask: Ask, rest: Move) -> Move | None:
    """The move past a question that has only one answer. None if someone must be asked."""
    if ask.typed or ask.among == "onward" or (ask.options and offers_every_option(move, ask)):
        return None
    question = asked(turn.sheets, move)
    if not question.choices and (effect := as_effect(ask)):
        return _gather(turn, rest, [effect])
    if ask.among == "next" and any(choice.key == "else" for choice in question.choices):
        return None
    if question.least < len(question.choices) or (ask.options and len(ask.options) == len(question.choices)):
        return None
    if ask.options:
        move = replace(move, story=(*move.story, *(Say(f"{choice.label}.") for choice in question.choices)))
    return take(turn, move, question, question.choices)
