"""Raising or lowering a value by hand, whatever its kind: any for a GM, and for a player those she keeps."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Adjust, AdjustOwn
from engine.model.changes import AimedKey, Edit, Slot
from engine.model.events import Ruled
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.play.core.changes import commit
from engine.play.core.turn import Turn
from engine.play.moves.known import counters
from engine.play.who.authority import acting, authorise_change
from engine.play.who.lookups import character_in
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import Worksheet
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.one_off import ONE_OFF
from engine.sheet.kinds.tag import TAG, losing, worn
from engine.sheet.kinds.target_counter import TARGET_COUNTER
from engine.sheet.kinds.track import TRACK
from engine.text import plain, tidy


class Nudge(NamedTuple):
    """One step up or down that a slot has room for."""

    slot: Slot
    by: int
    label: str

    @property
    def key(self) -> str:
        """An id for the slot that is short enough for a control, however long a tag is."""
        return f"{self.slot.kind}.{crc32(self.slot.key.encode()):x}"


def nudges(game: Game, state: State, sheet: Character, by: int, *, gm: bool) -> list[Nudge]:
    """Each value on a sheet that could go this way. Tracks come first, as they change most."""
    return sorted(_nudges(game, state, sheet, by, gm), key=lambda nudge: nudge.slot.kind != TRACK.name)


def _slots(game: Game, state: State, sheet: Character) -> Iterator[Slot]:
    """A sheet's slots, less the counters of other people's moves, and the shared ones that players mark."""
    tracks = [*counters(game, sheet), *counters(game, sheet, each=True)]
    tracks += [key for key, track in game.tracks.items() if track.on_every_sheet]
    for kind in (kind for kind in KINDS.values() if kind.effects or kind in (ONE_OFF, TARGET_COUNTER)):
        for key in kind.possible(game, state, sheet):
            unused = kind in (TRACK, TARGET_COUNTER) and AimedKey.of(key).key not in tracks
            if not unused or key in kind.keys(game, sheet):
                yield Slot(sheet.id, kind.name, key)
    yield from (Slot("", TRACK.name, key) for key, t in game.tracks.items() if t.shared and t.player_marks)


def _nudges(game: Game, state: State, sheet: Character, by: int, gm: bool) -> Iterator[Nudge]:
    for slot in (slot for slot in _slots(game, state, sheet) if gm or _is_players(game, slot)):
        kind = KINDS[slot.kind]
        now, (least, most) = kind.read(game, state, slot), kind.bounds(game, state, slot)
        name, then = kind.called(game, state, slot), now + (1 if by > 0 else -1)
        if then < least or (by > 0 and most is not None and then > most):
            continue
        if kind.is_number:
            yield Nudge(slot, by, f"{name} {now} → {then}".replace(" -", " −"))
        elif by < 0 or not now:
            yield Nudge(slot, by, f"{'Add' if by > 0 else 'Remove'} {kind.name}: {name}")


def _is_players(game: Game, slot: Slot) -> bool:
    if slot.kind == TRACK.name:
        return game.tracks[slot.key].is_players
    return slot.kind in (TAG.name, TARGET_COUNTER.name)


def adjust(turn: Turn, deed: Adjust) -> None:
    sheet = character_in(turn, "character")
    slot = _meant(turn, replace(deed, character=sheet.id), gm=True)
    turn.emit(Ruled())
    _make(turn, Edit(slot, deed.by))


def adjust_own(turn: Turn, deed: AdjustOwn) -> None:
    sheet = acting(turn)
    if deed.tag:
        edit = new_tag(turn, sheet, deed.tag)
    else:
        edit = Edit(_meant(turn, replace(deed, character=sheet.id), gm=False), deed.by)
    authorise_change(turn, sheet, "act")
    _make(turn, edit)


def new_tag(turn: Turn, sheet: Character, typed: str) -> Edit:
    text = tidy(typed, limits.NOTE, "tag", required=True)
    if any(plain(tag.text) == plain(text) for tag in turn.seen.character(sheet.id).tags):
        raise Refused(f"{sheet.name} has that tag already.")
    if len(sheet.tags) >= limits.TAGS:
        raise Refused(f"A sheet holds {limits.TAGS} tags. Take one off first.")
    return Edit(Slot(sheet.id, TAG.name, text), 1, tag=Tag(text, privacy=turn.privacy))


def check_amount(by: int) -> None:
    if not 0 < abs(by) <= limits.GM_CHANGE:
        raise Refused(f"“by” is from −{limits.GM_CHANGE} to +{limits.GM_CHANGE}, and 0 would change nothing.")


def _meant(turn: Turn, deed: Adjust | AdjustOwn, *, gm: bool) -> Slot:
    check_amount(deed.by)
    sheet, way = turn.seen.character(deed.character), "up" if deed.by > 0 else "down"
    ways = nudges(turn.game, turn.seen, sheet, deed.by, gm=gm)
    if found := next((nudge for nudge in ways if nudge.key == deed.slot), None):
        return found.slot
    if deed.slot or not ways:
        raise Refused(f"That can't go {way} on {sheet.name}'s sheet as it is now, so nothing changed.")
    completions = [Completion(nudge.label, replace(deed, slot=nudge.key)) for nudge in ways]
    raise Needs(f"What goes {way} on {sheet.name}'s sheet?", completions)


def _make(turn: Turn, edit: Edit) -> None:
    worksheet = Worksheet(turn.game, turn.state, turn.privacy)
    if edit.slot.kind == TAG.name and not edit.gains:  # One that she can see, and not its hidden twin.
        worksheet.make(TAG, losing(edit.slot.character, worn(turn.seen, edit.slot)[0]))
    else:
        KINDS[edit.slot.kind].resolve(worksheet, [edit])
    commit(turn, [delta for delta in worksheet.deltas if delta.by])
