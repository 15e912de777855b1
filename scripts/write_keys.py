"""Writes docs/keys.md from the types that files are read into: `uv run python -m scripts.write_keys`.

What each key means is in key_meanings.toml, and a key that is missing there is an error.
"""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from engine.rulebook.checks.steps import ENGINES_OWN
from engine.rulebook.loader import GAME_KEYS
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Say
from engine.text import listed

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
NOTICE = "<!-- Written by scripts/write_keys.py. Change the source, and run it again. -->"
MEANINGS = tomllib.loads(Path(__file__).with_name("key_meanings.toml").read_text("utf-8"))


def page() -> str:
    structs: dict[str, inspect.StructType] = {}
    _find(inspect.type_info(Game), structs)
    if missing := structs.keys() ^ MEANINGS.keys():
        raise KeyError(f"key_meanings.toml and the types disagree about {missing}")
    lines = [
        NOTICE,
        "# Every key\n",
        "[Homebrew](homebrew.md) and [Your own game](games.md) show these at work.",
        "A key in **bold** is required. Keys are read in any case, and one value may stand for a list.",
    ]
    for name in MEANINGS:
        lines += _section(structs[name], MEANINGS[name])
    return "\n".join([*lines, ""])


def _fields(struct: inspect.StructType) -> list[inspect.Field]:
    return [field for field in struct.fields if struct.cls is not Game or field.name in GAME_KEYS]


def _find(info: inspect.Type, structs: dict[str, inspect.StructType]) -> None:
    match info:
        case inspect.StructType() if info.cls.__name__ not in structs:
            structs[info.cls.__name__] = info
            for field in _fields(info):
                _find(field.type, structs)
        case inspect.UnionType():
            for member in info.types:
                _find(member, structs)
        case inspect.VarTupleType(item_type=inner) | inspect.DictType(value_type=inner):
            _find(inner, structs)


def _section(struct: inspect.StructType, meanings: dict[str, Any]) -> Iterator[str]:
    keys, fields = meanings["keys"], _fields(struct)
    if missing := keys.keys() ^ {field.encode_name for field in fields}:
        raise KeyError(f"key_meanings.toml and {struct.cls.__name__} disagree about {missing}")
    yield f"\n## {meanings['title']}\n"
    if "about" in meanings:
        yield f"{meanings['about']}\n"
    yield "| key | value | default | meaning |\n|---|---|---|---|"
    for field in fields:
        key, value = f"`{field.encode_name}`", _kind(field.type)
        if field.name == "outcomes":  # In a file, each is a key of the move itself.
            key, value = "a band's id, `critical` or `then`", "list of [steps](#step-say)"
        if field.required:
            key = f"**{key}**"
        yield f"| {key} | {value} | {_default(field)} | {keys[field.encode_name]} |"


def _default(field: inspect.Field) -> str:
    if not field.default or field.default is msgspec.NODEFAULT or isinstance(field.default, msgspec.Struct):
        return ""
    return f"`0x{field.default:06X}`" if field.name == "colour" else f"`{json.dumps(field.default)}`"


def _kind(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata():
            return "key"
        case inspect.StructType():
            title = MEANINGS[info.cls.__name__]["title"].lower()
            return f"[{title}](#{title.replace(':', '').replace(' ', '-')})"
        case inspect.UnionType():
            members = [member for member in info.types if not isinstance(member, inspect.NoneType)]
            if len(members) == 1:
                return _kind(members[0])
            if not all(isinstance(member, inspect.StructType) for member in members):
                return listed(("dice" if isinstance(m, inspect.StrType) else _kind(m) for m in members), "or")
            says = any(getattr(member, "cls", None) is Say for member in members)
            return "[step](#step-say)" if says else "[effect](#effect-track)"
        case inspect.VarTupleType(item_type=inner, max_length=most):
            return f"list{f' (up to {most})' if most else ''} of {_kind(inner)}"
        case inspect.DictType(value_type=inner, max_length=most):
            return f"table{f' (up to {most})' if most else ''} of {_kind(inner)}"
        case inspect.LiteralType(values=values):
            return listed((f"`{json.dumps(value)}`" for value in values if value not in ENGINES_OWN), "or")
        case inspect.IntType(ge=least, le=most):
            return "number" if least is None else "colour" if most == 0xFFFFFF else f"{least} to {most}"
        case inspect.StrType(max_length=most):
            return f"text (up to {most})"
        case _:
            return "true or false"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
