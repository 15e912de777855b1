"""Values as versioned JSON.

To change the format: raise `FORMAT`, add an upgrade from the old number, and save new fixtures
beside the old ones in tests/fixtures.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar, cast

import msgspec

from engine.refusals import Refused
from engine.upgrades import from_format_2
from engine.values import Value

T = TypeVar("T")

FORMAT = 3
# Each takes a value's plain JSON, and returns it in the next format.
# A format that the next one only adds to needs none.
UPGRADES: dict[int, Callable[[Any], Any]] = {2: from_format_2}


class TooNew(Refused):
    def __init__(self) -> None:
        super().__init__("That was saved by a newer release of the bot. Ask your host to upgrade.")


class _Saved(Value, Generic[T]):
    format: int
    value: T


def save(value: object) -> str:
    return msgspec.json.encode(_Saved(FORMAT, value)).decode()


def load(text: str, kind: type[T]) -> T:
    saved = _decoder(_Saved[msgspec.Raw]).decode(text)
    if reads_as_it_is(saved.format):
        return cast(T, _decoder(cast(type, kind)).decode(saved.value))
    return msgspec.convert(upgraded(msgspec.json.decode(saved.value), saved.format, kind), kind)


def reads_as_it_is(version: int) -> bool:
    return version == FORMAT or (version < FORMAT and not any(step >= version for step in UPGRADES))


def upgraded(data: Any, version: int, kind: object) -> Any:
    if version > FORMAT:
        raise TooNew
    for step in range(version, FORMAT):
        data = UPGRADES[step](data) if step in UPGRADES else data
    return data


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
