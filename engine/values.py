"""The frozen, typed values that everything in the engine is made of.

Saves leave out defaults and name a tagged value by its class, so a changed default or
class name is a change of format: see `engine.saves`.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from typing_extensions import dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A frozen value. It can't come to hold itself, so the garbage collector need not look through it."""


def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Tagged(Value, tag_field="is", tag=_kebab):
    """A member of a union, saved with its kind."""


def rebuilt(value: T, change: Callable[[Any], Any]) -> T:
    """`value`, with `change` applied to every struct in it, the innermost first."""
    if isinstance(value, tuple) and not hasattr(
        value, "_fields"
    ):  # A named one, such as a slot, stays whole.
        return cast(T, tuple(rebuilt(each, change) for each in value))
    if isinstance(value, dict):
        return cast(T, {key: rebuilt(each, change) for key, each in value.items()})
    if isinstance(value, msgspec.Struct):
        fields = {name: rebuilt(getattr(value, name), change) for name in value.__struct_fields__}
        return cast(T, change(msgspec.structs.replace(value, **fields)))
    return value
