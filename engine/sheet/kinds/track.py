"""Tracks: Perils, counters, and the pools that the whole table shares."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.model.changes import EVERY, Delta, Edit, Slot, key_for
from engine.model.playing import Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.schema import sizes
from engine.rulebook.schema.parts import Track, name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeTrack, RaiseTop, Span
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_count, with_fields
from engine.sheet.kinds.target_counter import TARGET_COUNTER
from engine.sheet.kinds.toll import TOLL, tolls_of


class TrackKind(Kind):
    name, effects = "track", (ChangeTrack,)

    def slot(self, game: Game, character: str, key: str, aim: str = "") -> Slot:
        if key in game.tracks and game.tracks[key].each:
            return Slot(character, TARGET_COUNTER.name, key_for(key, aim))
        shared = key in game.tracks and game.tracks[key].shared
        return Slot("" if shared else character, self.name, key)

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.tracks

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return [key for key, track in game.tracks.items() if not (track.shared or track.each)]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        """A track's value, within its present top: the table may have changed or removed it since."""
        if slot.key not in game.tracks:
            return 0
        rule = track_of(game, state, slot.character, slot.key)
        levels = state.shared if rule.shared else state.character(slot.character).tracks
        return min(levels.get(slot.key, rule.start), rule.top)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        start = self.start(game, state, delta.slot)
        if not delta.character:
            return replace(state, shared=with_count(state.shared, delta.key, delta.after, start))
        tracks = state.character(delta.character).tracks
        return with_fields(state, delta.character, tracks=with_count(tracks, delta.key, delta.after, start))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        if why_still(game, state, slot.character, slot.key):
            return self.read(game, state, slot), self.read(game, state, slot)
        return 0, top(game, state, slot.character, slot.key)

    def follow(self, worksheet: Worksheet, delta: Delta) -> None:
        """Take the toll of a bar that empties in a fight, and refill it. The next time, it stays empty."""
        game, who = worksheet.game, delta.character
        bar = track_of(game, worksheet.state, who, delta.key)
        if not (bar.bar and delta.after == bar.brink and any(who in f.side for f in worksheet.state.fights)):
            return
        worksheet.reads.append(Slot(who, TOLL.name, EVERY))
        paid = tolls_of(game, worksheet.state.character(who))
        unpaid = {key: toll for key, toll in game.tolls.items() if key not in paid}
        first = [key for key, toll in unpaid.items() if toll.empties == delta.key][:1]
        for key in first or [key for key, toll in unpaid.items() if toll.out]:
            worksheet.make(TOLL, Edit(Slot(who, TOLL.name, key), 1))
        if first:
            worksheet.make(self, Edit(delta.slot, to=bar.start))

    def is_veiled(self, state: State, slot: Slot) -> bool:
        return bool(slot.character) and slot.key in state.character(slot.character).veiled

    def slack(self, game: Game, state: State, slot: Slot) -> Bounds:
        """The values between empty and full, as either end may bring a Crisis or set off a reaction."""
        return 1, top(game, state, slot.character, slot.key) - 1

    def start(self, game: Game, state: State, slot: Slot) -> int:
        return track_of(game, state, slot.character, slot.key).start if slot.key in game.tracks else 0

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        # A table may have removed or shrunk a counter of its own, which may stand in for an unofficial one.
        fixed = {key: track for key, track in (game.base or game).tracks.items() if not track.unofficial}
        return all(0 < n <= sizes.TOP for n in sheet.tops.values()) and all(
            0 <= n <= (top(game, state, sheet.id, key) if key in fixed else sizes.TOP)
            for key, n in sheet.tracks.items()
        )

    def edit(self, game: Game, effect: ChangeTrack, character: str, subject: str, people: People) -> Edit:
        return Edit(self.slot(game, character, effect.track, subject), to=effect.to)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return edit.slot.key in game.tracks and game.tracks[edit.slot.key].shared != bool(edit.slot.character)

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return self.slot(game, character, key, roles.other_end(character))

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        return game.tracks[edit.slot.key].span if edit.slot.key in game.tracks else None

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.tracks, slot.key)


class TopKind(Kind):
    """How far one sheet's track goes. The sheet keeps only how much it has been raised."""

    name, effects = "top", (RaiseTop,)

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        varied = {*self.keys(game, sheet), *(key for book in game.playbooks for key in book.tops)}
        return [key for key in game.tracks if key in varied]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return top(game, state, slot.character, slot.key) if slot.key in game.tracks else 0

    def write(self, game: Game, state: State, delta: Delta) -> State:
        track = delta.slot._replace(kind=TRACK.name)
        now, raised = TRACK.read(game, state, track), super().read(game, state, delta.slot) + delta.by
        state = super().write(game, state, replace(delta, after=raised))
        return TRACK.write(
            game, state, Delta(*track, now, min(now, delta.after))
        )  # Its start may have moved.

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Change the tops. A track that starts at its top rises with it."""
        earlier = len(worksheet.deltas)
        super().resolve(worksheet, edits)
        for delta in worksheet.deltas[earlier:]:
            if delta.by > 0 and (rule := worksheet.game.tracks[delta.key]).start == rule.top:
                worksheet.make(TRACK, Edit(delta.slot._replace(kind=TRACK.name), delta.by))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return max(self.read(game, state, slot) - super().read(game, state, slot), 1), sizes.TOP

    def slack(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 1, 0  # None: whatever its track does rests on it.

    def edit(self, game: Game, effect: RaiseTop, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, effect.top))

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return (rule := game.tracks.get(edit.slot.key)) is not None and not (rule.shared or rule.each)

    def touched(self, delta: Delta) -> list[Slot]:
        return [delta.slot, delta.slot._replace(kind=TRACK.name)]

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return f"Top {name_of(game.tracks, slot.key)}"


TRACK, TOP = TrackKind(), TopKind()


def track_of(game: Game, state: State, character: str, key: str) -> Track:
    """A track's rule, with the top, start and brink that it has on this character's sheet."""
    rule = game.tracks[key]
    if rule.shared or not character:
        return rule
    sheet = state.character(character)
    raised = sheet.held(TOP.name).get(key, 0)
    return rule.with_top(min(sheet.tops.get(key, rule.top) + raised, sizes.TOP))


def top(game: Game, state: State, character: str, key: str) -> int:
    return track_of(game, state, character, key).top


def is_at_brink(game: Game, state: State, character: str, key: str) -> bool:
    """Whether a track stands where its Crisis comes, if it has one. An enemy's bar has none."""
    rule = track_of(game, state, character, key)
    at_brink = bool(rule.crisis) and level(game, state, character, key) == rule.brink
    return at_brink and key not in state.character(character).veiled


def level(game: Game, state: State, character: str, track: str) -> int:
    """Where a track stands."""
    return TRACK.read(game, state, Slot(character, TRACK.name, track))


def why_still(game: Game, state: State, character: str, key: str) -> str:
    """Why a bar that lasts only a fight can't change now, if it can't."""
    if game.tracks[key].resets != "fight":
        return ""
    fight, sheet = state.fight_of(character), state.character(character)
    if fight is None:
        return f"{sheet.name} is in no fight, and {game.tracks[key].name} is full when one starts."
    if character in fight.withdrawn:
        return f"{sheet.name} has withdrawn, and is out of harm's way."
    if character not in fight.side:
        return "" if key == game.bars[0] else f"An enemy has only {game.tracks[game.bars[0]].name}."
    is_out = any(game.tolls[toll].out for toll in tolls_of(game, sheet))
    return f"{sheet.name} is out of the fight." if is_out else ""
