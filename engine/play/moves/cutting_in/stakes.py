"""What could still change a roll: the Hooks that could be spent on it, and the offers left to claim."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.open_items import Move, parties
from engine.model.rolls import Offer, Stake
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.moves.resolving.costs import short_of
from engine.play.moves.rolling.landing import band_at, result_at
from engine.rulebook.schema.moves import HOOKS
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Effect
from engine.sheet.reading import Sheets
from engine.sheet.resolving import reverted
from engine.sight import attends, audience, is_secret


class Openings(NamedTuple):
    """The ways to cut in on a move that could make a difference."""

    stakes: tuple[Stake, ...] = ()
    ways: tuple[int, ...] = ()  # +1 or −1, where Hooks spent that way could change the result.
    offers: tuple[int, ...] = ()  # Places in `Move.offers`.

    def __bool__(self) -> bool:
        return bool(self.stakes or self.offers)


def stakes(game: Game, state: State, move: Move) -> tuple[Stake, ...]:
    """The Hooks that anyone holds in a move's roller or target, and could spend on it."""
    if not game.hook_rules.spends or not (move.provisional or move.interrupts or move.watched):
        return ()
    found, subjects = [], parties(move)
    for holder in state.in_play:
        if holder.hooks.keys().isdisjoint(subjects):
            continue
        skipped = holder.aside and not move.crisis and holder.id != move.target
        awaited = move.interrupts or not (skipped or holder.id in move.stood or holder.player in state.away)
        unseen = is_unseen(move, holder)  # To wait for them would give them away.
        found += [
            Stake(holder.id, key, holder.hooks[key], awaited and not unseen)
            for key in subjects
            if key in holder.hooks and (unseen or attends(move.privacy, holder))
        ]
    if not (move.provisional or move.interrupts):  # The others had their say before it settled.
        found = [stake for stake in found if is_unseen(move, state.character(stake.holder))]
    if move.held is not None:
        held = {(stake.holder, stake.subject): stake.count for stake in move.held}
        found = [replace(s, count=min(s.count, held.get((s.holder, s.subject), 0))) for s in found]
    return tuple(stake for stake in found if stake.count)


def is_unseen(move: Move, holder: Character) -> bool:
    """Whether this is one of the GMs' characters, hidden from those who read the move's card."""
    return not (holder.player or is_secret(move.privacy) or audience(move.privacy).knows(holder))


def unseen_stakes(game: Game, state: State) -> list[tuple[Move, Stake, tuple[int, ...]]]:
    """What a GM could spend as “someone”, with the ways that would tell. No card offers these."""
    return [
        (move, stake, found.ways)
        for move in state.moves
        for found in [openings(game, state, move)]
        for stake in found.stakes
        if is_unseen(move, state.character(stake.holder))
    ]


def unclaimed(game: Game, state: State, move: Move) -> dict[int, Offer]:
    def available(offer: Offer) -> bool:
        owner = state.character(offer.owner)
        if owner.retired or offer.use in owner.used or (offer.bonus and offer.bonus not in owner.bonuses):
            return False
        if offer.bonus and offer.bonus not in game.bonuses:  # The table has removed it.
            return False
        if not offer.change.cost:
            return True
        # A claim plays the band again, so of the move's conditions only those that were costs still count.
        earlier = [step for step in move.first if isinstance(step, Effect) and offer.owner == move.roller]
        cost, rolled = offer.change.cost, replace(move, steps=(), effects=())
        return not short_of(Sheets(game, state), rolled, (*earlier, *cost), move.roles_for(offer.owner))

    return {number: offer for number, offer in enumerate(move.offers) if not offer.taken and available(offer)}


def _reach(game: Game, move: Move, offer: Offer) -> int:
    """The furthest that claiming it could move the total."""
    roll, reach = move.roll, offer.by + offer.better
    if roll and offer.change.advantage:
        faces = range(1, game.dice[0] + 1) if not roll.spare else [roll.spare]
        totals = [
            replace(roll, advantage=roll.advantage + offer.change.advantage, spare=face).total
            for face in faces
        ]
        reach += (max if offer.change.advantage > 0 else min)(totals) - roll.total
    if roll and offer.change.reroll:
        reach += (len(game.dice) if offer.change.whose == "against" else sum(game.dice)) - sum(roll.dice)
    return reach


def openings_among(game: Game, move: Move, held: Sequence[Stake], offers: dict[int, Offer]) -> Openings:
    if not held and not offers:
        return Openings()
    hooks, total = sum(stake.count for stake in held), move.total
    reaches = {number: _reach(game, move, offer) for number, offer in offers.items()}
    now = result_at(game, move, total)
    up = hooks + sum(reach for reach in reaches.values() if reach > 0)
    down = hooks - sum(reach for reach in reaches.values() if reach < 0)
    if (roll := move.roll) and roll.within:  # What is added stops at the game's range. The dice don't.
        flat, added = [offer.by + offer.better for offer in offers.values()], roll.added + move.spent
        more, less = hooks + sum(by for by in flat if by > 0), hooks - sum(by for by in flat if by < 0)
        up += roll.kept(added + more) - roll.kept(added) - more
        down += roll.kept(added) - roll.kept(added - less) - less
    rises = up > 0 and result_at(game, move, total + up) != now
    falls = down > 0 and result_at(game, move, total - down) != now
    telling = tuple(
        number
        for number, offer in offers.items()
        if (reaches[number] > 0 and rises)
        or (reaches[number] < 0 and falls)
        or offer.change.applies(now[0], total)
        or (offer.change.result and band_at(game, move, total, [offer]) != now[0])
    )
    ways = tuple(way for way, tells in ((1, rises), (-1, falls)) if held and tells)
    return Openings(tuple(held) if ways else (), ways, telling)


def openings(game: Game, state: State, move: Move) -> Openings:
    """The ways to change a move, open or finished. Only what was there before its effects counts."""
    if not (move.provisional or move.interrupts or move.watched or move.offers):
        return Openings()
    finished = state.finished(move.id)
    done = move.charged.deltas + (finished.trace.deltas if finished else ())
    if not any(not offer.taken and (offer.change.cost or offer.use or offer.bonus) for offer in move.offers):
        done = tuple(delta for delta in done if delta.kind == HOOKS)  # Nothing else will be read.
    for delta in reversed(done):
        state, _ = reverted(game, state, delta)
    return openings_among(game, move, stakes(game, state, move), unclaimed(game, state, move))


def roll_token(move: Move) -> str:
    """Names the roll as it stands, as a token names a question. An answer leaves it alone."""
    if move.provisional:
        return move.token
    return f"{len(move.spends)}.{sum(offer.taken for offer in move.offers)}"
