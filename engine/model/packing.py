"""A state as JSON in which the rules that its moves hold are written once.

Within an item, each sizeable value that holds rules is cut out as a *piece*, and its digest is left in its
place. Which values those are is read from their types, so a new field needs nothing here. Each finished move
is a piece too, and so is the trail, as they stay the same through many states.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple, cast, get_args, get_type_hints

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from engine.files import weight_of
from engine.model.cache import Cache
from engine.model.open_items import Finished, Open
from engine.model.state import State

# No text that anyone types can look like this: the encoder escapes quotes, and writes no space after a key.
_REFERENCE, _REFERENCES = b'{"piece": "%b"}', re.compile(r'\{"piece": "(\w+)"\}')
# In bytes. A member of a long list is worth cutting out sooner, as other lists will have most of them.
_SIZEABLE, _SMALL = 256, 64
_LONG = 8  # Members.


class Packed(NamedTuple):
    json: bytes
    pieces: dict[str, bytes]  # All that it needs, by digest.
    weight: int  # About how many bytes it comes to in memory, with those put back.
    cut: int = 0  # How much of that weight is theirs.


# Values never change, so each is packed once. Each is kept beside its result, so that no other gets its id.
_packed: Cache[tuple[object, Packed]] = Cache(2048, 64 * 1024**2)


def pack(state: State) -> Packed:
    if not state.trail:
        return _pack(state)
    trail = _known(state.trail) or _remember(state.trail, _cut_out(_whole(state.trail)))
    rest = _pack(replace(state, trail=Raw(trail.json)))
    return Packed(rest.json, rest.pieces | trail.pieces, rest.weight + trail.cut)


def _known(value: object, longest: int | None = None) -> Packed | None:
    found = _packed.get((id(value), longest))
    return found[1] if found else None


def _remember(value: object, packed: Packed, longest: int | None = None) -> Packed:
    _packed.put((id(value), longest), (value, packed), packed.weight)
    return packed


def _whole(value: object) -> Packed:
    text = json.encode(value)
    return Packed(text, {}, weight_of(text))


def _pack(value: object, in_item: bool = False) -> Packed:
    """A value whose members are packed, each by `_part`."""
    longest = None
    if in_item or isinstance(value, Open):
        longest = _SMALL if isinstance(value, tuple) and len(value) > _LONG else _SIZEABLE
    if isinstance(value, tuple):
        parts = [_part(member, longest) for member in value]
        return _made_of(b"[%b]" % b",".join([part.json for part in parts]), parts)
    if isinstance(value, dict):
        members = {key: _part(member, longest) for key, member in value.items()}
        return _made_of(json.encode({key: Raw(part.json) for key, part in members.items()}), members.values())
    kind: type = type(value)
    fields = ((name, getattr(value, name)) for name in _fields_with_rules(kind))
    members = {name: part for name, member in fields if member and (part := _part(member, longest)).pieces}
    plain = (
        replace(cast(Struct, value), **{name: Raw(part.json) for name, part in members.items()})
        if members
        else value
    )
    return _made_of(json.encode(plain), members.values())


def _made_of(text: bytes, parts: Iterable[Packed]) -> Packed:
    pieces: dict[str, bytes] = {}
    cut = 0
    for part in parts:
        pieces |= part.pieces
        cut += part.cut
    return Packed(text, pieces, weight_of(text) + cut, cut)


def unpack(text: str, pieces: Mapping[str, str]) -> str:
    """Packed JSON, with each piece put back."""

    @cache
    def piece(digest: str) -> str:
        if digest not in pieces:
            raise DecodeError("a state refers to a piece that is missing")
        return whole(pieces[digest])

    def whole(text: str) -> str:
        return _REFERENCES.sub(lambda found: piece(found[1]), text)

    return whole(text)


def digests(text: str) -> list[str]:
    """The digests of the pieces that packed JSON refers to. Those may refer to more."""
    return _REFERENCES.findall(text)


def weight(value: object) -> int:
    """About how many bytes some open items, finished moves or steps come to, with their rules."""
    return _part(value, None).weight


def _part(value: object, longest: int | None) -> Packed:
    """A value packed, and cut out if it has over `longest` bytes. Outside an item, that is None."""
    if known := _known(value, longest):
        return known
    if longest and len((whole := _whole(value)).json) <= longest:
        return whole
    packed = _pack(value, longest is not None)
    if isinstance(value, Finished) or (longest and len(packed.json) > (_SMALL if packed.pieces else longest)):
        packed = _cut_out(packed)
    return _remember(value, packed, longest)


def _cut_out(packed: Packed) -> Packed:
    digest = blake2b(packed.json, digest_size=10).hexdigest()
    reference, pieces = _REFERENCE % digest.encode(), packed.pieces | {digest: packed.json}
    return Packed(reference, pieces, packed.weight, packed.weight - weight_of(reference))


def _is_rule(kind: Any) -> bool:
    return isinstance(kind, type) and kind.__module__.startswith("engine.rulebook.")


@cache
def _fields_with_rules(kind: type) -> tuple[str, ...]:
    """A rule itself has none: it is one piece."""
    hints = {} if _is_rule(kind) else _field_types(kind)
    return tuple(name for name, hint in hints.items() if _hold_rules([hint], set()))


def _field_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind) if isinstance(kind, type) and issubclass(kind, Struct) else {}
    return {name: hints[name] for name in getattr(kind, "__struct_fields__", ())}


def _hold_rules(kinds: Iterable[Any], within: set[Any]) -> bool:
    return any(
        _is_rule(kind) or _hold_rules([*get_args(kind), *_field_types(kind).values()], within | {kind})
        for kind in kinds
        if kind not in within
    )
