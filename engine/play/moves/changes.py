"""Which bonuses and standing moves bear on a move, and what they make of its roll."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.model.items import Move, Offer
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.moves.known import UNNAMED, has_move, is_kept_from
from engine.play.moves.modifiers import Modifiers, basis
from engine.play.readings import Roles, hold, times
from engine.rulebook.schema.rules import CRITICAL, HOOKS, NO_ROLL, Game
from engine.rulebook.schema.standing import Change
from engine.sight import attends


class Plan(NamedTuple):
    """A roll before its dice. The offers that need no claim are taken, and counted in."""

    stat: str
    modifiers: Modifiers
    advantage: int
    offers: list[Offer]


def roles_of(move: Move, owner: str) -> Roles:
    """In a change, "roller" is its owner, and "target" whoever is at the move's other end."""
    return Roles(owner, move.target if owner == move.roller else move.roller, move.privacy)


def plan(game: Game, state: State, move: Move, stat: str) -> Plan:
    rule, roller = game.moves[move.rule], state.character(move.roller or "")
    found = [*_standing(game, state, move), *_bonuses(game, roller)]
    found = [offer for offer in found if _is_about(offer.change, move.rule, rolled=stat != NO_ROLL)]
    if stat == NO_ROLL:
        return Plan(stat, [], 0, [replace(o, by=0) for o in found if reshapes(o.change)][: limits.OFFERS])

    def total(modifiers: Modifiers) -> int:
        return sum(by for _, by in modifiers)

    rolled, modifiers, best = stat, basis(game, roller, stat, move.target, move.rule), None
    others = [(offer, _other_stat(game, roller, move, stat, offer)) for offer in found]
    for offer, other in others:
        if other and offer.taken and total(other) > total(modifiers):
            rolled, modifiers, best = offer.change.roll or stat, other, offer
    offers = []
    for offer, other in others:
        change = offer.change
        if other and not offer.taken:
            offer = replace(offer, better=max(total(other) - total(modifiers), 0))
        bears = (
            offer.by or offer.better or change.advantage or change.reroll or change.result or reshapes(change)
        )
        if offer is best or (bears and change.stat in (None, rolled)):
            offers.append(offer)
    offers = sorted(offers, key=lambda offer: not offer.taken)[: limits.OFFERS]
    if rule.modifier:
        modifiers.append((rule.name, rule.modifier * times(game, state, rule.per, roles_of(move, roller.id))))
    modifiers += [(offer.name, offer.by) for offer in offers if offer.taken and offer.by]
    advantage = rule.advantage + sum(offer.change.advantage for offer in offers if offer.taken)
    if CRITICAL in rule.outcomes and (least := rule.critical_at or game.critical):
        critical = Change(band=(game.bands[-1].id,), total=least, then=rule.outcomes[CRITICAL])
        offers.insert(0, Offer("", roller.id, critical, taken=True))
    return Plan(rolled, modifiers, advantage, offers)


def reshapes(change: Change) -> bool:
    """Whether it changes what a band does, and not only the roll."""
    return bool(change.then or change.instead or change.picks or change.options)


def waits_for_result(offer: Offer) -> bool:
    """It applies by itself, and only the result shows whether it did anything. Till then it isn't used up."""
    change = offer.change
    on_the_dice = offer.by or change.advantage or change.roll or change.counts is not None
    return bool(offer.use) and not change.claimed and not on_the_dice


def _is_about(change: Change, move: str, *, rolled: bool) -> bool:
    return move in change.move if change.move else rolled


def _other_stat(game: Game, roller: Character, move: Move, stat: str, offer: Offer) -> Modifiers | None:
    change = offer.change
    if change.stat not in (None, stat):
        return None
    if change.roll in game.stats or change.roll == HOOKS:
        (name, value), *less = basis(game, roller, change.roll or stat, move.target, move.rule)
        return [(f"{name} ({offer.name})", value), *less]
    if change.counts is not None and stat in game.stats:
        (name, _), *less = basis(game, roller, stat, move.target, move.rule)
        return [(f"{name} ({offer.name})", change.counts), *less]
    return None


def _standing(game: Game, state: State, move: Move) -> Iterator[Offer]:
    for key, rule in game.moves.items():
        for number, change in enumerate(rule.changes):
            if change.move and move.rule not in change.move:
                continue
            for owner in (owner for owner in _owners(state, move, change) if has_move(game, owner, key)):
                roles, use = roles_of(move, owner.id), f"{key}/{number}" if change.once else ""
                if use not in owner.used and hold(game, state, change.tests, roles):
                    by = change.modifier * times(game, state, change.per, roles)
                    offer = Offer(rule.name, owner.id, change, by, use=use, taken=not change.claimed)
                    yield _unnamed(offer) if is_kept_from(game, owner, key, move.privacy) else offer


def _unnamed(offer: Offer) -> Offer:
    when = "it applies" if offer.change.when else ""
    return replace(offer, name=UNNAMED, change=replace(offer.change, when=when))


def _owners(state: State, move: Move, change: Change) -> list[Character]:
    if change.whose == "own":
        return [state.character(move.roller or "")]
    others = (
        c for c in state.in_play if c.id != move.roller and (change.whose == "others" or c.id == move.target)
    )
    return [c for c in others if not change.claimed or attends(move.privacy, c)]


def _bonuses(game: Game, roller: Character) -> Iterator[Offer]:
    for key in dict.fromkeys(roller.bonuses):
        if bonus := game.bonuses.get(key):
            change = Change(bonus.move, bonus.stat, advantage=bonus.advantage)
            yield Offer(bonus.name, roller.id, change, bonus.by, bonus=key, taken=bonus.automatic)
