"""Which moves a character has, and which of them she can make now."""

from engine.grammar import a, plural
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.brinks import crises_of, crisis_roll
from engine.play.who.sides import is_out
from engine.rulebook.index import index_of
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.move import knows, replacement
from engine.sheet.kinds.track import level, track_of
from engine.sight import audience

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
    used = _used(game, character) if own else ()
    return [key for key in own if key in used or key in character.tracks]


def pools(game: Game, character: Character) -> list[str]:
    """The shared tracks that this character's moves use, or that any player may mark."""
    shared = {key: track for key, track in game.tracks.items() if track.shared and not character.bare}
    used = _used(game, character) if shared else ()
    return [key for key, track in shared.items() if key in used or track.player_marks]


def table_pools(game: Game, state: State) -> list[str]:
    """The shared tracks, less any that is untouched and only for moves that nobody in play has."""
    shared = [key for key, track in game.tracks.items() if track.shared]
    idle = {key for used in index_of(game).tracks_used.values() for key in used} if shared else set()
    idle -= {key for character in state.in_play for key in pools(game, character)}
    return [key for key in shared if key not in idle or level(game, state, "", key) != game.tracks[key].start]


def _used(game: Game, character: Character) -> set[str]:
    tracks = index_of(game).tracks_used
    moves = (key for key in within_reach(game, character) if tracks[key] and has_move(game, character, key))
    # Everyone has the move that a counter's Crisis is, and few can fill it.
    return {t for key in moves for t in tracks[key] if t in game.tracks and game.tracks[t].crisis != key}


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
