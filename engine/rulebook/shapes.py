"""Turns parsed TOML into typed values, with errors that an author can act on."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from engine.refusals import Refused
from engine.rulebook.schema.steps import Option, Say
from engine.rulebook.schema.tables import Entry
from engine.text import listed, safe

T = TypeVar("T")
Where = tuple[str, ...]

# Far deeper than the limit on questions, which has its own error. This one guards the stack.
_DEEPEST = 60


class Flaw(Refused):
    """Something wrong at one place in a file."""

    def __init__(self, where: tuple[str, ...], problem: str) -> None:
        place = " > ".join(part[:60] for part in where[:12])
        super().__init__(f"In {place}: {problem}" if place else problem[0].upper() + problem[1:])
        self.where = where


def numbered(items: Iterable[T], where: Where) -> Iterator[tuple[T, Where]]:
    return ((item, (*where, f"#{number}")) for number, item in enumerate(items, 1))


def key_of(text: str) -> str:
    return safe(text).strip().lower()


def unknown(what: str, typed: str, known: Collection[str]) -> str:
    """Says that a word isn't one of `known`. Another is suggested only if it is a slip of the finger away."""
    from rapidfuzz import distance, process  # Only a mistake needs it.

    typed = typed[:60]
    if not known:
        return f"this game has no {what} “{typed}”, nor any other."
    slips = 1 if len(typed) < 7 else 2
    if best := process.extractOne(
        typed.lower(), list(known), scorer=distance.OSA.distance, score_cutoff=slips
    ):
        return f"there is no {what} “{typed}”. Did you mean “{best[0]}”?"
    choices = f" The choices are {listed(known)}." if len(known) <= 40 else ""
    return f"there is no such {what} as “{typed}”.{choices}"


def check_top_keys(raw: Collection[str], keys: Collection[str]) -> None:
    for key in raw:
        if key not in keys:
            foreign = len(raw) > 1 and not set(raw).intersection(keys)
            whose = "That file seems to be for another tool: " if foreign else ""
            raise Flaw((), whose + unknown("top-level key", key, keys))


def table(raw: object, where: tuple[str, ...]) -> dict[str, Any]:
    """A TOML table with its keys in lower case."""
    if not isinstance(raw, dict):
        raise Flaw(where, "this must be a table of keys and values, like { key = value }.")
    folded: dict[str, Any] = {}
    for key, value in raw.items():
        if key_of(key) in folded:
            raise Flaw(where, f"the key “{key_of(key)[:60]}” is given twice.")
        folded[key_of(key)] = value
    return folded


def shape(raw: object, kind: type[T], where: tuple[str, ...] = ()) -> T:
    return cast(T, _read(raw, _info(cast(type, kind)), where))


_info = cache(inspect.type_info)


def _read(raw: Any, info: inspect.Type, where: tuple[str, ...]) -> object:
    if len(where) > _DEEPEST:
        raise Flaw(where[:3], "this is nested too deeply.")
    match info:
        case inspect.Metadata():  # Only a key has any, and keys have no case.
            return _read(key_of(raw) if isinstance(raw, str) else raw, info.type, where)
        case inspect.StructType():
            if info.cls in (Entry, Option) and isinstance(raw, str):
                raw = {info.fields[0].encode_name: raw}
            return _struct(table(raw, where), info, where)
        case inspect.UnionType():
            members = [member for member in info.types if not isinstance(member, inspect.NoneType)]
            if isinstance(raw, str) and any(getattr(member, "cls", None) is Say for member in members):
                raw = {"say": raw}
            return _read(raw, _member(raw, members, where), where)
        case inspect.DictType():
            _check_count(len(table(raw, where)), info.max_length, where)
            return {
                key: _read(item, info.value_type, (*where, key)) for key, item in table(raw, where).items()
            }
        case inspect.VarTupleType():
            items = raw if isinstance(raw, list) else [raw]
            _check_count(len(items), info.max_length, where)
            return tuple(_read(item, info.item_type, (*where, f"#{n}")) for n, item in enumerate(items, 1))
        case _:
            return _plain(raw, info, where)


def _check_count(count: int, most: int | None, where: Where) -> None:
    if most is not None and count > most:
        raise Flaw(where, f"there are {count} of these, and the most is {most}.")


def _struct(raw: dict[str, Any], info: inspect.StructType, where: tuple[str, ...]) -> object:
    fields = {field.encode_name: field for field in info.fields}
    for key in raw:
        if key not in fields:
            raise Flaw(where, unknown("key", key, fields))
    for key, field in fields.items():
        if field.required and key not in raw:
            raise Flaw(where, f"the key “{key}” is missing.")
    return info.cls(**{fields[k].name: _read(value, fields[k].type, (*where, k)) for k, value in raw.items()})


def _member(raw: object, members: list[inspect.Type], where: Where) -> inspect.Type:
    """Which member of a union a value is: a step by its keys, and an amount by how it is written."""
    if len(members) > 1 and all(isinstance(member, inspect.StructType) for member in members):
        return _step_kind(raw, members, where)
    written = (
        inspect.StructType if isinstance(raw, dict) else inspect.StrType if isinstance(raw, str) else None
    )
    return next((member for member in members if type(member) is written), members[0])


def _step_kind(raw: object, members: list[inspect.Type], where: tuple[str, ...]) -> inspect.Type:
    structs = [member for member in members if isinstance(member, inspect.StructType)]
    kinds = {struct.fields[0].encode_name: struct for struct in structs}
    keys = table(raw, where)
    found = [key for key in keys if key in kinds]
    if not found and "say" not in kinds and (step := {"say", "ask", "if"}.intersection(keys)):
        raise Flaw(where, f"only effects can go here, and “{min(step)}” isn't one.")
    if len(found) == 1:
        return kinds[found[0]]
    if found:
        raise Flaw(where, f"a step does one thing, and this has {listed(found)}. Make each its own step.")
    every_key = {field.encode_name for struct in structs for field in struct.fields}
    if stray := next((key for key in keys if key not in every_key), None):
        raise Flaw(where, unknown("key", stray, kinds))
    raise Flaw(where, f"a step needs one of the keys {listed(kinds, 'or')}.")


def _plain(raw: object, info: inspect.Type, where: tuple[str, ...]) -> object:
    match info, raw:
        case inspect.BoolType(), bool():
            return raw
        case inspect.BoolType(), _:
            raise Flaw(where, "this must be true or false, with no quotes.")
        case inspect.IntType(ge=least, le=most), int() if not isinstance(raw, bool):
            if least is not None and most is not None and not least <= raw <= most:
                raise Flaw(where, f"this must be from {least} to {most}.")
            return raw
        case inspect.IntType(), _:
            raise Flaw(where, "this must be a whole number, with no quotes.")
        case inspect.LiteralType(values=values), int() if raw in values:
            return int(raw)
        case inspect.LiteralType(values=values), _ if not isinstance(raw, str) or isinstance(values[0], int):
            choices = [f'"{value}"' if isinstance(value, str) else str(value) for value in values]
            raise Flaw(where, f"this must be {listed(choices, 'or')}.")
        case inspect.LiteralType(values=values), str():
            if key_of(raw) not in values:
                raise Flaw(where, unknown("choice", raw, [str(value) for value in values]))
            return key_of(raw)
        case inspect.StrType(min_length=least, max_length=most), str():
            text = safe(raw).strip()
            if least and not text:
                raise Flaw(where, "this can't be blank.")
            if most and len(text) > most:
                raise Flaw(where, f"this has {len(text)} characters, and the most is {most}.")
            return text
        case _:
            raise Flaw(where, "this must be text, in quotes.")
