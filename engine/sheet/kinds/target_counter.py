"""Counters that are kept for each target, such as a grudge. The key is a track's, and whom it is about."""

from collections.abc import Iterable

from engine import limits
from engine.model.changes import AimedKey, Edit, Slot, key_for
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Span
from engine.sheet.kind import Bounds, Kind


class TargetCounterKind(Kind):
    """A counter kept for each target. A track's effects and tests come here if the track has `each`."""

    name = "target-counter"

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        tracks = [key for key, track in game.tracks.items() if track.each]
        others = [key_for(key, other.id) for key in tracks for other in state.in_play if other.id != sheet.id]
        return dict.fromkeys([*self.keys(game, sheet), *others])

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return min(super().read(game, state, slot), _top(game, slot))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        has_room = len([*self.keys(game, state.character(slot.character))]) < limits.TARGET_COUNTERS
        return 0, _top(game, slot) if has_room or super().read(game, state, slot) else 0

    def slack(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 1, _top(game, slot) - 1

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        aims = [AimedKey.of(key) for key in self.keys(game, sheet)]
        named = all(aim.character in state.names or 0 < len(aim.stranger) <= limits.TITLE for aim in aims)
        return len(aims) <= limits.TARGET_COUNTERS and named and super().is_sound(game, state, sheet)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        aim = AimedKey.of(edit.slot.key)
        return bool(_top(game, edit.slot) and (aim.stranger or aim.character in state.names))

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        track = game.tracks.get(AimedKey.of(edit.slot.key).key)
        return track.span if track else None

    def called(self, game: Game, state: State, slot: Slot) -> str:
        aim = AimedKey.of(slot.key)
        whom = state.names.get(aim.character, aim.stranger)
        return name_of(game.tracks, aim.key) + (f" ({whom})" if whom else "")


TARGET_COUNTER = TargetCounterKind()


def _top(game: Game, slot: Slot) -> int:
    """The counter's top, or 0 once the table has removed it."""
    track = game.tracks.get(AimedKey.of(slot.key).key)
    return track.top if track and track.each else 0
