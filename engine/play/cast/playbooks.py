"""What a playbook gives a new character."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.actions import CreateCharacter
from engine.model.prompts import Completion, Needs, NeedsPicks
from engine.play.core.turn import Turn
from engine.play.moves import known
from engine.play.moves.reactions import play_steps
from engine.play.readings import Roles
from engine.rulebook.schema.rules import Game, Playbook
from engine.text import counted


def playbook_called(game: Game, name: str) -> Playbook | None:
    return next((book for book in game.playbooks if book.name == name), None)


def starting_moves(turn: Turn, deed: CreateCharacter, book: Playbook) -> list[str]:
    """Those that come with it, and those picked. It asks until the right number are."""
    moves = turn.game.moves
    choices = {key: moves[key].name for key in book.choose if key in moves and key not in book.moves}
    count = min(book.picks, len(choices))
    picks = list(choices) if count == len(choices) else [key for key in choices if key in (deed.picks or ())]
    if len(picks) != count:
        prompt = f"{book.name}: pick {counted(count, turn.game.words.own_move)} to start with."
        if count == 1:
            raise Needs(
                prompt,
                [
                    Completion(name, replace(deed, picks=(key,)), moves[key].about)
                    for key, name in choices.items()
                ],
            )
        raise NeedsPicks(prompt, deed, choices, confirm="Done", ticked=tuple(picks))
    return [*book.moves, *picks]


def apply_playbook(turn: Turn, character: str, book: Playbook, moves: Sequence[str]) -> None:
    for key in moves[: known.capacity(turn.game)]:
        if key in known.learnable(turn.game, turn.sheet(character)):
            known.teach(turn, turn.sheet(character), key, "start")
    with turn.tracing():  # Nothing reacts to how a character starts.
        play_steps(turn, book.name, Roles(character), book.then, reaction=True)
