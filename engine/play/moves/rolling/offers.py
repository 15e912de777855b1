"""Taking up an offer: what it costs its owner, and what it does to the roll."""

from msgspec.structs import replace

from engine.model.events import Settled
from engine.model.open_items import Move
from engine.model.rolls import Offer, Roll
from engine.play.core.changes import alter, shift
from engine.play.core.turn import Turn
from engine.play.moves.resolving import costs
from engine.play.moves.rolling.landing import band_at, is_final, landed
from engine.sheet.kinds.bonus import BONUS
from engine.sheet.kinds.used import using
from engine.typed.dice import throw


def pay_for(turn: Turn, move: Move, offer: Offer) -> Move:
    with turn.tracing() as tracing:
        if offer.use and not offer.is_used_by_picking:
            alter(turn, using(offer.owner, offer.use, offer.change.once))
        if (bonus := turn.game.bonuses.get(offer.bonus)) and bonus.uses:
            shift(turn, BONUS, offer.owner, offer.bonus, -1)
    paid, later = costs.pay(turn, move, offer.change.cost, move.roles_for(offer.owner))
    return replace(move, paid=move.paid + tracing.trace + paid, first=(*move.first, *later))


def settled(turn: Turn, move: Move) -> Move:
    """The move landed in its band. What can be used once is used up, if it made a difference there."""
    if move.offers and is_final(turn.game, move):
        move = replace(move, offers=tuple(offer for offer in move.offers if offer.taken))
    move = landed(turn.sheets, move)
    with turn.tracing() as tracing:
        for offer in (offer for offer in move.offers if offer.is_used_by_result):
            without = replace(move, offers=tuple(other for other in move.offers if other is not offer))
            moved = band_at(turn.game, without, move.total) != move.band
            if moved or offer.change.applies(move.band, move.total):
                alter(turn, using(offer.owner, offer.use, offer.change.once))
    if move.roll and move.band:
        turn.emit(Settled(move.name, move.roller, move.total, move.band, move.target))
    return replace(move, charged=move.charged + tracing.trace) if tracing.deltas else move


def with_advantage(turn: Turn, roll: Roll, advantage: int) -> Roll:
    if not advantage:
        return roll
    return replace(
        roll,
        advantage=roll.advantage + advantage,
        spare=roll.spare or turn.dice.randint(1, turn.game.dice[0]),
    )


def take_up(turn: Turn, move: Move, number: int, *, by_gm: bool = False) -> Move:
    offer = replace(move.offers[number], taken=True, by_gm=by_gm)
    # Only one stat is rolled, so another that was on offer is now that much less better.
    offers = tuple(
        offer
        if n == number
        else other
        if other.taken
        else replace(other, better=max(other.better - offer.better, 0))
        for n, other in enumerate(move.offers)
    )
    roll = move.roll and with_advantage(turn, move.roll, offer.change.advantage)
    if roll and offer.change.reroll:
        roll = replace(roll, dice=throw(turn.game, turn.dice), real=False)
    if roll and (by := offer.by + offer.better):
        roll = replace(roll, modifiers=(*roll.modifiers, (offer.name, by)))
    return pay_for(turn, replace(move, offers=offers, roll=roll), offer)
