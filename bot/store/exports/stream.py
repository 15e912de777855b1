"""Reads an export's JSON a part at a time, so that a file's size never decides how much memory is used."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import ijson

from bot.store.exports import bounds
from engine import Refused, limits
from engine.files import read_text, size

Token = tuple[str, Any]  # As ijson gives them: ("start_map", None), ("string", "Ange").

_CHUNK = 64 * 1024
_LONGEST_TEXT = 4 * 1024**2
_DEEPEST = 200
_LONGEST_TYPED = 6000  # Discord's most, for any option or box.
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# Half of a surrogate pair, which ijson would silently read as some other character.
_HALF_A_CHARACTER = re.compile(r"[^\\](?:\\\\)*+\\u[dD][89abAB]..(?=.{4})(?!\\u[dD][c-fC-F])", re.DOTALL)


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"That export is damaged: {cause}. Nothing was imported. Make a new one with /campaign export."
        )


def head_of(data: bytes) -> Iterator[tuple[str, Any]]:
    """Each key of the file, with its value. A file that isn't a JSON object has none.

    The history is only measured: its value counts the entries off, and must be run to its end.
    """
    start = next(filter(None, map(str.lstrip, _chunks(data))), "")
    if not start:
        raise Refused("That file is empty. Attach one that /campaign export made.")
    if not start.startswith("{"):
        return
    events, head = _events(data), _Meter(bounds.HEAD, "its sheets and open moves are")
    for kind, key in events:
        if kind != "map_key":
            continue
        first = next(events)
        if key == "history" and first[0] == "start_array":
            yield key, _measured(events)
        else:
            builder = ijson.ObjectBuilder()
            head.characters += len(key)
            for event in head.value(first, events):
                builder.event(*event)
            yield key, builder.value


def history_of(data: bytes) -> Iterator[Any]:
    """Each entry, as plain JSON. It trusts their sizes, so read `head_of` to its end first."""
    with _parsing():
        yield from ijson.items(
            ijson.from_iter(map(str.encode, _chunks(data))), "history.item", use_float=True
        )


class _Meter:
    """Counts what has been read of one part of the file, and refuses more than its bound."""

    def __init__(self, bound: bounds.Bound, part: str) -> None:
        self._bound, self._part = bound, part
        self.characters = self.values = self.longest_text = 0

    def value(self, first: Token, rest: Iterator[Token]) -> Iterator[Token]:
        """The events of the one value that begins with `first`."""
        depth, (most_characters, most_values) = 0, self._bound
        for event in chain([first], rest):
            kind, content = event
            step = _NESTING.get(kind, 0)
            depth += step
            self.values += step >= 0 and kind != "map_key"
            if isinstance(content, str):
                self.characters += len(content)
                if len(content) > self.longest_text:
                    self.longest_text = len(content)
            if self.characters > most_characters or self.values > most_values:
                raise Damaged(f"{self._part} far larger than play could make")
            if depth > _DEEPEST:
                raise Damaged("it is nested too deeply")
            yield event
            if not depth:
                return


def _measured(events: Iterator[Token]) -> Iterator[int]:
    for number, first in enumerate(events, 1):
        if first[0] == "end_array":
            return
        if number > limits.EXPORT_ENTRIES:
            raise Damaged(f"it holds more than {limits.EXPORT_ENTRIES:,} actions, the most that one may")
        entry = _Meter(bounds.ENTRY, "an entry of its history is")
        for _ in entry.value(first, events):
            pass
        # Play makes a large entry only out of many texts, each of which someone typed.
        if entry.characters > _CHUNK and entry.longest_text > _LONGEST_TYPED:
            raise Damaged("an entry of its history is too large")
        yield number


def _events(data: bytes) -> Iterator[Token]:
    parsed = ijson.sendable_list()
    parser, unfinished, overlap = ijson.basic_parse_coro(parsed, use_float=True), 0, ""
    with _parsing():
        for chunk in _chunks(data):
            if "\\u" in (text := overlap + chunk) and _HALF_A_CHARACTER.search(text):
                raise Damaged("it isn't valid text")
            parser.send(chunk.encode())
            unfinished, overlap = 0 if parsed else unfinished + len(chunk), text[-32:]
            if unfinished > _LONGEST_TEXT:  # ijson holds a text whole until it ends.
                raise Damaged("a text in it is far longer than play could make")
            yield from parsed
            parsed.clear()
        parser.close()


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except ijson.JSONError as error:
        cause, _, quoted = str(error).partition("\n")  # Its second line quotes the file.
        near = " ".join(quoted.partition("\n")[0].split())
        raise Damaged(
            f"it isn't whole, valid JSON ({cause.rstrip('.')}{near and f', near “{near}”'})"
        ) from None
    except UnicodeError:
        raise Damaged("it isn't valid text") from None


def _chunks(data: bytes) -> Iterator[str]:
    """The file's text, unpacked if it is gzipped."""
    if len(data) > limits.EXPORT_BYTES:
        raise Refused(f"That file is over {size(limits.EXPORT_BYTES)}, the most that an export may be.")
    if not data.startswith(b"\x1f\x8b"):
        text = read_text(data)
        yield from (text[at : at + _CHUNK] for at in range(0, len(text), _CHUNK))
        return
    try:
        file = gzip.GzipFile(fileobj=io.BytesIO(data))
        reader = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), newline="")
        while chunk := reader.read(_CHUNK):
            if file.tell() > limits.EXPORT_UNPACKED_BYTES:
                raise Refused(
                    f"That file unpacks to over {size(limits.EXPORT_UNPACKED_BYTES)}, the most that one may."
                )
            yield chunk
    except (OSError, EOFError, zlib.error):
        raise Damaged("it is cut short, or its compression is broken") from None
    except UnicodeError:
        raise Damaged("it isn't valid text") from None
