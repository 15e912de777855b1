"""Of what a move's steps would do, only what really would happen to the sheets as they are."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.campaign import Campaign
from engine.model.items import Gathered, Move
from engine.play.moves.choices import roles_in
from engine.play.moves.gathering import gather
from engine.play.readings import hold, level
from engine.rulebook.schema.steps import (
    Ask,
    ChangeHooks,
    ChangeTrack,
    ClearCondition,
    GiveExperience,
    GrantBonus,
    If,
    Say,
    Step,
)


class Due:
    """Follows the numbers through a run of effects, so that each is judged after those before it."""

    def __init__(self, campaign: Campaign, move: Move, before: Iterable[Gathered] = ()) -> None:
        self._game, self._state, self._move = campaign.game, campaign.state, move
        self._so_far: Counter[tuple[str, str]] = Counter()
        self.effects = [real for gathered in before if (real := self._real(gathered))]

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        kept: list[Step] = []
        roles = roles_in(self._move)
        for step in steps:
            if isinstance(step, If):
                kept += self.steps(
                    step.then if hold(self._game, self._state, step.tests, roles) else step.otherwise
                )
            elif isinstance(step, Say | Ask) or "chosen" in (
                getattr(step, "who", ""),
                getattr(step, "holder", ""),
                getattr(step, "over", ""),
            ):
                kept.append(step)
            else:
                reals = [self._real(gathered) for gathered in gather(self._game, self._state, [step], roles)]
                kept += [real.effect for real in reals if real][:1]
        return kept

    def _real(self, gathered: Gathered) -> Gathered | None:
        if gathered.character not in self._state.names:
            return None
        sheet = self._state.character(gathered.character)
        match gathered.effect:
            case ChangeHooks(hooks=by):
                held = sheet.hooks.get(gathered.subject or "", 0)
                field, by = (
                    "hooks",
                    self._within((sheet.id, gathered.subject or ""), held, by, self._game.hook_rules.most),
                )
            case GiveExperience(experience=by):
                field, by = "experience", self._within((sheet.id, ""), sheet.experience, by, None)
            case ChangeTrack(track=key, by=by, to=None) if key in self._game.tracks:
                now = level(self._game, self._state, sheet.id, key)
                field, by = "by", self._within((sheet.id, f"#{key}"), now, by, self._game.tracks[key].top)
            case ChangeTrack(track=key, to=int(to)) if key in self._game.tracks:
                self._so_far[sheet.id, f"#{key}"] = to - level(self._game, self._state, sheet.id, key)
                return gathered
            case ChangeTrack():  # The table has removed it.
                return None
            case ClearCondition(clear=key) if (
                not sheet.conditions or key in self._game.conditions.keys() - set(sheet.conditions)
            ):
                return None
            case GrantBonus(bonus=key, remove=True) if key not in sheet.bonuses:
                return None
            case _:
                return gathered
        return replace(gathered, effect=replace(gathered.effect, **{field: by})) if by else None

    def _within(self, key: tuple[str, str], now: int, by: int, top: int | None) -> int:
        """A move's changes to one number are added up first, and only then kept within its bounds."""

        def bounded() -> int:
            value = max(now + self._so_far[key], 0)
            return value if top is None else min(value, max(top, now))

        before = bounded()
        self._so_far[key] += by
        return bounded() - before
