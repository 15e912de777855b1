"""Tracks: Perils, counters, and the pools that the whole table shares."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.changes import Delta, Edit, Slot
from engine.model.items import Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.steps import ChangeTrack, Span
from engine.sheet.kind import Bounds, Kind, People, with_count, with_fields


class Track(Kind):
    name, effects = "track", (ChangeTrack,)

    def slot(self, game: Game, character: str, key: str) -> Slot:
        shared = key in game.tracks and game.tracks[key].shared
        return Slot("" if shared else character, self.name, key)

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.tracks

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return [key for key, track in game.tracks.items() if not track.shared]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        """The table may have changed or removed a track since a sheet was marked."""
        rule = game.tracks.get(slot.key)
        if rule is None:
            return 0
        levels = state.shared if rule.shared else state.character(slot.character).tracks
        return min(levels.get(slot.key, rule.start), rule.top)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        start = self.start(game, delta.key)
        if not delta.character:
            return replace(state, shared=with_count(state.shared, delta.key, delta.after, start))
        tracks = state.character(delta.character).tracks
        return with_fields(state, delta.character, tracks=with_count(tracks, delta.key, delta.after, start))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, game.tracks[slot.key].top

    def slack(self, game: Game, state: State, slot: Slot) -> Bounds:
        """Filling or emptying one may bring a Crisis, or set off a reaction."""
        return 1, game.tracks[slot.key].top - 1

    def start(self, game: Game, key: str) -> int:
        return game.tracks[key].start if key in game.tracks else 0

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        # A table may have removed or shrunk a counter of its own, which may stand in for an unofficial one.
        fixed = {key: track for key, track in (game.base or game).tracks.items() if not track.unofficial}
        return all(0 <= n <= (fixed[key].top if key in fixed else 20) for key, n in sheet.tracks.items())

    def edit(self, game: Game, effect: ChangeTrack, character: str, subject: str, people: People) -> Edit:
        return Edit(self.slot(game, character, effect.track), effect.by, effect.to)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return edit.slot.key in game.tracks and game.tracks[edit.slot.key].shared != bool(edit.slot.character)

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return self.slot(game, character, key)

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        return game.tracks[edit.slot.key].resets if edit.slot.key in game.tracks else None

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.tracks, slot.key)


TRACK = Track()


def level(game: Game, state: State, character: str, track: str) -> int:
    """Where a track stands."""
    return TRACK.read(game, state, Slot(character, TRACK.name, track))
