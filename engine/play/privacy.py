"""What makes an action private, beside the place where it is taken."""

from engine.play.turn import Turn
from engine.refusals import Refused
from engine.sight import audience
from engine.state import Privacy


def keep_private(turn: Turn, *cast: str | None, secret: bool = False) -> None:
    """For something about to be opened. It is a secret if asked, or if it is about someone hidden from this
    place.
    """
    sheets = [turn.sheet(key) for key in cast if key]
    hidden = [sheet for sheet in sheets if not audience(turn.privacy).knows(sheet)]
    if not secret and not hidden:
        return
    for sheet in sheets:
        if sheet.player not in (None, turn.actor.person) and (sheet is not sheets[0] or not turn.actor.gm):
            cure = (
                f"{hidden[0].name} is hidden: a GM can /gm reveal them first"
                if hidden
                else "Play it in a private thread with them"
            )
            raise Refused(f"That would be a secret, and {sheet.name} is another player's. {cure}.")
    turn.privacy = Privacy(turn.actor.person)
