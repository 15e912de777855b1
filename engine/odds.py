"""Exact chances, by counting every throw."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from msgspec.structs import replace

from engine.model.open_items import Move
from engine.model.rolls import Roll
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.moves.rolling.landing import band_at
from engine.play.moves.rolling.modifiers import fixing_tag
from engine.play.moves.rolling.planning import plan
from engine.rulebook.schema.moves import HOOKS, NO_ROLL
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY
from engine.sheet.reading import Sheets
from engine.values import Value


class Chances(Value):
    modifiers: tuple[tuple[str, int], ...]
    throws: tuple[int, ...]  # How many land in each band, worst first.
    fixed_by: str = ""
    advantage: int = 0
    held_at: int | None = None  # What the modifiers come to, if the game's range cuts them short.


def outcomes_of(game: Game) -> int:
    return prod(game.dice)


@cache
def _totals(dice: tuple[int, ...], advantage: int = 0) -> Counter[int]:
    """How many throws give each total. It keeps only each throw's sum and the face that would be dropped."""
    drop = min if advantage > 0 else max
    throws: Counter[tuple[int, int]] = Counter({(0, 0): 1})
    for sides in (*dice, *dice[:1] * abs(advantage)):
        before, throws = throws, Counter()
        for ((total, worst), count), face in product(before.items(), range(1, sides + 1)):
            throws[total + face, drop(worst or face, face) if advantage else 0] += count
    totals: Counter[int] = Counter()
    for (total, worst), count in throws.items():
        totals[total - worst] += count
    return totals


def chances(
    game: Game,
    roller: Character,
    move: str,
    target: str | None,
    *,
    bonuses: bool = False,
    state: State | None = None,
    advantage: int = 0,
) -> list[Chances]:
    """The chance of each band, for each way that the move could be rolled now."""
    roll = game.moves[move].roll
    if roll == NO_ROLL:
        return []
    if tag := fixing_tag(roller, move):
        return [
            Chances((), tuple(outcomes_of(game) * (band.id == tag.band) for band in game.bands), tag.text)
        ]
    helped = [HOOKS] if target and game.has("helpers") and game.crisis_track(move) else []
    state, found = state or State((roller,)), []
    rolled = Move("", "", 0, "", rule=move, name="", roller=roller.id, target=target, roll=Roll(()))
    for stat in [*game.stats, *helped] if roll == ANY else [roll]:
        planned = plan(Sheets(game, state), rolled, stat)
        held = [offer for offer in planned.offers if offer.bonus and not offer.taken]
        for claimed in [[], held] if bonuses and held else [[]]:
            modifiers = (*planned.modifiers, *((offer.name, offer.by) for offer in claimed))
            net = min(
                max(advantage + planned.advantage + sum(offer.change.advantage for offer in claimed), -1), 1
            )
            found.append(_counted(game, replace(rolled, offers=tuple(planned.offers)), modifiers, net))
    return found


def _counted(game: Game, move: Move, modifiers: tuple[tuple[str, int], ...], advantage: int) -> Chances:
    bands: Counter[str | None] = Counter()
    roll = Roll((), modifiers, within=game.modifier_range)
    for total, count in _totals(game.dice, advantage).items():
        bands[band_at(game, move, total + roll.total)] += count
    held = None if roll.total == roll.added else roll.total
    return Chances(modifiers, tuple(bands[band.id] for band in game.bands), advantage=advantage, held_at=held)
