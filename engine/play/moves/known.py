"""Which moves a character can make, and learning the table's own."""

from typing import Literal

from msgspec.structs import replace

from engine import limits
from engine.actions import Forget, Learn
from engine.events import Ruled
from engine.play.lookups import acting, character_in, choose
from engine.play.sheets import mark
from engine.play.tracks import crises_of, crisis_roll
from engine.play.turn import Turn
from engine.refusals import Refused
from engine.rulebook.rules import Game, MoveRule, names
from engine.state import Character, Known, State
from engine.text import counted


def known(game: Game, character: Character) -> list[Known]:
    """A sheet may still name a move that the table has removed."""
    return [entry for entry in character.moves if entry.move in game.homebrew]


def knows(character: Character, move: str) -> bool:
    return any(entry.move == move for entry in character.moves)


def obstacle(game: Game, state: State, character: Character, key: str) -> str | None:
    """Why this character can't make this move now, if anything stops them."""
    rule, name = game.moves[key], character.name
    if character.villain != rule.villain:
        if rule.villain:
            return f"{rule.name} is for villains only, and {name} isn't one. /rules lists the other moves."
        return f"{name} is a villain, and makes only moves written for villains. A GM can /homebrew add one."
    if key in game.homebrew and needs_learning(rule) and not knows(character, key):
        return f"{name} hasn't learned {rule.name}. See /homebrew learn."
    if track := game.crisis_track(key):
        return _crisis_obstacle(game, state, character, track)
    return None


def _crisis_obstacle(game: Game, state: State, character: Character, track: str) -> str | None:
    crises, rule, name = crises_of(state, character.id), game.tracks[track], character.name
    crisis = next((crisis for crisis in crises if crisis.track == track), None)
    if crisis is None:
        return (
            f"That Crisis comes at {rule.name} {rule.top}, and {name} is at {character.tracks.get(track, 0)}."
        )
    if not crisis.called:
        return f"{name}'s Crisis gets its own scene. Play on until a GM uses /scene end."
    if crisis != crises[0]:
        return f"Crises come in order, so {name} faces the {game.tracks[crises[0].track].name} Crisis first."
    if crisis_roll(state, crisis):
        return f"{name} has rolled that Crisis already. /pending has its card."
    return None


def playable(game: Game, state: State, character: Character) -> dict[str, MoveRule]:
    return {key: rule for key, rule in game.moves.items() if not obstacle(game, state, character, key)}


def needs_learning(rule: MoveRule) -> bool:
    return not rule.villain and not rule.everyone


def learnable(game: Game, character: Character) -> dict[str, MoveRule]:
    return {k: rule for k, rule in game.homebrew.items() if needs_learning(rule) and not knows(character, k)}


def capacity(game: Game) -> int:
    return game.own_moves.most or limits.KNOWN_MOVES


def teach(turn: Turn, character: Character, key: str, source: Literal["start", "advance", "gm"]) -> None:
    game, rule = turn.game, turn.game.homebrew[key]
    if not needs_learning(rule):
        raise Refused(
            f"{rule.name} needs no learning: {'any villain' if rule.villain else 'anyone'} can /move it."
        )
    if knows(character, key):
        raise Refused(f"{character.name} knows {rule.name} already. Make it with /move.")
    if len(known(game, character)) >= capacity(game):
        most = counted(capacity(game), game.words.own_move)
        raise Refused(f"{character.name} holds {most}, which is the most. A GM can /homebrew forget one.")
    turn.put(replace(character, moves=(*known(game, character), Known(key, source))))
    mark(turn, character.id, "move", rule.name)


def _own_move(turn: Turn) -> str:
    if not turn.game.homebrew:
        raise Refused(
            f"This table has written no {turn.game.words.own_move} yet. A GM can, with /homebrew add."
        )
    return choose(turn, "move", names(turn.game.homebrew), turn.game.words.own_move)


def learn(turn: Turn, deed: Learn) -> None:
    game, key, character = turn.game, _own_move(turn), acting(turn)
    starting = sum(entry.source == "start" for entry in known(game, character)) < game.own_moves.free
    if turn.actor.gm and character.player != turn.actor.person:
        turn.emit(Ruled())
    teach(turn, character, key, "start" if starting else "gm")
    if not starting and not turn.actor.gm:
        more = "with /advance or from a GM" if game.advances else "from a GM"
        raise Refused(
            f"{character.name} has learned {counted(game.own_moves.free, 'starting move')}. More come {more}."
        )


def forget(turn: Turn, deed: Forget) -> None:
    key, character = _own_move(turn), character_in(turn, "character")
    name = turn.game.homebrew[key].name
    if not knows(character, key):
        raise Refused(f"{character.name} doesn't know {name}. /homebrew list shows who does.")
    turn.emit(Ruled())
    turn.put(replace(character, moves=tuple(entry for entry in character.moves if entry.move != key)))
    mark(turn, character.id, "move", name, on=False)
