"""Starting the moves that follow one. Nothing is asked here: the first move's card has done that."""

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Reacted, Unmade
from engine.model.open_items import Move
from engine.model.playing import Sequel
from engine.play.core.capacity import may_run
from engine.play.core.turn import Turn
from engine.play.moves.resolving.costs import short_of
from engine.play.moves.rolling.starting import drafted, needs_dice, planned_for, start_rolled, start_unrolled
from engine.play.moves.rolling.telling import private_tags
from engine.play.who.sides import is_out
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.steps import ANY
from engine.sheet.kinds.used import lock_of


def start_sequels(turn: Turn, first: Move) -> bool:
    """Start the moves that follow one, and say whether any did. Its card says why one didn't."""
    before = turn.chained
    for sequel in first.sequels:
        name = "" if sequel.rule == ANY else name_of(turn.game.moves, sequel.rule)
        if why := _start(turn, first, sequel):
            turn.emit(Reacted(sequel.roller or "", name, item=first.id, unmade=why))
    return turn.chained > before


def _start(turn: Turn, first: Move, sequel: Sequel) -> Unmade | None:
    game, playing = turn.game, {None, *turn.state.playing}
    rule = game.moves.get(sequel.rule)
    if rule is None or rule.standing_only or rule.answers or game.crisis_track(sequel.rule):
        return "nothing"
    if not sequel.roller or not {sequel.roller, sequel.target} <= playing:
        return "barred"
    if turn.sheet(sequel.roller).villain != rule.villain:
        return "barred"
    if rule.fight and (not turn.state.fights or is_out(game, turn.state, sequel.roller)):
        return "barred"
    move = drafted(turn, sequel.rule, sequel.roller, sequel.target, sequel.stranger)
    move = replace(move, depth=first.depth + 1, reaction=first.reaction)
    stat = sequel.stat if rule.roll == ANY else rule.roll
    too_many = move.depth >= limits.CHAIN or turn.chained >= limits.CHAINED
    if too_many or private_tags(turn, move) or (rule.roll == ANY and stat not in game.stats):
        return "by-hand"
    if rule.once and turn.sheets.read(lock_of(rule, move)):
        return "used"
    if not turn.sheets.hold(rule.needs, move.roles):
        return "needs"
    if short_of(turn.sheets, move, rule.cost, move.roles):
        return "cost"
    if not may_run(turn, tuple(rule.every_step())):
        return "by-hand"
    turn.chained += 1
    if needs_dice(turn, move):
        move, planned = planned_for(turn, move, stat)
        start_rolled(turn, move, stat, planned, [(first.name, sequel.modifier)] if sequel.modifier else [])
    else:
        start_unrolled(turn, move)
    return None
