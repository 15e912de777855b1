"""A warning before a move in front of others gives away something that its roller has in private."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.actions import StartMove
from engine.model.open_items import Move
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Tag
from engine.play.core.turn import Turn
from engine.play.moves.known import is_kept_from
from engine.play.moves.rolling.modifiers import fixing_tag
from engine.sheet.kinds.tag import worn
from engine.sight import audience


def _given_away(turn: Turn, move: Move) -> Iterator[str]:
    rule, roller = turn.game.moves[move.rule], turn.sheet(move.roller or "")
    if is_kept_from(turn.game, roller, move.rule, move.privacy):
        yield f"{rule.name} was learned in private, and its card would name it"
    for tag in private_tags(turn, move):
        if turn.viewer.sees(tag.privacy):
            yield f"“{tag.text}” was gained in private, and this move's result depends on it"


def private_tags(turn: Turn, move: Move) -> list[Tag]:
    """The roller's tags that the move depends on, and that its readers don't know of."""
    rule, roller = turn.game.moves[move.rule], turn.sheet(move.roller or "")
    if not any(tag.privacy for tag in roller.tags):
        return []
    tags = [fixing_tag(roller, move.rule)]
    for test in rule.every_test():
        if test.tag and test.who == "roller":
            tags += worn(turn.state, turn.sheets.tested(test, move.roles))
    return [tag for tag in tags if tag and not audience(move.privacy).sees(tag.privacy)]


def warn_if_telling(turn: Turn, move: Move) -> None:
    deed = turn.deed
    assert isinstance(deed, StartMove)
    if deed.openly or deed.secret or not (why := next(_given_away(turn, move), None)):
        return
    ways = [Completion("Make it openly", replace(deed, openly=True))]
    if not move.target or turn.sheet(move.target).player in (None, turn.actor.person):
        ways.append(Completion("Make it in secret", replace(deed, secret=True)))
    raise Needs(f"{why}. Everyone here would see that.", ways)
