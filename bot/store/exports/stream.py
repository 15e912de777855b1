"""Reads a file of JSON a part at a time, so that its size never decides how much memory is used."""

import gzip
import io
import json
import re
import zlib
from collections import deque
from collections.abc import Iterator
from typing import Any

from bot.store.exports.bounds import Bound
from engine import Refused, limits
from engine.files import read_text, size

_AHEAD = 64 * 1024  # A value that is longer is read by its members.
_LONGEST_TEXT = 4 * 1024**2
_DEEPEST = 48
_LEAST_COST = 12  # Of a member, in values. Reading tiny ones singly is slow.
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()

TOO_MUCH_HISTORY = f"it holds more than {limits.EXPORT_ENTRIES:,} actions, the most that one may"


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"That export is damaged: {cause}. Nothing was imported. Make a new one with /campaign export."
        )


def _split(text: str) -> Iterator[str]:
    return (text[at : at + _AHEAD] for at in range(0, len(text), _AHEAD))


def _chunks(data: bytes) -> Iterator[str]:
    if not data.startswith(b"\x1f\x8b"):
        yield from _split(read_text(data))
        return
    try:
        file = gzip.GzipFile(fileobj=io.BytesIO(data))
        reader = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), newline="")
        while chunk := reader.read(_AHEAD):
            if file.tell() > limits.EXPORT_UNPACKED_BYTES:
                raise Refused(
                    f"That file unpacks to over {size(limits.EXPORT_UNPACKED_BYTES)}, the most that one may."
                )
            yield chunk
    except (OSError, EOFError, zlib.error):
        raise Damaged("it is cut short, or its compression is broken") from None
    except UnicodeError:
        raise Damaged("it isn't valid text") from None


def check_size(data: bytes) -> None:
    """Refuse at once what is plainly too large, with nothing decoded."""
    if len(data) > limits.EXPORT_BYTES:
        raise Refused(f"That file is over {size(limits.EXPORT_BYTES)}, the most that an export may be.")
    entries = 0
    for chunk in _chunks(data):
        entries += chunk.count('"entry":')
        if entries > limits.EXPORT_ENTRIES + 1000:  # A move or a line may be called that too.
            raise Damaged(TOO_MUCH_HISTORY)


def values_in(value: Any) -> Iterator[Any]:
    """This value, and every one inside it."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        yield value
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value


class Allowance:
    """What may still be read of one part of the file."""

    def __init__(self, bound: Bound, part: str) -> None:
        self._characters, self._values = bound
        self._part = part

    def spend(self, characters: int, values: int) -> None:
        self._characters -= characters
        self._values -= values
        if self._characters < 0 or self._values < 0:
            raise Damaged(f"{self._part} far larger than play could make")


class Stream:
    def __init__(self, data: bytes) -> None:
        self._chunks = _chunks(data)
        self._unread: deque[str] = deque()
        self._text, self._at, self._passed = "", 0, 0

    @property
    def position(self) -> int:
        return self._passed + self._at

    def _fill(self, ahead: int) -> None:
        if len(self._text) - self._at < ahead:
            parts, wanted = [self._text[self._at :]], ahead - (len(self._text) - self._at)
            while wanted > 0 and (
                chunk := self._unread.popleft() if self._unread else next(self._chunks, "")
            ):
                parts.append(chunk)
                wanted -= len(chunk)
            if len(parts) > 1:
                self._text, self._at, self._passed = "".join(parts), 0, self.position

    def peek(self) -> str:
        """The next character that isn't space, or nothing at the end."""
        while True:
            self._fill(_AHEAD)
            if (next_one := self._text[self._at : self._at + 1]) not in (" ", "\t", "\r", "\n"):
                return next_one
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]

    def invalid(self) -> Damaged:
        return Damaged(f"it isn't whole, valid JSON (near character {self.position + 1:,})")

    def _take(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise self.invalid()
        self._at += 1
        return mark

    def items(self, brackets: str = "[]") -> Iterator[None]:
        """Stops before each member of an array, for the caller to read it."""
        self._take(brackets[0])
        if self.peek() == brackets[1]:
            self._at += 1
            return
        yield
        while self._take("," + brackets[1]) == ",":
            yield

    def keys(self, allowance: Allowance) -> Iterator[str]:
        """Stops before each value of an object, for the caller to read it."""
        for _ in self.items("{}"):
            if self.peek() != '"':
                raise self.invalid()
            key = self.value(allowance)
            self._take(":")
            yield key

    def value(self, allowance: Allowance, depth: int = 0) -> Any:
        first = self.peek()
        if depth > _DEEPEST:
            raise Damaged("it is nested too deeply")
        for ahead in (_AHEAD, _LONGEST_TEXT) if first == '"' else (_AHEAD,):
            self._fill(ahead)
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError):
                continue
            # One that is read whole is too short to hold too many values, so only members are counted.
            allowance.spend(end - self._at, max(_LEAST_COST, len(list(values_in(value)))) if depth else 1)
            self._at = end
            if ahead > _AHEAD:
                self._put_back()
            return value
        if first == "[":
            return [self.value(allowance, depth + 1) for _ in self.items()]
        if first == "{":
            return {key: self.value(allowance, depth + 1) for key in self.keys(allowance)}
        raise self.invalid()

    def _put_back(self) -> None:
        """After a long text, so that the next value can't be as long."""
        self._unread.extendleft(reversed(list(_split(self._text[self._at :]))))
        self._text, self._at, self._passed = "", 0, self.position
