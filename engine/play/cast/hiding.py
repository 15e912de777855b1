"""Hidden characters: keeping one hidden, and revealing them to a player, a private place or everyone."""

from itertools import count

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Reveal, RevealPast
from engine.model.changes import Delta
from engine.model.events import Edited, PastRevealed
from engine.model.privacy import Privacy
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.core.brinks import crises_of
from engine.play.core.privacy import SHOW_EVERYONE
from engine.play.core.turn import Turn
from engine.play.story.seals import unsealed
from engine.play.who.lookups import character_in
from engine.refusals import Refused
from engine.sight import Viewer, audience
from engine.text import plain

EVERYONE, HERE, PAST = "Everyone", "Only this place", "Earlier private play"


def make_way(turn: Turn, hidden: Character) -> None:
    """Number a hidden character's name, to free it. To refuse it to someone would give them away."""
    taken = {plain(character.name) for character in turn.state.characters}
    names = (f"{hidden.name[: limits.NAME - 4]} {number}" for number in count(2))
    turn.put(replace(hidden, name=next(name for name in names if plain(name) not in taken)))
    turn.emit(Edited(hidden.id, hidden.name))


def reveal(turn: Turn, deed: Reveal) -> None:
    hidden = [character for character in turn.state.characters if character.privacy]
    past = [Completion(PAST, RevealPast())] if turn.state.seals else []
    if not hidden and not past:
        raise Refused("Nobody here is hidden. /gm npc with “hidden” makes someone who is.")
    character = character_in(turn, "character", hidden, past)
    if not (privacy := character.privacy):
        raise Refused(f"{character.name} isn't hidden.")
    turn.deed = deed = replace(deed, character=character.id)
    if plain(deed.target) == plain(EVERYONE):
        _to_everyone(turn, deed, character)
    elif deed.place or plain(deed.target) == plain(HERE):
        there = deed.place or turn.privacy
        if not there or not there.place:
            raise Refused("This place isn't private. Name a player, a private place, or everyone.")
        _check_new(character, privacy, audience(there), "that place")
        turn.privacy = there
        _show(turn, character, replace(privacy, shown_in=(*privacy.shown_in, there.place)))
    elif deed.target:
        spy = character_in(turn, "target", _players(turn, character))
        if not spy.player:
            raise Refused(f"{spy.name} has no player. Name a player's {turn.game.words.character}.")
        _check_new(character, privacy, Viewer(spy.player), f"{spy.name}'s player")
        turn.privacy = Privacy(spy.player)
        _show(turn, character, replace(privacy, shown_to=(*privacy.shown_to, spy.player)))
    else:
        raise _to_whom(turn, deed, character)


def _players(turn: Turn, hidden: Character) -> list[Character]:
    """The players' characters whose players don't know of this hidden one yet."""
    return [c for c in turn.state.in_play if c.player and not Viewer(c.player).knows(hidden)]


def _to_whom(turn: Turn, deed: Reveal, hidden: Character) -> Needs:
    ways = [Completion(f"Only {c.name}'s player", replace(deed, target=c.id)) for c in _players(turn, hidden)]
    if not audience(turn.privacy).knows(hidden) and turn.privacy:
        ways.insert(0, Completion(HERE, replace(deed, place=turn.privacy)))
    everyone = Completion(EVERYONE, replace(deed, target=EVERYONE, confirmed=True))
    return Needs(f"Who is shown {hidden.name}? They will see the whole sheet, tags too.", [*ways, everyone])


def _check_new(hidden: Character, privacy: Privacy, viewer: Viewer, whom: str) -> None:
    if viewer.knows(hidden):
        raise Refused(f"{hidden.name} is known to {whom} already.")
    if len(privacy.shown_to) + len(privacy.shown_in) >= limits.CHARACTERS:
        raise Refused(f"{hidden.name} has been revealed {limits.CHARACTERS} times. Next is to everyone.")


def _show(turn: Turn, character: Character, privacy: Privacy | None) -> None:
    turn.put(replace(character, privacy=privacy))
    turn.emit(Delta(character.id, "hidden", "", 1, 0))


def _to_everyone(turn: Turn, deed: Reveal, character: Character) -> None:
    if not deed.confirmed:
        yes = Completion(SHOW_EVERYONE, replace(deed, confirmed=True))
        raise Needs(f"The whole table will see {character.name}'s sheet, tags too.", [yes])
    turn.privacy = None
    _show(turn, character, None)
    for crisis in crises_of(turn.state, character.id):
        turn.ask_anew(replace(crisis, privacy=None))


def reveal_past(turn: Turn, deed: RevealPast) -> None:
    if not turn.state.seals:
        raise Refused("No earlier play is being kept private here.")
    if not deed.confirmed:
        raise Needs(
            "Everyone here will read what was played at this campaign's private table, in /log and /recap. "
            "What was secret even there stays so.",
            [Completion(SHOW_EVERYONE, RevealPast(confirmed=True))],
        )
    turn.privacy, turn.state = None, unsealed(turn.state)
    turn.emit(PastRevealed())
