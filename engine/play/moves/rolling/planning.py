"""Which bonuses and standing moves bear on a move, and what they make of its roll."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.model.changes import EVERY, Slot, key_for
from engine.model.open_items import Move
from engine.model.rolls import Offer
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.moves.known import UNNAMED, UNSAID, has_move, is_kept_from, within_reach
from engine.play.moves.rolling.modifiers import Modifiers, basis
from engine.rulebook.index import index_of
from engine.rulebook.schema.moves import CRITICAL, HOOKS, NO_ROLL
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.standing import Change
from engine.sheet.kinds.bonus import BONUS
from engine.sheet.kinds.move import MOVE
from engine.sheet.kinds.one_off import ONE_OFF
from engine.sheet.kinds.used import USED
from engine.sheet.reading import Sheets
from engine.sight import attends


class RollPlan(NamedTuple):
    """A roll before its dice. The offers that need no claim are taken, and counted in."""

    stat: str
    modifiers: Modifiers
    advantage: int
    offers: list[Offer]
    left_out: int


def plan(sheets: Sheets, move: Move, stat: str) -> RollPlan:
    game, state = sheets.game, sheets.state
    rule, roller = game.moves[move.rule], state.character(move.roller or "")
    found = [*_standing(sheets, move), *_bonuses(game, roller), *_answers(sheets, move)]
    sheets.reads += [
        Slot(roller.id, BONUS.name, key) for key, bonus in game.bonuses.items() if bonus.automatic
    ]
    line = index_of(game).line_of(move.rule)
    found = [offer for offer in found if _is_about(offer.change, line, rolled=stat != NO_ROLL)]
    if stat == NO_ROLL:
        return RollPlan(
            stat, [], 0, *_first_offers(move, (replace(o, by=0) for o in found if o.change.reshapes))
        )

    def total(modifiers: Modifiers) -> int:
        return sum(by for _, by in modifiers)

    rolled, modifiers, best = stat, basis(sheets, roller, stat, move.target, move.rule), None
    others = [(offer, _other_stat(sheets, roller, move, stat, offer)) for offer in found]
    for offer, other in others:
        if other and offer.taken and total(other) > total(modifiers):
            rolled, modifiers, best = offer.change.roll or stat, other, offer
    offers = []
    for offer, other in others:
        change = offer.change
        if other and not offer.taken:
            offer = replace(offer, better=max(total(other) - total(modifiers), 0))
        bears = (
            offer.by or offer.better or change.advantage or change.reroll or change.result or change.reshapes
        )
        if offer is best or (bears and change.stat in (None, rolled)):
            offers.append(offer)
    offers, left_out = _first_offers(move, offers)
    if rule.modifier:
        modifiers.append((rule.name, rule.modifier * sheets.times(rule.per, move.roles)))
    modifiers += [(offer.name, offer.by) for offer in offers if offer.taken and offer.by]
    modifiers += roller.held(ONE_OFF.name).items()
    advantage = rule.advantage + sum(offer.change.advantage for offer in offers if offer.taken)
    if CRITICAL in rule.outcomes and (least := rule.critical_at or game.critical):
        critical = Change(band=(game.bands[-1].id,), total=least, then=rule.outcomes[CRITICAL])
        offers.insert(0, Offer("", roller.id, critical, taken=True))
    return RollPlan(rolled, modifiers, advantage, offers, left_out)


def _is_about(change: Change, line: list[str], *, rolled: bool) -> bool:
    """Whether a change bears on a move, given the `line` of moves whose place that one has taken."""
    return any(key in change.move for key in line) if change.move else rolled


def _other_stat(sheets: Sheets, roller: Character, move: Move, stat: str, offer: Offer) -> Modifiers | None:
    game, change = sheets.game, offer.change
    if change.stat not in (None, stat):
        return None
    if change.roll in game.stats or change.roll == HOOKS:
        (name, value), *less = basis(sheets, roller, change.roll or stat, move.target, move.rule)
        return [(name if offer.name == move.name else f"{name} ({offer.name})", value), *less]
    if change.counts is not None and stat in game.stats:
        (name, _), *less = basis(sheets, roller, stat, move.target, move.rule)
        return [(f"{name} ({offer.name})", change.counts), *less]
    return None


def _standing(sheets: Sheets, move: Move) -> Iterator[Offer]:
    game, index = sheets.game, index_of(sheets.game)
    line = index.line_of(move.rule)
    if not index.changed.isdisjoint(("", *line)):
        sheets.reads.append(Slot(EVERY, MOVE.name, EVERY))
    for key in within_reach(game, *sheets.state.in_play):
        rule = game.moves[key]
        for number, change in enumerate(rule.changes):
            if not _is_about(change, line, rolled=True):
                continue
            # One that must be claimed has no bearing until it is.
            reader = Sheets(game, sheets.state) if change.claimed else sheets
            for owner in (
                owner for owner in _owners(sheets.state, move, change) if has_move(game, owner, key)
            ):
                roles, use = move.roles_for(owner.id), f"{key}/{number}" if change.once else ""
                if not (use and reader.read(Slot(owner.id, USED.name, use))) and reader.hold(
                    change.tests, roles
                ):
                    by = change.modifier * reader.times(change.per, roles)
                    offer = Offer(rule.name, owner.id, change, by, use=use, taken=not change.claimed)
                    yield _unnamed(offer) if is_kept_from(game, owner, key, move.privacy) else offer


def _answers(sheets: Sheets, move: Move) -> Iterator[Offer]:
    """The rolls that other players could make in answer to this one, each at its best result."""
    game, change = sheets.game, Change(whose="others")
    if not index_of(game).has_answers or game.moves[move.rule].answers:
        return
    for owner in (owner for owner in _owners(sheets.state, move, change) if owner.player):
        for key in within_reach(game, owner):
            rule = game.moves[key]
            if (
                rule.answers
                and has_move(game, owner, key)
                and not is_kept_from(game, owner, key, move.privacy)
            ):
                best = next(by for band in reversed(game.bands) if (by := rule.answers.get(band.id)))
                use = key_for(key, move.roller or "") if rule.each else key
                yield Offer(rule.name, owner.id, change, best, use=use if rule.once else "", move=key)


def _unnamed(offer: Offer) -> Offer:
    return replace(offer, name=UNNAMED, change=replace(offer.change, when=offer.change.when and UNSAID))


def _first_offers(move: Move, offers: Iterable[Offer]) -> tuple[list[Offer], int]:
    """As many as a roll holds, and how many more there are. The roller's own come before anyone else's."""
    ranked = sorted(
        offers, key=lambda o: (not o.taken, not o.taken and (o.owner != move.roller, not o.bonus))
    )
    return ranked[: limits.OFFERS], len(ranked[limits.OFFERS :])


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
