"""The GM's word on a sheet: set-up, the story's toll, and mending mistakes."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import AdjustExperience, AdjustHooks, AdjustTrack, SetStat, SetTag
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.model.sheets import Tag
from engine.play.core.changes import alter, shift
from engine.play.core.lookups import character_in, choose
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.rulebook.schema.rules import names
from engine.sheet.kinds.experience import EXPERIENCE
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.kinds.stat import STAT
from engine.sheet.kinds.tag import TAG, losing
from engine.sheet.kinds.track import TRACK, level, top
from engine.text import plain, signed, tidy
from engine.typed.spreads import check_stat


def _rule(turn: Turn, by: int, reason: str, what: str, now: int, top: int | None = None) -> None:
    if not 0 < abs(by) <= limits.GM_CHANGE:
        raise Refused(f"“by” is from −{limits.GM_CHANGE} to +{limits.GM_CHANGE}, and 0 would change nothing.")
    if now == (0 if by < 0 else top):
        raise Refused(f"{what} can't go {'below' if by < 0 else 'above'} {now}, so nothing changed.")
    reason = tidy(reason, limits.NOTE, "reason")
    turn.emit(Ruled(reason, turn.actor.person if reason else ""))


def adjust_track(turn: Turn, deed: AdjustTrack) -> None:
    turn.require("tracks")
    game = turn.game
    key = choose(turn, "track", names(game.tracks), game.words.track)
    track, turn.deed = game.tracks[key], replace(turn.deed, track=key)
    if track.each:
        raise Refused(f"{track.name} is kept for each target. Change one on that sheet's page of /screen.")
    character = None if track.shared else character_in(turn, "character")
    owner, whose = (character.id, f"{character.name}'s ") if character else ("", "")
    now = level(game, turn.state, owner, key)
    _rule(turn, deed.by, deed.reason, whose + track.name, now, top(game, turn.state, owner, key))
    shift(turn, TRACK, owner, key, deed.by)


def adjust_hooks(turn: Turn, deed: AdjustHooks) -> None:
    turn.require("Hooks")
    holder, subject = character_in(turn, "character"), character_in(turn, "target")
    if holder.id == subject.id:
        raise Refused(
            f"{holder.name} can only hold {turn.game.words.hooks} in someone else. Name another target."
        )
    _rule(
        turn,
        deed.by,
        deed.reason,
        f"{holder.name}'s {turn.game.words.hooks} in {subject.name}",
        holder.hooks.get(subject.id, 0),
        turn.game.hook_rules.most,
    )
    shift(turn, HOOKS, holder.id, subject.id, deed.by)


def adjust_experience(turn: Turn, deed: AdjustExperience) -> None:
    turn.require("Experience")
    character = character_in(turn, "character")
    _rule(
        turn, deed.by, deed.reason, f"{character.name}'s {turn.game.words.experience}", character.experience
    )
    shift(turn, EXPERIENCE, character.id, "", deed.by)


def set_stat(turn: Turn, deed: SetStat) -> None:
    character, stats = character_in(turn, "character"), names(turn.game.stats)
    stat = choose(turn, "stat", stats, turn.game.words.stat)
    if check_stat(turn.game, stat, deed.value) == character.stats[stat]:
        raise Refused(f"{character.name}'s {stats[stat]} is {signed(deed.value)} already.")
    turn.emit(Ruled())
    alter(turn, Edit(Slot(character.id, STAT.name, stat), to=deed.value))


def set_tag(turn: Turn, deed: SetTag) -> None:
    character = character_in(turn, "character")
    text = tidy(deed.text, limits.NOTE, "tag", required=True)
    turn.emit(Ruled())
    if deed.remove:
        if not character.tags:
            raise Refused(f"{character.name} has no tags to remove.")
        tags = {tag.text: tag for tag in character.tags}
        alter(turn, losing(character.id, tags[choose(turn, "text", {key: key for key in tags}, "tag")]))
    elif any(plain(tag.text) == plain(text) for tag in character.tags):
        raise Refused(f"{character.name} has that tag already. Use “remove” to take it off.")
    elif len(character.tags) >= limits.TAGS:
        raise Refused(f"A sheet holds {limits.TAGS} tags. Use “remove” to take one off first.")
    else:
        alter(turn, Edit(Slot(character.id, TAG.name, text), 1, tag=Tag(text, privacy=turn.privacy)))
