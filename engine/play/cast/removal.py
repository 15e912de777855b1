"""Striking out a character who was made in error or in malice."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from engine.model.actions import RemoveCharacter
from engine.model.events import Removed, Ruled
from engine.model.open_items import Fight, SessionZero
from engine.model.prompts import Completion, Needs
from engine.play.core.aims import follow_target
from engine.play.core.changes import shift
from engine.play.core.privacy import keep_private
from engine.play.core.turn import Turn
from engine.play.taking_back.dropping import drop
from engine.play.who.lookups import character_in
from engine.sheet.kinds.hooks import HOOKS

T = TypeVar("T")


def remove(turn: Turn, deed: RemoveCharacter) -> None:
    character = character_in(turn, "character", turn.state.characters)
    key = character.id
    if not deed.confirmed:
        yes = Completion(f"Yes, remove {character.name}", RemoveCharacter(key, confirmed=True))
        raise Needs(
            f"Remove {character.name}, sheet and all, with whatever is open that they had a hand in? To "
            "keep the sheet, use /character retire.",
            [yes],
        )
    keep_private(turn, key)
    turn.emit(Ruled())
    strike_out(turn, key)
    turn.emit(Removed(key))


def strike_out(turn: Turn, key: str) -> None:
    """Take a sheet out of the campaign, with all that refers to it."""

    def mentions(value: object) -> bool:
        return msgspec.json.encode(key) in msgspec.json.encode(value)

    def without(by_character: dict[str, T]) -> dict[str, T]:
        return {other: value for other, value in by_character.items() if other != key}

    turn.leave_behind(mentions, "changed")
    for item in turn.state.open:
        if isinstance(item, SessionZero):
            turn.keep(replace(item, ties=tuple(tie for tie in item.ties if not mentions(tie))))
        elif mentions(item) and not isinstance(item, Fight) and turn.state.item(item.id):
            drop(turn, item, "lapsed", forfeit=key)
    for holder in turn.state.characters:
        shift(turn, HOOKS, holder.id, key, -holder.hooks.get(key, 0))
    follow_target(turn, key)
    turn.loose.deltas.clear()
    cast = tuple(
        replace(
            other,
            ties=without(other.ties),
            ties_by=without(other.ties_by),
            starting_hooks=without(other.starting_hooks),
        )
        for other in turn.state.characters
        if other.id != key
    )
    active = {person: other for person, other in turn.state.active.items() if other != key}
    turn.state = replace(
        turn.state,
        characters=cast,
        active=active,
        unnarrated=tuple(m for m in turn.state.unnarrated if not mentions(m)),
    )
