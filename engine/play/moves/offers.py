"""Taking up an offer: what it costs its owner, and what it does to the roll."""

from msgspec.structs import replace

from engine.model.items import Move, Offer, Roll
from engine.play import sheets
from engine.play.core.turn import Turn
from engine.play.moves import costs
from engine.play.moves.changes import roles_of, waits_for_result
from engine.play.moves.landing import applies, band_at
from engine.typed.dice import throw


def pay_for(turn: Turn, move: Move, offer: Offer) -> Move:
    with turn.tracing() as tracing:
        if offer.use:
            sheets.set_used(turn, offer.owner, offer.use, offer.change.once)
        if (bonus := turn.game.bonuses.get(offer.bonus)) and bonus.uses:
            left = turn.sheet(offer.owner).bonuses.count(offer.bonus) - 1
            sheets.set_bonus(turn, offer.owner, offer.bonus, left)
    paid, later = costs.pay(turn, move, offer.change.cost, roles_of(move, offer.owner))
    return replace(move, paid=move.paid + tracing.trace + paid, first=(*move.first, *later))


def use_up(turn: Turn, move: Move) -> Move:
    """For a move that has landed: what can be used once, and has made a difference to its result."""
    for offer in filter(waits_for_result, move.offers):
        without = replace(move, offers=tuple(other for other in move.offers if other is not offer))
        moved = band_at(turn.game, without, move.total) != move.band
        if (moved or applies(offer.change, move.band, move.total)) and offer.use not in turn.sheet(
            offer.owner
        ).used:
            with turn.tracing() as tracing:
                sheets.set_used(turn, offer.owner, offer.use, offer.change.once)
            move = replace(move, charged=move.charged + tracing.trace)
    return move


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
