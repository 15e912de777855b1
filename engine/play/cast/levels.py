"""Levels: a GM grants one, and its player spends it on the next move of any playbook that has levels."""

from msgspec.structs import replace

from engine.model.actions import GrantLevel, TakeAdvance
from engine.model.events import Ruled
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.core.changes import shift
from engine.play.core.turn import Turn
from engine.play.moves.learning import teach
from engine.play.who.authority import authorise_change
from engine.play.who.lookups import character_in
from engine.refusals import Refused
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.level import LEVEL, levels_to_spend
from engine.sheet.kinds.move import is_open_to, knows


def grant(turn: Turn, deed: GrantLevel) -> None:
    turn.require("levels")
    cast = [character_in(turn, "character")] if deed.character else turn.state.player_characters
    if not cast:
        raise Refused(
            f"No player has a {turn.game.words.character} in play yet. /character create makes one."
        )
    turn.emit(Ruled())
    for character in cast:
        shift(turn, LEVEL, character.id, "", 1)


def next_levels(game: Game, character: Character) -> dict[str, tuple[Playbook, int]]:
    """The first move that they lack of each playbook, with its level. Those begun come first."""
    found = {}
    for book in sorted(game.playbooks, key=lambda book: not any(knows(character, k) for k in book.levels)):
        lacked = [key for key in book.levels if key in game.moves and not knows(character, key)]
        if lacked and is_open_to(game, character, lacked[0]):
            found[lacked[0]] = book, book.levels.index(lacked[0]) + 1
    return found


def spend(turn: Turn, character: Character, deed: TakeAdvance) -> None:
    game, ways = turn.game, next_levels(turn.game, character)
    if not levels_to_spend(character):
        raise Refused(f"{character.name} has no level to spend. A GM grants one with /gm level.")
    if not ways:
        raise Refused(f"{character.name} has no room for a level, or has them all. This one will keep.")
    authorise_change(turn, character, "advance")
    if deed.choice not in ways:
        completions = [
            Completion(
                game.moves[key].name,
                replace(turn.deed, choice=key),
                f"{book.label}, level {level}. {game.moves[key].about}",
            )
            for key, (book, level) in ways.items()
        ]
        raise Needs(f"Which level does {character.name} take?", completions, compared=True)
    shift(turn, LEVEL, character.id, "", -1)
    teach(turn, turn.sheet(character.id), deed.choice, "gm")
