"""A GM's commands that name a value on a sheet: a track, Hooks, Experience, a stat or a tag."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import AdjustExperience, AdjustHooks, AdjustTrack, SetStat, SetTag
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.play.cast.by_hand import check_amount, new_tag
from engine.play.core.changes import alter, commit
from engine.play.core.turn import Turn
from engine.play.who.lookups import character_in, choose
from engine.refusals import Refused
from engine.rulebook.schema.parts import names
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.experience import EXPERIENCE
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.kinds.stat import STAT
from engine.sheet.kinds.tag import losing
from engine.sheet.kinds.track import TRACK, why_still
from engine.sheet.resolving import resolve_edit
from engine.text import signed, tidy
from engine.typed.spreads import check_stat


def _adjust(turn: Turn, slot: Slot, deed: AdjustTrack | AdjustHooks | AdjustExperience) -> None:
    check_amount(deed.by)
    deltas = resolve_edit(turn.game, turn.state, Edit(slot, deed.by))
    if not deltas[0].by:
        whose = f"{turn.sheet(slot.character).name}'s " if slot.character else ""
        what, way = KINDS[slot.kind].called(turn.game, turn.state, slot), "below" if deed.by < 0 else "above"
        raise Refused(f"{whose}{what} can't go {way} {deltas[0].before}, so nothing changed.")
    reason = tidy(deed.reason, limits.NOTE, "reason")
    turn.emit(Ruled(reason, turn.actor.person if reason else ""))
    commit(turn, deltas)


def adjust_track(turn: Turn, deed: AdjustTrack) -> None:
    turn.require("tracks")
    game = turn.game
    labels = names(game.tracks)
    # A table may have a counter of its own with a bar's name.
    twins = [key for key in game.bars if [*labels.values()].count(labels[key]) > 1]
    key = choose(
        turn, "track", labels | {key: f"{labels[key]} in a fight" for key in twins}, game.words.track
    )
    track, turn.deed = game.tracks[key], replace(turn.deed, track=key)
    if track.each:
        raise Refused(f"{track.name} is kept for each target. Change one on that sheet's page of /screen.")
    owner = "" if track.shared else character_in(turn, "character").id
    if reason := why_still(game, turn.state, owner, key):
        raise Refused(f"{reason} Nothing changed.")
    _adjust(turn, Slot(owner, TRACK.name, key), deed)


def adjust_hooks(turn: Turn, deed: AdjustHooks) -> None:
    turn.require("Hooks")
    holder, subject = character_in(turn, "character"), character_in(turn, "target")
    if holder.id == subject.id:
        raise Refused(
            f"{holder.name} can only hold {turn.game.words.hooks} in someone else. Name another target."
        )
    _adjust(turn, Slot(holder.id, HOOKS.name, subject.id), deed)


def adjust_experience(turn: Turn, deed: AdjustExperience) -> None:
    turn.require("Experience")
    _adjust(turn, Slot(character_in(turn, "character").id, EXPERIENCE.name), deed)


def set_stat(turn: Turn, deed: SetStat) -> None:
    character, stats = character_in(turn, "character"), names(turn.game.stats)
    stat = choose(turn, "stat", stats, turn.game.words.stat)
    if check_stat(turn.game, stat, deed.value) == character.stats[stat]:
        raise Refused(f"{character.name}'s {stats[stat]} is {signed(deed.value)} already.")
    turn.emit(Ruled())
    alter(turn, Edit(Slot(character.id, STAT.name, stat), to=deed.value))


def set_tag(turn: Turn, deed: SetTag) -> None:
    character = character_in(turn, "character")
    turn.emit(Ruled())
    if not deed.remove:
        alter(turn, new_tag(turn, character, deed.text))
    elif tags := {tag.text: tag for tag in character.tags}:
        alter(turn, losing(character.id, tags[choose(turn, "text", {key: key for key in tags}, "tag")]))
    else:
        raise Refused(f"{character.name} has no tags to remove.")
