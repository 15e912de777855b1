"""Runs a move's steps: says what happens, asks each question in turn, and gathers the effects."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.actions import Answer
from engine.events import Picked
from engine.play.conditions import owed
from engine.play.lookups import authorise, authorise_gm
from engine.play.moves import spends
from engine.play.moves.effects import finish
from engine.play.questions import Choice, Question, chosen
from engine.play.turn import Turn
from engine.refusals import Stale
from engine.rulebook.rules import Game
from engine.rulebook.steps import (
    ANY,
    CHOSEN,
    Ask,
    ChangeHooks,
    ChangeTrack,
    Effect,
    Say,
    Step,
    TakeCondition,
    affected,
)
from engine.state import Gathered, Move, Pick, State


def question(game: Game, state: State, move: Move) -> Question:
    if move.provisional:
        return spends.question(state, move)
    ask = move.steps[0]
    assert isinstance(ask, Ask)
    choices = tuple(_choices(game, state, move, ask))
    least, most = min(ask.least, len(choices)), min(ask.most_of(len(choices)), len(choices))
    return Question((_role(move, ask.ask),), ask.prompt, choices, least, most, ask.among, ask.bare)


def _role(move: Move, who: str, picked: str | None = None) -> str | None:
    """Which character `who` is. None for the GM, who also speaks for a target with no sheet."""
    return {"roller": move.roller, "target": move.target, CHOSEN: picked}.get(who)


def _choices(game: Game, state: State, move: Move, ask: Ask) -> Iterable[Choice]:
    def choice(key: str, label: str, then: tuple[Step, ...]) -> Choice:
        picked = key if ask.among == "characters" else None
        return Choice(key, label, then, _turns_villain(game, state, move, then, picked))

    if ask.among == "characters":
        return (choice(c.id, c.name, ask.then) for c in state.in_play if c.id != move.roller)
    if ask.among == "tracks":
        owners = [_role(move, s.who) for s in ask.then if isinstance(s, ChangeTrack) and s.track == CHOSEN]
        raising = any(isinstance(step, ChangeTrack) and step.by > 0 for step in ask.then)
        tracks = state.character(owners[0]).tracks if owners and owners[0] and raising else {}
        return (
            choice(key, track.name, tuple(_on_track(step, key) for step in ask.then))
            for key, track in game.tracks.items()
            if tracks.get(key, 0) < track.top
        )
    if ask.among == "conditions" and ask.ask != "gm" and (who := _role(move, ask.ask)):
        taken = [
            g.effect.condition
            for g in move.effects
            if isinstance(g.effect, TakeCondition) and g.character == who
        ]
        free = [key for key in owed.unmarked(game, state.character(who)) if key not in taken]
        return (Choice(key, game.conditions[key].name, (TakeCondition(key, ask.ask),)) for key in free)
    return (choice(str(n), option.label, option.then) for n, option in enumerate(ask.options))


def _on_track(step: Step, track: str) -> Step:
    return replace(step, track=track) if isinstance(step, ChangeTrack) and step.track == CHOSEN else step


def _turns_villain(game: Game, state: State, move: Move, steps: tuple[Step, ...], picked: str | None) -> bool:
    takers = [_role(move, step.who, picked) for step in steps if isinstance(step, TakeCondition)]
    return bool(game.villain) and any(
        takers.count(c.id) + owed.owed(state, c.id) > len(owed.unmarked(game, c))
        for c in state.in_play
        if c.id in takers and not c.villain
    )


def answer(turn: Turn, move: Move, deed: Answer) -> None:
    if move.provisional:
        raise Stale(still_open=True)
    asked = question(turn.game, turn.state, move)
    who = asked.who[0]
    if who is None:
        authorise_gm(turn)
    by_gm = authorise(turn, turn.sheet(who)) if who else False
    choices = chosen(asked, deed)
    pick = Pick(who, tuple(choice.label for choice in choices), by_gm)
    turn.emit(Picked(move.name, pick))
    turn.ask_anew(_take(replace(move, story=(*move.story, pick)), asked, choices))


def _take(move: Move, asked: Question, choices: Iterable[Choice]) -> Move:
    """Replace the question at the head of the steps with what was chosen."""
    move = replace(move, steps=move.steps[1:])
    if asked.among != "characters":
        return replace(move, steps=(*(step for choice in choices for step in choice.then), *move.steps))
    for choice in choices:
        for step in choice.then:
            assert not isinstance(step, Say | Ask)
            move = _gather(move, step, choice.key)
    return move


def _gather(move: Move, effect: Effect, picked: str | None = None) -> Move:
    character = _role(move, affected(effect), picked)
    subject = _role(move, effect.subject, picked) if isinstance(effect, ChangeHooks) else None
    if character is None or (isinstance(effect, ChangeHooks) and subject in (None, character)):
        return move  # Someone with no sheet gains and loses nothing.
    return replace(move, effects=(*move.effects, Gathered(effect, character, subject)))


def carry_on(turn: Turn, move: Move) -> None:
    """Take a move as far as it can go without anyone's word."""
    start = move
    if move.provisional:
        if spends.could_change(turn.game, turn.state, move):
            return
        move = spends.settled(turn, move)
    while move.steps:
        stepped = _step(turn, move)
        if stepped is None:
            if move is not start:
                turn.ask_anew(move)
            return
        move = stepped
    finish(turn, move)


def _step(turn: Turn, move: Move) -> Move | None:
    """The move one step on, or None if that step is a real question."""
    step, rest = move.steps[0], replace(move, steps=move.steps[1:])
    match step:
        case Say():
            return replace(rest, story=(*move.story, step))
        case TakeCondition(condition=condition, who="roller" | "target" as who) if condition == ANY:
            # Which condition is a question of its own, after the move's other picks.
            return replace(rest, steps=(*rest.steps, Ask(who, "Mark a condition.", among="conditions")))
        case Ask():
            asked = question(turn.game, turn.state, move)
            if step.among == "conditions" and not asked.choices and step.ask != "gm":
                return _gather(rest, TakeCondition(ANY, step.ask))
            if step.among and asked.least == len(asked.choices):
                return _take(move, asked, asked.choices)
            return None
        case _:
            return _gather(rest, step)
