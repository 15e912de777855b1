"""Finds who and what a deed means, asks when that is unclear, and decides who may act for whom."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine import limits
from engine.actions import Actor, CharacterDeed
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused
from engine.state import Character
from engine.text import find, fold, nearest, tidy

SOMEONE_ELSE = "Someone else"
_ASKING_FOR = {"character": "Who acts?", "target": "Who is it aimed at?"}


def choose(
    turn: Turn, field: str, names: Mapping[str, str], what: str, extra: Sequence[Completion] = ()
) -> str:
    """The id in `{id: name}` that the deed's `field` means."""
    typed: str = getattr(turn.deed, field)
    if found := find(typed, names):
        return found
    near = nearest(typed, names) if fold(typed) else []
    if not fold(typed):
        prompt = _ASKING_FOR.get(field, f"Which {what}?")
    elif len(near) > 1 and fold(names[near[1]]).startswith(fold(typed)):
        prompt = f"“{typed[:60]}” could be more than one {what}. Which did you mean?"
    else:
        prompt = f"There is no {what} called “{typed[:60]}” here. Did you mean one of these?"
    completions = [Completion(names[key], replace(turn.deed, **{field: key})) for key in near or names]
    if not completions and not extra:
        raise Refused(f"There is no {what} to choose here yet. /help says how to begin.")
    raise Needs(prompt, [*completions, *extra])


def character_in(
    turn: Turn, field: str, among: Sequence[Character] | None = None, extra: Sequence[Completion] = ()
) -> Character:
    """The character in play that the deed's `field` names. `among` are the ones to suggest."""
    typed: str = getattr(turn.deed, field)
    pool = turn.state.in_play if among is None else among
    cast = turn.state.characters
    # Ids first, so that nobody can take another's place by being named after their id.
    exact = [c for c in cast if typed == c.id] or [c for c in cast if fold(typed) == fold(c.name)]
    whole = exact[0] if exact else None
    if whole and whole.retired and whole not in pool:
        raise Refused(f"{whole.name} is retired. A GM can bring a character back with /gm restore.")
    return whole or turn.sheet(
        choose(turn, field, {c.id: c.name for c in pool}, turn.game.words.character, extra)
    )


def other_party(turn: Turn, field: str, me: Character, *, free_text: bool = False) -> tuple[str | None, str]:
    """Another character's id, or else the name of someone with no sheet."""
    typed: str = getattr(turn.deed, field).strip()
    others = [c for c in turn.state.in_play if c.id != me.id]
    quoted = len(typed) > 2 and typed[0] in '"“' and typed[-1] in '"”' and not find(typed, turn.state.names)
    if quoted or (
        free_text and fold(typed) and typed not in turn.state.names and not nearest(typed, turn.state.names)
    ):
        return None, tidy(typed[1:-1] if quoted else typed, limits.TITLE, "name", required=True)
    stranger = Completion(
        SOMEONE_ELSE,
        replace(turn.deed, **{field: f'"{typed if fold(typed) else SOMEONE_ELSE.lower()}"'}),
        write="target" if free_text and not typed else None,
    )
    return not_oneself(character_in(turn, field, others, [stranger]), me).id, ""


def not_oneself(other: Character, me: Character) -> Character:
    if other.id == me.id:
        raise Refused(f"That takes two, and {me.name} can't be both. Name someone else.")
    return other


def speaks_for(actor: Actor, character: Character) -> bool:
    """Whether this is the person's own character. Those with no player are every GM's."""
    return character.player == actor.person or (actor.gm and character.player is None)


def acting(turn: Turn) -> Character:
    """The character that a command acts as. Follow with `authorise` once nothing else is missing."""
    assert isinstance(turn.deed, CharacterDeed)
    actor, words = turn.actor, turn.game.words
    active = None if turn.deed.character else turn.state.played_by(actor.person, gm=actor.gm)
    if active:
        character = active
    else:
        playable = [c for c in turn.state.in_play if actor.gm or speaks_for(actor, c)]
        if not playable and not find(turn.deed.character, turn.state.names):
            raise Refused(f"You have no {words.character} in play here. Make one with /character create.")
        character = character_in(turn, "character", sorted(playable, key=lambda c: not speaks_for(actor, c)))
    if not actor.gm and not speaks_for(actor, character):
        raise Refused(
            f"{character.name} isn't your {words.character}. Leave out “character” to act as your own."
        )
    # Whatever is asked next is about this character, even if the person switches meanwhile.
    turn.deed = replace(turn.deed, character=character.id)
    return character


def authorise(turn: Turn, character: Character, verb: str = "answer") -> bool:
    """Let the actor act as `character`. True if that is a GM standing in for a player."""
    assert isinstance(turn.deed, CharacterDeed)
    if speaks_for(turn.actor, character):
        return False
    if not turn.actor.gm:
        raise Refused(f"That is for {character.name} to {verb}, or a GM. /pending shows what waits for you.")
    if not turn.deed.confirmed:
        yes = Completion(f"Yes, {verb} for {character.name}", replace(turn.deed, confirmed=True))
        raise Needs(
            f"{character.name} is a player's. Do you want to {verb} for them? The card will say so.", [yes]
        )
    return True


def authorise_gm(turn: Turn) -> None:
    if not turn.actor.gm:
        raise Refused("That is for a GM to answer. /pending shows what waits for you.")
