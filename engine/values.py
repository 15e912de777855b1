"""The frozen, typed values that everything in the engine is made of.

Saves leave out defaults and name a tagged value by its class, so a changed default or
class name is a change of format: see `engine.saves`.
"""

import re

import msgspec
from typing_extensions import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Tagged(Value, tag_field="is", tag=_kebab):
    """A member of a union, saved with its kind."""
