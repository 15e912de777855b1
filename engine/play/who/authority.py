"""Which character a person acts as, and who may act for whom."""

from msgspec.structs import replace

from engine.model.actions import Actor, CharacterDeed, Press
from engine.model.events import Ruled
from engine.model.privacy import Privacy
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.play.who.lookups import character_in, meant
from engine.refusals import Refused
from engine.sight import attends, audience, view


def speaks_for(actor: Actor, character: Character) -> bool:
    """Whether this is the person's own character. Those with no player are every GM's."""
    return character.player == actor.person or (actor.gm and character.player is None)


def answers_for_self(state: State, privacy: Privacy | None, character: Character) -> bool:
    """Whether a character's player answers. A GM does, if she is away or can't see the question."""
    return character.player not in state.away and attends(privacy, character)


def acting(turn: Turn) -> Character:
    """The character that a command acts as. Follow with `authorise` once nothing else is missing."""
    assert isinstance(turn.deed, CharacterDeed)
    actor, words = turn.actor, turn.game.words
    # Nobody acts as a hidden character by accident: one whom this place knows comes first.
    states = () if turn.deed.character else (view(turn.state, audience(turn.privacy)), turn.state)
    active = next(filter(None, (state.played_by(actor.person, gm=actor.gm) for state in states)), None)
    if active:
        character = turn.sheet(active.id)
    else:
        playable = [c for c in turn.seen.in_play if actor.gm or speaks_for(actor, c)]
        cast = turn.seen.characters
        if not playable and not meant(turn.deed.character, cast, cast):
            raise Refused(f"You have no {words.character} in play here. Make one with /character create.")
        character = character_in(turn, "character", sorted(playable, key=lambda c: not speaks_for(actor, c)))
    if not actor.gm and not speaks_for(actor, character):
        raise Refused(
            f"{character.name} isn't your {words.character}. Leave out “character” to act as your own."
        )
    if character.player == actor.person and not isinstance(turn.deed, Press):
        turn.credit(actor.person)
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
    absent = isinstance(turn.deed, Press) and not answers_for_self(turn.state, turn.privacy, character)
    if not turn.deed.confirmed and not absent:
        yes = Completion(f"Yes, {verb} for {character.name}", replace(turn.deed, confirmed=True))
        raise Needs(
            f"{character.name} is a player's. Do you want to {verb} for them? The card will say so.", [yes]
        )
    return True


def authorise_change(turn: Turn, character: Character, verb: str = "answer") -> None:
    """`authorise`, for a change that has no card to say who made it: the log says that it was a GM."""
    if authorise(turn, character, verb):
        turn.emit(Ruled())


def authorise_gm(turn: Turn) -> None:
    if not turn.actor.gm:
        raise Refused("That is for a GM to answer. /pending shows what waits for you.")
