"""Learning a move, and forgetting one."""

from typing import Literal

from msgspec.structs import replace

from engine.model.actions import Forget, Learn
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.model.playing import Roles
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character, Known
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.who.authority import acting
from engine.play.who.lookups import character_in, choose
from engine.refusals import Refused
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.move import MOVE, capacity, is_open_to, known, knows, lacking, replacement
from engine.text import counted, listed


def teach(turn: Turn, character: Character, key: str, source: Literal["start", "advance", "gm"]) -> None:
    game, rule = turn.game, turn.game.moves[key]
    if rule.part_of:
        raise Refused(f"{rule.name} comes with {name_of(game.moves, rule.part_of)}. Learn that instead.")
    if not game.must_learn(key):
        raise Refused(
            f"{rule.name} needs no learning: "
            f"{f'any {game.words.villain}' if rule.villain else 'anyone'} can /move it."
        )
    for old in filter(None, (key, rule.replaces)):
        if new := replacement(game, character, old):
            raise Refused(
                f"{character.name} has {game.moves[new].name} in place of {game.moves[old].name} already."
            )
    if knows(character, key):
        raise Refused(f"{character.name} knows {rule.name} already. /sheet lists it.")
    if first := lacking(game, character, key):
        raise Refused(
            f"{character.name} must learn {listed(game.moves[k].name for k in first)} before {rule.name}."
        )
    if reason := turn.sheets.unmet(rule.learn_needs, Roles(character.id)):
        raise Refused(f"Learning {rule.name} needs {reason}.")
    if not is_open_to(game, character, key):
        most = counted(capacity(game), game.words.own_move)
        raise Refused(f"{character.name} holds {most}, which is the most. A GM can /homebrew forget one.")
    alter(turn, Edit(Slot(character.id, MOVE.name, key), 1, known=Known(key, source, turn.privacy)))


def check_unreserved(game: Game, key: str) -> None:
    """Refuse a move that is a playbook's signature or level, which no player picks freely."""
    if book := index_of(game).reserved.get(key):
        name = game.moves[key].name
        if key == book.signature:
            raise Refused(
                f"{name} is the signature of the {book.name}, and comes in no other way. Pick another."
            )
        raise Refused(
            f"{name} is level {book.levels.index(key) + 1} of {book.name}. A GM grants levels with /gm level."
        )


def _own_move(turn: Turn) -> str:
    game = turn.game
    own = {key: rule.name for key, rule in game.moves.items() if key in game.homebrew or game.must_learn(key)}
    if not own:
        raise Refused(f"This table has written no {game.words.own_move} yet. /homebrew add writes one.")
    return choose(turn, "move", own, game.words.own_move)


def learn(turn: Turn, deed: Learn) -> None:
    game, key, character = turn.game, deed.move and _own_move(turn), acting(turn)
    left = game.own_moves.free - sum(entry.source == "start" for entry in known(game, character))
    starting = left > 0
    if turn.actor.gm and character.player != turn.actor.person:
        turn.emit(Ruled())
    if key and not turn.actor.gm:
        check_unreserved(game, key)
    if key:
        teach(turn, character, key, "start" if starting else "gm")
    if not starting and not turn.actor.gm:
        more = "with /advance or from a GM" if game.advances else "from a GM"
        raise Refused(
            f"{character.name} has learned {counted(game.own_moves.free, 'starting move')}. More come {more}."
        )
    if not key:
        raise _which_move(turn, character, left)


def _which_move(turn: Turn, character: Character, left: int) -> Refused:
    completions = [
        Completion(
            rule.name + (" (unofficial)" if rule.unofficial else ""),
            replace(turn.deed, move=key),
            rule.about,
            group=index_of(turn.game).headings[key],
        )
        for key, rule in turn.sheets.learnable(character.id).items()
    ]
    if not completions:
        return Refused(f"There is nothing left for {character.name} to learn. /homebrew add writes a move.")
    free = f" {counted(left, 'starting move')} left." if left > 0 else ""
    return Needs(f"Which does {character.name} learn?{free} /rules shows any of them in full.", completions)


def forget(turn: Turn, deed: Forget) -> None:
    key, character = _own_move(turn), character_in(turn, "character")
    name = turn.game.moves[key].name
    if not knows(character, key):
        raise Refused(f"{character.name} doesn't know {name}. /homebrew list shows who does.")
    if later := [e.move for e in character.moves if key in _prerequisites(turn.game, e.move)]:
        raise Refused(
            f"{turn.game.moves[later[-1]].name} builds on {name}, so {character.name} must forget that first."
        )
    turn.emit(Ruled())
    entry = next(entry for entry in character.moves if entry.move == key)
    alter(turn, Edit(Slot(character.id, MOVE.name, key), -1, known=entry))


def _prerequisites(game: Game, key: str) -> tuple[str, ...]:
    return game.moves[key].prerequisites if key in game.moves else ()
