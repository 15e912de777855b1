"""Being away: nothing waits for that person, and a GM answers in her place."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Away
from engine.model.events import Absent
from engine.model.prompts import Completion, Needs
from engine.play.core.turn import Turn
from engine.refusals import Refused


def set_away(turn: Turn, deed: Away) -> None:
    person, away = deed.person or turn.actor.person, turn.state.away
    own = person == turn.actor.person
    if not own and not turn.actor.gm:
        raise Refused("Only a GM can say that for someone else. /away is for yourself.")
    if deed.until is None and person not in away:
        raise Refused(f"{'You' if own else 'They'} aren't away, so nothing has changed.")
    if deed.until == 0 and person in away:
        back = Completion("I'm back" if own else "They're back", replace(deed, until=None))
        raise Needs(f"{'You' if own else 'They'} are away already. “until” sets another day.", [back])
    after = {who: until for who, until in away.items() if who != person}
    if deed.until is not None:
        _check(turn, deed.until, len(after))
        after[person] = deed.until
    turn.state = replace(turn.state, away=after)
    turn.privacy = None  # It is on the board, wherever it was said.
    turn.emit(Absent(person, deed.until))


def _check(turn: Turn, until: int, others: int) -> None:
    if not turn.actor.gm and not any(c.player == turn.actor.person for c in turn.state.characters):
        raise Refused(f"You have no {turn.game.words.character} here, so nothing waits for you.")
    if others >= limits.AWAY:
        raise Refused(f"A campaign lists {limits.AWAY} people as away at most. One must come back first.")
    if until and until <= turn.action.at:
        raise Refused("That time has come already. Give a later one, such as 3d.")
    if until > turn.action.at + limits.AWAY_DAYS * 86400:
        raise Refused(f"“until” can be {limits.AWAY_DAYS} days off at most. Leave it out to set no end.")
