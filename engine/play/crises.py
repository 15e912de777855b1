"""A Crisis whose scene has come: how it is met."""

from engine.model.actions import Answer, StartMove
from engine.model.open_items import Crisis
from engine.model.state import State
from engine.play.core.questions import Choice, Question, chosen
from engine.play.core.turn import Turn
from engine.play.moves.known import obstacle
from engine.play.moves.rolling.modifiers import helper_labels
from engine.play.moves.rolling.rolls import start_move
from engine.play.who.authority import authorise
from engine.refusals import Refused
from engine.rulebook.schema.moves import NO_ROLL
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY
from engine.sheet.kinds.condition import stat_label

PROMPT = "Play the scene up to its decisive moment, then {}."


def question(game: Game, state: State, crisis: Crisis, *, anyone: bool = False) -> Question | None:
    """The question of how the Crisis is met. None until its turn comes, and while it is being rolled."""
    character, move = state.character(crisis.character), game.tracks[crisis.track].crisis
    if move is None or obstacle(game, state, character, move):
        return None
    if (roll := game.moves[move].roll) != ANY:
        label = "Face it" if roll == NO_ROLL else "Roll it"
        return Question((character.id,), PROMPT.format(label.lower()), (Choice("roll", label),))
    choices = [Choice(f"with-{stat}", stat_label(game, character, stat)) for stat in game.stats]
    if game.has("helpers"):
        helpers = helper_labels(state, character, anyone=anyone)
        choices += [Choice(f"help-{key}", label) for key, label in helpers.items()]
    return Question((character.id,), PROMPT.format("roll whichever fits how it is met"), tuple(choices))


def answer(turn: Turn, crisis: Crisis, deed: Answer) -> None:
    character, move = turn.sheet(crisis.character), turn.game.tracks[crisis.track].crisis or ""
    authorise(turn, character, "roll")
    # A card may still offer a helper in whom the last Hook has gone.
    asked = question(turn.game, turn.state, crisis, anyone=bool(deed.picks))
    if asked is None:
        raise Refused(obstacle(turn.game, turn.state, character, move))
    how, _, key = chosen(asked, deed)[0].key.partition("-")
    turn.deed = start = StartMove(
        move,
        target=key if how == "help" else "",
        stat=key if how == "with" else "",
        character=character.id,
        confirmed=deed.confirmed,
    )
    start_move(turn, start)
