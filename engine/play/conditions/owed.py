"""Conditions falling due, and the villain phase of one who has none left to mark."""

from msgspec.structs import replace

from engine.model.actions import Answer
from engine.model.events import Picked
from engine.model.items import Debt, Move, Pick
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.lookups import authorise, choose
from engine.play.core.questions import Choice, Question, chosen
from engine.play.core.turn import Turn
from engine.play.sheets import mark, set_condition
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game, names
from engine.rulebook.schema.steps import Ask, TakeCondition
from engine.text import counted, listed


def unmarked(game: Game, character: Character) -> list[str]:
    return [key for key in game.conditions if key not in character.conditions]


def penalties(game: Game, character: Character, stat: str, move: str = "") -> list[tuple[str, int]]:
    marked = (game.conditions[key] for key in character.conditions)
    return [(c.name, -c.penalty) for c in marked if c.penalty and (c.stat == stat or move in c.move)]


def _owed_in(move: Move, key: str) -> int:
    """How many conditions this move has so far laid on a character."""
    role = "roller" if move.roller == key else "target" if move.target == key else None
    picked = sum(isinstance(g.effect, TakeCondition) and g.character == key for g in move.effects)
    return picked + sum(isinstance(s, Ask) and s.among == "conditions" and s.ask == role for s in move.steps)


def owed(state: State, key: str) -> int:
    debts = sum(item.count for item in state.open if isinstance(item, Debt) and item.character == key)
    return debts + sum(_owed_in(item, key) for item in state.open if isinstance(item, Move))


def check_owes_none(state: State, character: Character) -> None:
    for item in state.open:
        if isinstance(item, Move) and _owed_in(item, character.id):
            raise Refused(
                f"{character.name} owes a condition from {item.name}, which must be finished first. "
                "/pending has the card."
            )
    if owed(state, character.id):
        raise Refused(f"{character.name} owes a condition, and must mark it first. /pending has the card.")


def owe(turn: Turn, key: str, count: int, cause: str) -> None:
    """Conditions fall due. A card opens only if there is something to decide."""
    if 0 < count < len(unmarked(turn.game, turn.sheet(key))):
        turn.open(Debt(*turn.heading(), key, count, cause))
    else:
        _mark_unasked(turn, key, count)


def _mark_unasked(turn: Turn, key: str, count: int) -> None:
    free = unmarked(turn.game, turn.sheet(key))
    for condition in free[:count]:
        set_condition(turn, key, condition, on=True)
    if count > len(free) and turn.game.villain and not turn.sheet(key).villain:
        turn.put(replace(turn.sheet(key), villain=True))
        mark(turn, key, "villain")


def question(game: Game, state: State, debt: Debt) -> Question:
    free = unmarked(game, state.character(debt.character))
    choices = tuple(Choice(key, game.conditions[key].name) for key in free)
    return Question(
        (debt.character,), f"Mark {counted(debt.count, 'condition')}.", choices, among="conditions"
    )


def answer(turn: Turn, debt: Debt, deed: Answer) -> None:
    by_gm = authorise(turn, turn.sheet(debt.character))
    (choice,) = chosen(question(turn.game, turn.state, debt), deed)
    pick = Pick(debt.character, (choice.label,), by_gm)
    turn.emit(Picked("a condition", pick))
    turn.ask_anew(replace(debt, count=debt.count - 1, picks=(*debt.picks, pick)))
    with turn.because(debt):
        set_condition(turn, debt.character, choice.key, on=True)


def carry_on(turn: Turn, debt: Debt) -> None:
    if not 0 < debt.count < len(unmarked(turn.game, turn.sheet(debt.character))):
        turn.close(debt)
        with turn.because(debt):
            _mark_unasked(turn, debt.character, debt.count)


def marked_condition(turn: Turn, character: Character, typed: str) -> str:
    """The one of a character's conditions that the deed means."""
    every = names(turn.game.conditions)
    if not character.conditions:
        raise Refused(f"{character.name} has no condition to clear.")
    if not typed and len(character.conditions) == 1:
        return character.conditions[0]
    key = choose(
        turn, "condition", every if typed else {k: every[k] for k in character.conditions}, "condition"
    )
    if key not in character.conditions:
        marked = listed((every[k] for k in character.conditions), "or")
        raise Refused(f"{character.name} isn't {every[key]}. Choose {marked}.")
    return key
