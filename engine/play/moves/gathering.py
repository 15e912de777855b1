"""Turning effects on roles into effects on characters."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.model.items import Gathered
from engine.model.state import State
from engine.play.readings import Roles, hold, times
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    CHOSEN,
    OTHERS,
    Ask,
    ChangeHooks,
    ChangeTrack,
    Effect,
    If,
    Say,
    Step,
    affected,
)
from engine.sight import audience


def cast_as(state: State, who: str, roles: Roles, picked: str | None = None) -> list[str]:
    """Which characters `who` is. Someone with no sheet is none."""
    if who == OTHERS:
        here = audience(roles.privacy)
        return [c.id for c in state.in_play if c.player and c.id != roles.roller and here.knows(c)]
    key = {"roller": roles.roller, "target": roles.target, CHOSEN: picked}.get(who)
    return [key] if key else []


def gather(
    game: Game, state: State, steps: Iterable[Step], roles: Roles, picked: str | None = None
) -> Iterator[Gathered]:
    """Only for steps that say and ask nothing."""
    for step in steps:
        if isinstance(step, If):
            branch = step.then if hold(game, state, step.tests, roles) else step.otherwise
            yield from gather(game, state, branch, roles, picked)
        elif not isinstance(step, Say | Ask):
            yield from _gather(game, state, step, roles, picked)


def _gather(game: Game, state: State, effect: Effect, roles: Roles, picked: str | None) -> Iterator[Gathered]:
    if isinstance(effect, ChangeTrack) and effect.per:
        effect = replace(
            effect, by=min(max(effect.by * times(game, state, effect.per, roles), -10), 10), per=None
        )
        if not effect.by:
            return
    for key in cast_as(state, affected(effect), roles, picked):
        if isinstance(effect, ChangeHooks):
            yield from (
                Gathered(effect, key, other)
                for other in cast_as(state, effect.subject, roles, picked)
                if other != key
            )
        else:
            yield Gathered(effect, key)
