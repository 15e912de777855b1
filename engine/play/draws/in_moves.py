"""A move's step that draws from a table."""

from msgspec.structs import replace

from engine import limits
from engine.model.open_items import Move
from engine.model.playing import Roles
from engine.play.core.turn import Turn
from engine.play.draws.drawer import Drawer
from engine.rulebook.schema.steps import Say
from engine.sight import audience, view


def with_its_draw(turn: Turn, move: Move, say: Say) -> Say:
    """Its words, and then an entry about the move's roller and target. The entry's `then` is not played."""
    lines, drawn = turn.action.lines, None
    if say.draw in turn.game.tables and lines is not None:
        seen = view(turn.state, audience(move.privacy), showing=move)
        drawer = Drawer(turn.game, seen, turn.dice, lines, turn.state.drawn)
        drawn = drawer.draw(say.draw, (Roles(move.roller, move.target or move.stranger or None),))
        turn.state = replace(turn.state, drawn=drawer.memory)
    if drawn is None:
        return say  # It keeps its `draw`, by which a card knows to say so.
    return replace(say, say=f"{say.say} {drawn.text}".strip()[: limits.MOVE_TEXT], draw=None)
