"""Which stored fields are personal, and any stored value without one person's."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Settings
from engine.model.actions import Actor
from engine.model.events import Assigned, Closed, Joined, MissionStarted, Noted, Ruled, Undone
from engine.model.items import Bribe, Move, Open
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.story import Narration, Tie

T = TypeVar("T")
Fields = dict[tuple[type, str], str | None]  # Each with what takes the place of a forgotten person's.
Written = tuple[str, str]  # The id of the item that some words are in, if any, and the words.

SOMEONE = "0"

# From a tuple of ids, or a dict by id, theirs is left out.
PERSON_IDS: Fields = {
    (Actor, "person"): SOMEONE,
    (Assigned, "player"): SOMEONE,
    (Joined, "player"): SOMEONE,
    (Character, "player"): None,
    (Privacy, "by"): SOMEONE,
    (Privacy, "present"): SOMEONE,
    (Privacy, "shown_to"): SOMEONE,
    (Narration, "person"): SOMEONE,
    (Noted, "author"): SOMEONE,
    (State, "active"): SOMEONE,
    (Settings, "gms"): SOMEONE,
    (Settings, "people"): SOMEONE,
    (Settings, "no_dms"): SOMEONE,
    (Settings, "unheard"): SOMEONE,
}
# They are the words of whoever the value's own id field names, or else of whoever made the entry.
OWN_WORDS: Fields = {
    (Move, "note"): "",
    (Bribe, "request"): "(erased)",
    (Ruled, "reason"): "",
    (MissionStarted, "briefing"): "",
    (State, "briefing"): "",
    (Narration, "text"): "(erased)",
    (Noted, "text"): "(erased)",
    (Noted, "by"): "",
    (Tie, "words"): "",
    (Character, "ties"): "",
    (Character, "look"): "",
    (Character, "portrait"): "",
}
# Events that tell again what an earlier entry brought in, so the words in them may be anyone's.
RETELLINGS: tuple[type, ...] = (Closed, Undone)


@cache
def _personal(kind: type) -> tuple[dict[str, str | None], dict[str, str | None]]:
    ids, words = (
        {name: blank for (owner, name), blank in table.items() if issubclass(kind, owner)}
        for table in (PERSON_IDS, OWN_WORDS)
    )
    return ids, words


def words_in(value: object, item: str = "") -> Iterator[Written]:
    """The unsigned words that the maker of an entry wrote in it."""
    if isinstance(value, Struct) and not isinstance(value, RETELLINGS):
        item, (ids, words) = value.id if isinstance(value, Open) else item, _personal(type(value))
        signed = any(getattr(value, name) for name in ids)  # Then it says for itself whose words they are.
        for name in value.__struct_fields__:
            part = getattr(value, name)
            if name not in words:
                yield from words_in(part, item)
            elif part and part != words[name] and not signed:
                yield item, part
    elif isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from words_in(part, item)


@dataclass(frozen=True)
class Eraser:
    person: str
    written: Set[Written]  # By them, in this campaign.

    def clean(self, value: T, item: str = "", *, others: bool = False) -> T:
        """`others` is for an entry that someone else made, who may have typed the same words."""
        cleaned: Any = value
        if isinstance(value, str):
            if "<@" in value:
                cleaned = re.sub(f"<@!?{self.person}>", f"<@{SOMEONE}>", value)
        elif isinstance(value, tuple):
            cleaned = tuple(self.clean(part, item, others=others) for part in value)
        elif isinstance(value, dict):
            cleaned = {key: self.clean(part, item, others=others) for key, part in value.items()}
        elif isinstance(value, Struct):
            item = value.id if isinstance(value, Open) else item
            cleaned = self._clean_fields(
                value, item, others and not item and not isinstance(value, RETELLINGS)
            )
        return cast(T, cleaned)

    def _clean_fields(self, value: Struct, item: str, others: bool) -> Struct:
        ids, words = _personal(type(value))
        theirs = any(getattr(value, name) == self.person for name in ids)
        fields = {}
        for name in value.__struct_fields__:
            part = getattr(value, name)
            if name in ids:
                fields[name] = self._without_id(part, ids[name])
            elif name in words and isinstance(part, dict):
                fields[name] = {key: text for key, text in part.items() if not self._wrote(text, item)}
            elif name in words and part and (theirs or (not others and self._wrote(part, item))):
                fields[name] = words[name]
            else:
                fields[name] = self.clean(part, item, others=others)
        return replace(value, **fields)

    def _wrote(self, text: str, item: str) -> bool:
        return (item, text) in self.written or ("", text) in self.written

    def _without_id(self, part: object, blank: str | None) -> object:
        if isinstance(part, tuple):
            return tuple(key for key in part if key != self.person)
        if isinstance(part, dict):
            return {key: item for key, item in part.items() if key != self.person}
        return blank if part == self.person else part
