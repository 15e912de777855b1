"""A GM's call for a move. It holds nobody up: she may roll, decline, or do something else first."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Answer, CallFor, StartMove
from engine.model.events import Opened
from engine.model.open_items import Call, Move
from engine.play.core.capacity import check_capacity
from engine.play.core.privacy import keep_private
from engine.play.core.questions import Question, chosen, own_choices
from engine.play.core.turn import Turn
from engine.play.moves.cutting_in.interrupts import make_move
from engine.play.moves.known import is_kept_from, obstacle, playable
from engine.play.who.authority import authorise
from engine.play.who.lookups import character_in, choose
from engine.refusals import Refused, Stale
from engine.rulebook.schema.parts import names
from engine.sight import audience
from engine.text import find, tidy

ROLL, DECLINE = own_choices("roll", "decline")


def call_for(turn: Turn, deed: CallFor) -> None:
    game, sheet = turn.game, character_in(turn, "character")
    turn.deed = replace(deed, character=sheet.id)
    note = tidy(deed.note, limits.NOTE, "note")
    keep_private(turn, sheet.id)
    moves = names(playable(game, turn.state, sheet))
    moves = {key: name for key, name in moves.items() if not is_kept_from(game, sheet, key, turn.privacy)}
    key = find(deed.move, names(game.moves)) or choose(turn, "move", moves, "move")
    name = game.moves[key].name
    if key not in moves:
        private = f"{sheet.name} learned {name} in private, and this card would name it. Call for it there."
        raise Refused(obstacle(game, turn.state, sheet, key) or private)
    if any(_answers(call, sheet.id, key, turn) for call in turn.state.open if isinstance(call, Call)):
        raise Refused(f"{sheet.name} has been called to {name} already. /pending has the card.")
    check_capacity(turn)
    turn.open(Call(*turn.stamp(), sheet.id, key, name, note, turn.actor.person if note else ""))


def question(call: Call) -> Question:
    return Question((call.character,), "", (ROLL, DECLINE))


def answer(turn: Turn, call: Call, deed: Answer) -> None:
    authorise(turn, turn.sheet(call.character))
    if chosen(question(call), deed) == [DECLINE]:
        turn.close(call, "declined")
    else:
        turn.deed = StartMove(call.rule, call=call.id, character=call.character, confirmed=True)
        make_move(turn, turn.deed)


def start_move(turn: Turn, deed: StartMove) -> None:
    """Make a move. One that began on a call's card is made where the call was, and only once."""
    if deed.call:
        call = turn.state.item(deed.call)
        if not isinstance(call, Call) or not turn.viewer.sees(call.privacy):
            raise Stale(still_open=False)
        turn.join(call)
    make_move(turn, deed)


def carry_on(turn: Turn, call: Call) -> None:
    """Close a call once its move is made, whether she pressed the card or typed it."""
    made = (e.item for e in turn.events if isinstance(e, Opened) and isinstance(e.item, Move))
    if any(_answers(call, move.roller, move.rule, move) for move in made):
        turn.close(call)
    elif call.rule not in turn.game.moves:
        turn.close(call, "lapsed")


def _answers(call: Call, roller: str | None, rule: str, where: Move | Turn) -> bool:
    return (call.character, call.rule) == (roller, rule) and audience(call.privacy) == audience(where.privacy)
