"""Hidden characters: keeping one hidden, and revealing them."""

from itertools import count

from msgspec.structs import replace

from engine import limits
from engine.model.actions import (
    Reveal,
)
from engine.model.sheets import Character
from engine.play.core.lookups import character_in
from engine.play.core.turn import Turn
from engine.play.sheets import mark
from engine.play.tracks import crises_of
from engine.refusals import Refused
from engine.text import plain


def make_way(turn: Turn, hidden: Character) -> None:
    """To refuse a hidden character's name would give them away, so they take a number."""
    taken = {plain(character.name) for character in turn.state.characters}
    names = (f"{hidden.name[: limits.NAME - 4]} {number}" for number in count(2))
    turn.put(replace(hidden, name=next(name for name in names if plain(name) not in taken)))


def reveal(turn: Turn, deed: Reveal) -> None:
    hidden = [character for character in turn.state.characters if character.privacy]
    if not hidden:
        raise Refused("Nobody here is hidden. /gm npc with “hidden” makes someone who is.")
    character = character_in(turn, "character", hidden)
    if not character.privacy:
        raise Refused(f"{character.name} isn't hidden.")
    turn.privacy = None
    turn.put(replace(character, privacy=None))
    mark(turn, character.id, "hidden", on=False)
    for crisis in crises_of(turn.state, character.id):
        turn.ask_anew(replace(crisis, privacy=None))
