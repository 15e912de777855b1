"""A move's start, once nothing is left to ask: its payments, and the throw of the dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.changes import Edit, Slot
from engine.model.open_items import Move, parties
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.moves.resolving import costs
from engine.play.moves.rolling.landing import is_final
from engine.play.moves.rolling.modifiers import (
    Modifiers,
    fixing_tag,
)
from engine.play.moves.rolling.offers import pay_for, settled, take_up, with_advantage
from engine.play.moves.rolling.planning import RollPlan, plan
from engine.play.moves.rolling.throwing import thrown, use_one_offs
from engine.rulebook.schema.moves import CRITICAL, HOOKS, NO_ROLL
from engine.sheet.kinds.flags import VILLAIN
from engine.sheet.kinds.tag import fixing
from engine.sheet.kinds.used import lock_of
from engine.sight import audience


def drafted(turn: Turn, key: str, roller: str, target: str | None, stranger: str) -> Move:
    rule = turn.game.moves[key]
    turn.reads += [Slot(roller, VILLAIN.name), fixing(roller, key)]
    outcomes = rule.outcomes  # The very same one if it can be, as it has been packed already.
    if CRITICAL in outcomes:
        outcomes = {band: steps for band, steps in outcomes.items() if band != CRITICAL}
    return Move(
        *turn.stamp(),
        rule=key,
        name=rule.name,
        roller=roller,
        target=target,
        stranger=stranger,
        intimate=rule.intimate,
        crisis=turn.game.crisis_track(key),
        privacy=turn.privacy,
        outcomes=outcomes,
    )


def needs_dice(turn: Turn, move: Move) -> bool:
    """Whether a move has a roll, and no tag has fixed its result."""
    return turn.game.moves[move.rule].roll != NO_ROLL and not fixing_tag(
        turn.sheet(move.roller or ""), move.rule
    )


def start_unrolled(turn: Turn, move: Move) -> Move:
    planned = plan(turn.sheets, move, NO_ROLL)
    move = replace(move, offers=tuple(planned.offers), left_out=planned.left_out)
    tag = fixing_tag(turn.sheet(move.roller or ""), move.rule)
    if tag and turn.game.moves[move.rule].roll != NO_ROLL:
        move = replace(
            move, band=tag.band, fixed_by=tag.text if audience(turn.privacy).sees(tag.privacy) else ""
        )
    move = settled(turn, _pay(turn, turn.open(move)))
    turn.keep(move)
    return move


def planned_for(turn: Turn, move: Move, stat: str) -> tuple[Move, RollPlan]:
    """The move with its offers, and whether others cut in on it or it waits for them."""
    planned = plan(turn.sheets, move, stat)
    move = replace(move, offers=tuple(planned.offers), left_out=planned.left_out)
    waits = turn.game.moves[move.rule].answers or is_final(turn.game, move)
    hidden = (c for c in turn.state.in_play if c.privacy and not c.player)
    watched = any(key in holder.hooks for holder in hidden for key in parties(move))
    interrupts = turn.action.house.interrupt and not waits
    return replace(move, interrupts=interrupts, watched=watched and not (waits or interrupts)), planned


def start_rolled(
    turn: Turn,
    move: Move,
    stat: str,
    planned: RollPlan,
    extra: Modifiers,
    faces: tuple[int, ...] = (),
    bonuses: Sequence[str] = (),
) -> Move:
    game = turn.game
    claimed = sum(offer.change.advantage for offer in move.offers if offer.bonus in bonuses)
    roll = thrown(turn, faces, [*planned.modifiers, *extra], planned.advantage + claimed)
    pays = stat == planned.stat == HOOKS and game.hook_rules.roll_costs
    held = turn.sheet(move.roller or "").hooks.get(move.target or "", 0) if pays else 0
    move = replace(move, roll=with_advantage(turn, roll, planned.advantage), paid_from=held)
    # The payments' events wait for the roll's own, which must have the bonuses in it.
    start = len(turn.events)
    move = use_one_offs(turn, _pay(turn, move))
    for number, offer in enumerate(move.offers):
        if offer.bonus in bonuses:
            move = take_up(turn, move, number)
    if held and move.roller and move.target:
        with turn.tracing():
            alter(turn, Edit(Slot(move.roller, HOOKS, move.target), -1))
    move = turn.open(move)
    turn.events.insert(start, turn.events.pop())
    if game.moves[move.rule].answers:  # Another roll rests on it at once, so nobody cuts in on this one.
        move = settled(turn, replace(move, offers=tuple(offer for offer in move.offers if offer.taken)))
        turn.keep(move)
    return move


def _pay(turn: Turn, move: Move) -> Move:
    """The move's own cost, and whatever applied to it by itself and is used up by that."""
    rule = turn.game.moves[move.rule]
    if rule.once or rule.cost:
        with turn.tracing() as once:
            if rule.once:
                alter(turn, Edit(lock_of(rule, move), 1, lasts=rule.once))
        paid, later = costs.pay(turn, move, rule.cost, move.roles)
        move = replace(move, paid=once.trace + paid, first=later)
    for offer in move.offers:
        if offer.taken and (offer.use or offer.bonus) and not offer.is_used_by_result:
            move = pay_for(turn, move, offer)
    return move
