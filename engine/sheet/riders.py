"""Riders: “+1d4 damage”, “ignore armour”, “suffer less harm”. Each joins the harm that its move does."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.changes import Sum
from engine.model.playing import Gathered
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeTrack, Step, is_rider, walk


def joined(game: Game, effects: Iterable[Gathered], always_on: Iterable[Step] = ()) -> list[Gathered]:
    """`effects` with each rider worked into the first harm to its track.

    One that finds none is left, for its card to say so. One that is `always_on` goes, or every card would.
    """
    effects = list(effects)
    found = [each for each in effects if not is_rider(each.effect)]
    if len(found) == len(effects):
        return found
    quiet = list(walk(always_on))
    for rider in (each for each in effects if is_rider(each.effect)):
        for place, each in enumerate(found):
            if rider.sum and (harm := _harm(game, each, rider)):
                found[place] = replace(each, sum=_added(harm, rider.sum))
                break
        else:
            if rider.effect in quiet:
                quiet.remove(rider.effect)
            else:
                found.append(rider)
    return found


def _harm(game: Game, each: Gathered, rider: Gathered) -> Sum | None:
    """Its amount, if it takes the rider's track towards its brink."""
    effect, other = each.effect, rider.effect
    if not (
        isinstance(effect, ChangeTrack) and isinstance(other, ChangeTrack) and effect.track in game.tracks
    ):
        return None
    if (effect.track, each.character, each.aim) != (other.track, rider.character, rider.aim) or not effect.by:
        return None
    worked = each.sum or Sum.of(int(effect.by) * each.times)
    return worked if (worked.sign < 0) == game.tracks[effect.track].down else None


def _added(harm: Sum, rider: Sum) -> Sum:
    return replace(
        harm,
        dice=harm.dice + rider.dice,
        fixed=harm.fixed + rider.fixed,
        plus=harm.plus + rider.plus,
        less=harm.less + rider.less,
        pierce=harm.pierce + rider.pierce,
    )
