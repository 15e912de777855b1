"""What makes an action private, beside the place where it is taken."""

from msgspec.structs import replace

from engine.model.actions import Press, TableDeed
from engine.model.events import Event, InPrivate
from engine.model.involved import involved
from engine.model.privacy import Privacy
from engine.model.prompts import Completion, Needs
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.sight import as_hidden, audience, discreet

SHOW_EVERYONE = "Yes, show everyone"


def confirm_leaving(turn: Turn, warning: str, yes: str = SHOW_EVERYONE) -> None:
    """Ask before words typed in a private place are shown outside it."""
    if turn.privacy and not getattr(turn.deed, "confirmed", False):
        agreed = Completion(yes, replace(turn.deed, confirmed=True))
        raise Needs(f"This place is private, but {warning}", [agreed])


def keep_private(turn: Turn, *cast: str | None, secret: bool = False) -> None:
    """Make what is about to be opened a secret, if asked to, or if it is about someone hidden here."""
    sheets = [turn.sheet(key) for key in cast if key]
    hidden = [sheet for sheet in sheets if not audience(turn.privacy).knows(sheet)]
    if not secret and not hidden:
        return
    for sheet in sheets:
        if sheet.player not in (None, turn.actor.person) and (sheet is not sheets[0] or not turn.actor.gm):
            cure = (
                f"{hidden[0].name} is hidden here: a GM can /gm reveal them first"
                if hidden
                else "Play it in a private thread with them"
            )
            raise Refused(f"That would be a secret, and {sheet.name} is another player's. {cure}.")
    turn.privacy = turn.secret


def _hidden(turn: Turn, privacy: Privacy | None) -> dict[str, Privacy | None]:
    table = audience(privacy)
    return {c.id: as_hidden(c) for c in turn.state.characters if not table.knows(c)}


def hide_the_hidden(turn: Turn) -> None:
    """Make the action a secret if it knowingly touched someone hidden here, and isn't the table's."""
    hidden = _hidden(turn, turn.privacy)
    if hidden and not isinstance(turn.deed, Press | TableDeed):
        touched = hidden.keys() & involved(turn.events)
        if any(turn.viewer.knows(turn.sheet(key)) for key in touched):
            turn.privacy = turn.secret


def marked(turn: Turn) -> tuple[Event, ...]:
    """The turn's events, each after an `InPrivate` that says who may read it."""
    turn.events = [discreet(turn.state, event) for event in turn.events]
    if not turn.privacy and not any(character.privacy for character in turn.state.characters):
        return tuple(turn.events)
    events: list[Event] = [InPrivate(turn.privacy)]
    privacy, hidden = turn.privacy, _hidden(turn, turn.privacy)
    for event in turn.events:
        if isinstance(event, InPrivate):
            privacy, hidden = event.privacy, _hidden(turn, event.privacy)
        # Marked now, so that a hidden character's part stays hidden even if they are later removed.
        key = next(iter(hidden.keys() & involved([event])), None)
        events += [InPrivate(hidden[key]), event, InPrivate(privacy)] if key else [event]
    return tuple(events if turn.privacy or len(events) > len(turn.events) + 1 else turn.events)
