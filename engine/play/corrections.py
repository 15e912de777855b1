"""The GM's word on a sheet: set-up, the story's toll, and mending mistakes."""

from engine import limits
from engine.actions import AdjustExperience, AdjustHooks, AdjustTrack, SetStat, SetTag
from engine.events import Ruled
from engine.play import sheets
from engine.play.lookups import character_in, choose
from engine.play.spreads import check_stat
from engine.play.tracks import set_track
from engine.play.turn import Turn
from engine.refusals import Refused
from engine.rulebook.rules import names
from engine.state import Tag
from engine.text import fold, signed, tidy


def _rule(turn: Turn, by: int, reason: str, what: str, now: int, top: int | None = None) -> None:
    if not 0 < abs(by) <= limits.GM_CHANGE:
        raise Refused(f"“by” is from −{limits.GM_CHANGE} to +{limits.GM_CHANGE}, and 0 would change nothing.")
    if now == (0 if by < 0 else top):
        raise Refused(f"{what} can't go {'below' if by < 0 else 'above'} {now}, so nothing changed.")
    turn.emit(Ruled(tidy(reason, limits.NOTE, "reason")))


def adjust_track(turn: Turn, deed: AdjustTrack) -> None:
    turn.require("tracks")
    character = character_in(turn, "character")
    key = choose(turn, "track", names(turn.game.tracks), turn.game.words.track)
    track, now = turn.game.tracks[key], character.tracks.get(key, 0)
    _rule(turn, deed.by, deed.reason, f"{character.name}'s {track.name}", now, track.top)
    set_track(turn, character.id, key, now + deed.by)


def adjust_hooks(turn: Turn, deed: AdjustHooks) -> None:
    turn.require("Hooks")
    holder, subject = character_in(turn, "character"), character_in(turn, "target")
    if holder.id == subject.id:
        raise Refused(f"{holder.name} can only hold Hooks in someone else. Name another target.")
    _rule(
        turn,
        deed.by,
        deed.reason,
        f"{holder.name}'s Hooks in {subject.name}",
        holder.hooks.get(subject.id, 0),
    )
    sheets.add_hooks(turn, holder.id, subject.id, deed.by)


def adjust_experience(turn: Turn, deed: AdjustExperience) -> None:
    turn.require("Experience")
    character = character_in(turn, "character")
    _rule(turn, deed.by, deed.reason, f"{character.name}'s Experience", character.experience)
    sheets.add_experience(turn, character.id, deed.by)


def set_stat(turn: Turn, deed: SetStat) -> None:
    character, stats = character_in(turn, "character"), names(turn.game.stats)
    stat = choose(turn, "stat", stats, turn.game.words.stat)
    if check_stat(turn.game, stat, deed.value) == character.stats[stat]:
        raise Refused(f"{character.name}'s {stats[stat]} is {signed(deed.value)} already.")
    turn.emit(Ruled())
    sheets.set_stat(turn, character.id, stat, deed.value)


def set_tag(turn: Turn, deed: SetTag) -> None:
    character = character_in(turn, "character")
    text = tidy(deed.text, limits.NOTE, "tag", required=True)
    turn.emit(Ruled())
    if deed.remove:
        if not character.tags:
            raise Refused(f"{character.name} has no tags to remove.")
        tags = {tag.text: tag for tag in character.tags}
        sheets.remove_tag(turn, character.id, tags[choose(turn, "text", {key: key for key in tags}, "tag")])
    elif any(fold(tag.text) == fold(text) for tag in character.tags):
        raise Refused(f"{character.name} has that tag already. Use “remove” to take it off.")
    elif len(character.tags) >= limits.TAGS:
        raise Refused(f"A sheet holds {limits.TAGS} tags. Use “remove” to take one off first.")
    else:
        sheets.add_tag(turn, character.id, Tag(text))
