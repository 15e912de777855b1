"""Costs: effects that are paid first and in full, or not at all."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.model.changes import Trace
from engine.model.items import Gathered, Move
from engine.model.state import State
from engine.play.conditions.owed import owe, owed, unmarked
from engine.play.core.turn import Turn
from engine.play.moves.effects import apply_effects
from engine.play.moves.gathering import gather
from engine.play.readings import Roles, level, unmet
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    OTHERS,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    TakeCondition,
    Test,
    affected,
)


def short_of(game: Game, state: State, move: Move, cost: Sequence[Effect], roles: Roles) -> str | None:
    """Why `cost` can't be paid in full, if it can't, on top of the conditions that `move` has yet to mark."""
    if not cost:
        return None
    state = replace(state, open=(*(item for item in state.open if item.id != move.id), move))
    running: Counter[tuple[object, ...]] = Counter()
    for effect in cost:
        if (
            isinstance(effect, GrantBonus | GrantTag)
            and effect.remove
            and (needed := _lacking(game, state, effect, roles))
        ):
            return f"it needs {needed}"
        payments = list(gather(game, state, [effect], roles))
        if not payments and not getattr(effect, "per", None) and not _is_on_others(effect):
            return "it takes a target with a sheet"
        for payment in payments:
            if reason := _short_of(game, state, payment, running):
                return reason
    return None


def _is_on_others(effect: Effect) -> bool:
    """There may be none, and then nothing is owed."""
    return affected(effect) == OTHERS or (isinstance(effect, ChangeHooks) and effect.subject == OTHERS)


def _short_of(
    game: Game, state: State, payment: Gathered, running: Counter[tuple[object, ...]]
) -> str | None:
    sheet, effect = state.character(payment.character), payment.effect

    def beyond(what: str, now: int, by: int, least: int = 0, most: int | None = None) -> str | None:
        running[sheet.id, what] += by
        after = now + running[sheet.id, what]
        if after < least or (most is not None and by > 0 and after > most):
            bound = f"below {least}" if by < 0 else f"above {most}"
            return f"{sheet.name}'s {what} would go {bound}, from {now}"
        return None

    match effect:
        case ChangeTrack(track=key, by=by) if key in game.tracks:
            return beyond(
                game.tracks[key].name, level(game, state, sheet.id, key), by, 0, game.tracks[key].top
            )
        case ChangeHooks(hooks=by) if payment.subject:
            what = f"{game.words.hooks} in {state.names[payment.subject]}"
            return beyond(what, sheet.hooks.get(payment.subject, 0), by, 0, game.hook_rules.most)
        case GiveExperience(experience=by):
            return beyond(game.words.experience, sheet.experience, by)
        case ChangeStat(stat=key, by=by) if key in game.stats:
            return beyond(game.stats[key].name, sheet.stats[key], by, *game.stat_range)
        case TakeCondition(condition=key):
            free = unmarked(game, sheet)
            if key not in (ANY, *free):
                return f"{sheet.name} is {name_of(game.conditions, key)} already"
            if beyond("free", len(free) - owed(state, sheet.id), -1):
                return f"{sheet.name} has no condition left to mark"
        case ClearCondition(clear=key):
            if (
                key not in (ANY, ALL, *sheet.conditions)
                or sheet.villain
                or beyond("marked", len(sheet.conditions), -1)
            ):
                return f"{sheet.name} has no such condition to clear"
    return None


def pay(turn: Turn, move: Move, cost: Iterable[Effect], roles: Roles) -> tuple[Trace, tuple[Effect, ...]]:
    """What was paid, and the steps for the rest: which condition is a question on the move's own card."""
    later = tuple(e for e in cost if roles.roller == move.roller and _needs_a_choice(e))
    if not cost:
        return Trace(), ()
    now = [effect for effect in cost if effect not in later]
    with turn.tracing() as tracing:
        for undecided in apply_effects(turn, move, list(gather(turn.game, turn.state, now, roles))):
            if isinstance(undecided.effect, TakeCondition):
                owe(turn, undecided.character, 1, move.name)
                continue
            # An ally who helps is not asked: the condition marked longest goes.
            marked = turn.sheet(undecided.character).conditions[:1]
            apply_effects(turn, move, [Gathered(ClearCondition(key), undecided.character) for key in marked])
    return tracing.trace, later


def _needs_a_choice(effect: Effect) -> bool:
    return (isinstance(effect, TakeCondition) and effect.condition == ANY) or (
        isinstance(effect, ClearCondition) and effect.clear == ANY
    )


def _lacking(game: Game, state: State, effect: GrantBonus | GrantTag, roles: Roles) -> str | None:
    test = Test(bonus=effect.bonus) if isinstance(effect, GrantBonus) else Test(tag=effect.tag)
    return unmet(game, state, [replace(test, who="target" if effect.who == "target" else "roller")], roles)
