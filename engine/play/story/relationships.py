"""A playbook's leading questions, each answered by picking another player's character."""

from engine.model.actions import AnswerQuestion
from engine.model.open_items import Move, SessionZero
from engine.model.playing import Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.capacity import check_capacity
from engine.play.core.questions import ANSWERS
from engine.play.core.turn import Turn
from engine.play.moves.resolving.reactions import play_steps
from engine.play.who.authority import acting, authorise_change
from engine.refusals import Refused
from engine.rulebook.schema.parts import LeadingQuestion
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask, Option, Relate, Say, Step, walk
from engine.sheet.kinds.relationship import relationships_of


def open_questions(game: Game, state: State, character: Character) -> dict[str, LeadingQuestion]:
    """A character's playbook questions that have no answer in play, and aren't being asked now."""
    book, cast = game.playbook(character.playbook), {each.id for each in state.player_characters}
    if book is None or character.id not in cast:
        return {}
    taken = {key for key, other in relationships_of(character).items() if other in cast}
    for move in state.open:
        if isinstance(move, Move) and move.roller == character.id:
            taken |= {step.relate for step in walk(move.steps) if isinstance(step, Relate)}
    left = [(key, question) for key, question in book.questions.items() if key not in taken]
    # Answers to another playbook's questions count, so that changing one's playbook earns nothing.
    return dict(left[: max(len(book.questions) - len(taken), 0)])


def may_decline(state: State) -> bool:
    """Whether a new relationship may be declined: once play has begun, as it rewrites someone's past."""
    begun = state.missions or state.scene > 1
    return bool(begun) and not any(isinstance(item, SessionZero) for item in state.open)


def answer(turn: Turn, deed: AnswerQuestion) -> None:
    character = acting(turn)
    book = turn.game.playbook(character.playbook)
    question = open_questions(turn.game, turn.state, character).get(deed.question)
    if book is None or question is None:
        raise Refused(f"{character.name} has no such question to answer now. /sheet shows what is left.")
    other = next((c for c in turn.state.player_characters if c.id == deed.target != character.id), None)
    if other is None:
        raise Refused(f"The answer is another player's {turn.game.words.character}, in play. Pick again.")
    authorise_change(turn, character)
    turn.privacy = None  # The whole table reads a sheet.
    steps: tuple[Step, ...] = (Relate(deed.question), *question.then)
    if may_decline(turn.state) and other.player != turn.actor.person:
        check_capacity(turn)
        options = Option(ANSWERS["accept"], steps), Option(ANSWERS["decline"])
        steps = (Ask("target", options=options, bare=True),)
    with turn.tracing():  # Nothing reacts to how a character starts.
        play_steps(
            turn, book.label, Roles(character.id, other.id), (Say(question.ask), *steps), reaction=True
        )
