"""Which moves a character can make, and learning the table's own."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from engine.grammar import a, plural
from engine.model.actions import Forget, Learn
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.model.items import Roles
from engine.model.privacy import Privacy
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character, Known
from engine.model.state import State
from engine.play.core.brinks import crises_of, crisis_roll
from engine.play.core.changes import alter
from engine.play.core.lookups import acting, character_in, choose
from engine.play.core.sides import is_out
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.rulebook.index import index_of
from engine.rulebook.schema.rules import Game, MoveRule, name_of
from engine.rulebook.schema.steps import ChangeTrack
from engine.sheet.kinds.move import MOVE, capacity, is_open_to, known, knows, lacking, replacement
from engine.sheet.kinds.track import level, track_of
from engine.sight import audience
from engine.text import counted, listed

UNNAMED = "Private move"  # For one that works by itself, in front of people who weren't to know of it.
UNSAID = "…"  # In place of its circumstance.


def has_move(game: Game, character: Character, key: str) -> bool:
    rule = game.moves[key]
    whole = rule.part_of or key
    if whole not in game.moves or replacement(game, character, key) or replacement(game, character, whole):
        return False
    return character.villain == rule.villain and (not game.must_learn(whole) or knows(character, whole))


def within_reach(game: Game, *cast: Character) -> list[str]:
    """The moves that any of these could have. `has_move` says who does."""
    return index_of(game).within_reach(entry.move for character in cast for entry in character.moves)


def is_kept_from(game: Game, character: Character, key: str, privacy: Privacy | None) -> bool:
    """Whether a move was learned in private, away from those who read a card with this privacy."""
    learned = game.moves[key].part_of or key
    return any(
        e.privacy and e.move == learned and not audience(privacy).sees(e.privacy) for e in character.moves
    )


def counters(game: Game, character: Character, *, each: bool = False) -> list[str]:
    """The counters on this sheet: those that its moves use, and any other that has been marked."""
    own = [key for key, t in game.tracks.items() if not (t.on_every_sheet or t.shared) and t.each == each]
    if not own:
        return []
    used = {
        track
        for key in within_reach(game, character)
        if has_move(game, character, key)
        for track in _tracks_of(game.moves[key])
    }
    return [key for key in own if key in used or key in character.tracks]


def _tracks_of(rule: MoveRule) -> Iterator[str | None]:
    """Those that a move changes or reads on its owner's sheet."""
    yield from (reaction.track for reaction in rule.reacts)
    yield from (s.track for s in rule.every_step() if isinstance(s, ChangeTrack) and s.who == "roller")
    tests = [*rule.every_test(), *(test for reaction in rule.reacts for test in reaction.tests)]
    tests += [test for change in rule.changes for test in (*change.tests, change.per) if test]
    yield from (test.track for test in tests if test.who == "roller")


def obstacle(game: Game, state: State, character: Character, key: str) -> str | None:
    """Why this character can't make this move now, if anything stops them."""
    rule, name, villain = game.moves[key], character.name, game.words.villain
    if character.villain != rule.villain:
        if rule.villain:
            return (
                f"{rule.name} is for {plural(villain)} only, and {name} isn't one. "
                "/rules lists the other moves."
            )
        return (
            f"{name} is {a(villain)}, and makes only moves written for {plural(villain)}. /rules lists them."
        )
    if new := replacement(game, character, key) or replacement(game, character, rule.part_of or key):
        old = name_of(game.moves, game.moves[new].replaces or key)
        return f"{name} has {game.moves[new].name} in place of {old}."
    if not has_move(game, character, key):
        return f"{name} hasn't learned {name_of(game.moves, rule.part_of or key)}. See /homebrew learn."
    if rule.fight and not state.fights:
        return f"{rule.name} is made in a fight. A GM begins one with /fight start."
    if rule.fight and is_out(game, state, character.id):
        return f"{name} is out of the fight."
    if rule.standing_only:
        return f"{rule.name} works by itself, so it is never made. /rules says how."
    if key in character.used and rule.once:
        return f"{rule.name} is once {a(game.words.span(rule.once))}, and {name} has used it."
    if track := game.crisis_track(key):
        return _crisis_obstacle(game, state, character, track)
    return None


def _crisis_obstacle(game: Game, state: State, character: Character, track: str) -> str | None:
    crises, rule, name, word = (
        crises_of(state, character.id),
        track_of(game, state, character.id, track),
        character.name,
        game.words.crisis,
    )
    crisis = next((crisis for crisis in crises if crisis.track == track), None)
    if crisis is None:
        now = level(game, state, character.id, track)
        return f"That {word} comes at {rule.name} {rule.brink}, and {name} is at {now}."
    if not crisis.called:
        return f"{name}'s {word} gets its own scene. Play on until a GM uses /scene end."
    first = next(other for other in crises if other.called)
    if crisis != first:
        return f"They come in order, so {name} faces the {game.tracks[first.track].name} {word} first."
    if crisis_roll(state, crisis):
        return f"{name} has rolled that {word} already. /pending has its card."
    return None


def playable(game: Game, state: State, character: Character) -> dict[str, MoveRule]:
    return {
        key: game.moves[key]
        for key in within_reach(game, character)
        if not obstacle(game, state, character, key)
    }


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
    """A signature or a level isn't for a player to pick freely."""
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
