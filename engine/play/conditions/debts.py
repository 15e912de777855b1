"""Debts: conditions that have fallen due, and that their character has yet to pick."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.model.actions import Answer
from engine.model.events import Picked
from engine.model.open_items import Debt, Move, OpenItem
from engine.model.playing import Gathered, Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.changes import commit, shift
from engine.play.core.questions import Choice, Question, chosen, pick_of
from engine.play.core.turn import Turn
from engine.play.who.authority import authorise
from engine.play.who.lookups import choose
from engine.refusals import Refused
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, Ask, TakeCondition
from engine.sheet.kinds.condition import CONDITION, unmarked
from engine.sheet.resolving import resolve
from engine.text import counted, listed


def conditions_due_in(move: Move, key: str) -> int:
    """How many conditions this move has so far laid on a character."""
    role = "roller" if move.roller == key else "target" if move.target == key else None
    picked = sum(isinstance(g.effect, TakeCondition) and g.character == key for g in move.effects)
    return picked + sum(isinstance(s, Ask) and s.among == "conditions" and s.ask == role for s in move.steps)


def conditions_due(items: Iterable[OpenItem], key: str) -> int:
    """How many conditions these open items have laid on a character, and she has yet to mark."""
    return sum(
        conditions_due_in(item, key) if isinstance(item, Move) else item.count
        for item in items
        if isinstance(item, Move) or (isinstance(item, Debt) and item.character == key)
    )


def with_debts(items: Sequence[OpenItem], effects: Sequence[Gathered]) -> list[Gathered]:
    """`effects`, plus the conditions already due from each character who takes one in them."""
    takers = dict.fromkeys(g.character for g in effects if isinstance(g.effect, TakeCondition))
    return [*effects, *(due for key in takers for due in _falling_due(key, conditions_due(items, key)))]


def _falling_due(key: str, count: int) -> list[Gathered]:
    return [Gathered(TakeCondition(ANY), key)] * count


def check_owes_none(state: State, character: Character) -> None:
    for item in state.open:
        if isinstance(item, Move) and conditions_due_in(item, character.id):
            raise Refused(
                f"{character.name} owes a condition from {item.name}, which must be finished first. "
                "/pending has the card."
            )
    if conditions_due(state.open, character.id):
        raise Refused(f"{character.name} owes a condition, and must mark it first. /pending has the card.")


def owe(turn: Turn, key: str, count: int, cause: str = "", tolls: tuple[str, ...] = ()) -> None:
    """Conditions fall due. A card opens only if there is something to decide."""
    draft = resolve(turn.sheets, _falling_due(key, count), Roles(key))
    commit(turn, draft.deltas)
    if draft.undecided:
        turn.open(Debt(*turn.stamp(), key, count, cause, tolls=tolls))


def question(game: Game, state: State, debt: Debt) -> Question:
    free = unmarked(game, state.character(debt.character))
    choices = tuple(Choice(key, game.conditions[key].name) for key in free)
    return Question(
        (debt.character,), f"Mark {counted(debt.count, 'condition')}.", choices, among="conditions"
    )


def answer(turn: Turn, debt: Debt, deed: Answer) -> None:
    by_gm = authorise(turn, turn.sheet(debt.character))
    pick = pick_of(debt.character, chosen(question(turn.game, turn.state, debt), deed), by_gm=by_gm)
    turn.emit(Picked("", pick, "debt"))
    turn.ask_anew(replace(debt, count=debt.count - 1, picks=(*debt.picks, pick)))
    for move in turn.state.moves:
        if any(debt.id in trace.opened for trace in (move.paid, move.charged, *move.followed.values())):
            turn.follows = move.id, debt.id
    with turn.because(debt):
        shift(turn, CONDITION, debt.character, pick.keys[0], 1)


def carry_on(turn: Turn, debt: Debt) -> None:
    if not 0 < debt.count < len(unmarked(turn.game, turn.sheet(debt.character))):
        turn.close(debt)
        with turn.because(debt):
            owe(turn, debt.character, debt.count)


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
