"""A cache that is bounded by how many values it has, and by how much they weigh."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    def __init__(self, most: int, heaviest: int) -> None:
        self._most, self._weight_left = most, heaviest
        self._values: dict[Hashable, tuple[T, int]] = {}  # The least recently used first.

    def get(self, key: Hashable) -> T | None:
        if found := self._values.pop(key, None):
            self._values[key] = found
            return found[0]
        return None

    def put(self, key: Hashable, value: T, weight: int) -> None:
        self._drop(key)
        self._values[key] = value, weight
        self._weight_left -= weight
        while self._weight_left < 0 or len(self._values) > self._most:
            self._drop(next(iter(self._values)))

    def _drop(self, key: Hashable) -> None:
        if found := self._values.pop(key, None):
            self._weight_left += found[1]
