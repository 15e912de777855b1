"""Which stored fields are personal, and any stored value without one person's.

To have Forget me reach some new words, store their author's id beside them, and add a row to `WORDS`.
"""

import re
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Settings
from engine.model.actions import Actor
from engine.model.events import Absent, Assigned, Joined, MissionStarted, Noted, Ruled
from engine.model.open_items import Bribe, Call, Move
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.story import SOMEONE, Correction, Narration, Tie
from engine.model.written import Written

T = TypeVar("T")


class Signed(NamedTuple):
    """How a field of words is signed. A dict of words has a dict of authors, with the same keys."""

    by: str  # The field that holds their author's id.
    erased: str = ""  # What takes their place.


WORDS: dict[tuple[type, str], Signed] = {
    (Move, "note"): Signed("author"),
    (Call, "note"): Signed("author"),
    (Bribe, "request"): Signed("author", "(erased)"),
    (Ruled, "reason"): Signed("author"),
    (MissionStarted, "briefing"): Signed("author"),
    (State, "briefing"): Signed("briefing_by"),
    (Narration, "text"): Signed("person", "(erased)"),
    (Noted, "text"): Signed("author", "(erased)"),
    (Noted, "by"): Signed("author"),
    (Written, "text"): Signed("author"),
    (Correction, "text"): Signed("authors"),
    (Tie, "words"): Signed("author"),
    (Character, "ties"): Signed("ties_by"),
    (Character, "look"): Signed("look_by"),
    (Character, "portrait"): Signed("portrait_by"),
}
# Each with what takes the place of a forgotten person's. From a tuple or a dict, theirs is left out.
PERSON_IDS: dict[tuple[type, str], str | None] = {
    (Actor, "person"): SOMEONE,
    (Assigned, "player"): SOMEONE,
    (Joined, "player"): SOMEONE,
    (Character, "player"): None,
    (Privacy, "by"): SOMEONE,
    (Privacy, "present"): SOMEONE,
    (Privacy, "shown_to"): SOMEONE,
    (State, "active"): SOMEONE,
    (State, "away"): SOMEONE,
    (Absent, "person"): SOMEONE,
    (Settings, "gms"): SOMEONE,
    (Settings, "people"): SOMEONE,
    (Settings, "no_dms"): SOMEONE,
    (Settings, "unheard"): SOMEONE,
} | {(kind, signed.by): SOMEONE for (kind, _), signed in WORDS.items()}


@cache
def _personal(kind: type) -> tuple[dict[str, str | None], dict[str, Signed]]:
    return (
        {name: blank for (owner, name), blank in PERSON_IDS.items() if issubclass(kind, owner)},
        {name: signed for (owner, name), signed in WORDS.items() if issubclass(kind, owner)},
    )


def without(person: str, value: T) -> T:
    """`value` with neither this person's id nor their words, however deep they lie."""
    cleaned: Any = value
    if isinstance(value, str):
        cleaned = re.sub(f"<@!?{person}>", "@someone", value) if person in value else value
    elif isinstance(value, tuple):
        cleaned = tuple(without(person, part) for part in value)
    elif isinstance(value, dict):
        cleaned = {key: without(person, part) for key, part in value.items()}
    elif isinstance(value, Struct):
        fields = {name: _field_without(person, value, name) for name in value.__struct_fields__}
        cleaned = replace(value, **fields)
    return cast(T, cleaned)


def _field_without(person: str, value: Struct, name: str) -> object:
    (ids, words), part = _personal(type(value)), getattr(value, name)
    if name in ids:
        if isinstance(part, tuple):
            return tuple(key for key in part if key != person)
        if isinstance(part, dict):
            return {key: item for key, item in part.items() if person not in (key, item)}
        return ids[name] if part == person else part
    if name in words:
        author = getattr(value, words[name].by)
        if isinstance(part, dict):
            part = {key: text for key, text in part.items() if author.get(key) != person}
        elif part and person in (author if isinstance(author, tuple) else [author]):
            return words[name].erased
    return without(person, part)
