"""Reads an export. Slow for a large one, so it is for a worker."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from bot.store.exports import bounds, checks
from bot.store.exports.head import PRODUCT, Head, Past, without_places
from bot.store.exports.stream import TOO_MUCH_HISTORY, Allowance, Damaged, Stream
from bot.store.tables.entries import readers
from engine import Refused, limits, save, saves
from engine.rulebook.schema.rules import Game

T = TypeVar("T")

# Of one batch, which has the database's writer to itself.
_BATCH_ROWS, _BATCH_BYTES = 500, 256 * 1024
_CHECKED_AT_ONCE = 5000
_LONG_ENTRY = 64 * 1024  # Characters. Only such an entry is worth searching for texts that nobody typed.


class Summary(NamedTuple):
    head: Head
    game: Game
    entries: int
    weight: int  # Against the server's quota.


class Row(NamedTuple):
    """An entry, ready to be stored."""

    entry: str
    undone: bool
    secret_of: str | None
    keys: list[str]  # For the index.


class Unpacker:
    """It reads the file twice: all is checked before any is stored, and the history is never held whole."""

    def __init__(self, data: bytes, games: Mapping[str, Game]) -> None:
        self._data, self._games = data, games
        self._plain: dict[str, Any] = {}
        self._format = _format_of(data)
        self._unchecked, self._rows = map(_row, self.history()), map(_row, self.history())
        self._entries = self._weight = 0

    def check_some(self) -> int:
        """How many entries have been checked, or 0 once they all have."""
        for row in self._unchecked:
            self._entries += 1
            self._weight += bounds.weight(len(row.entry.encode()), len(row.keys))
            if self._entries % _CHECKED_AT_ONCE == 0:
                return self._entries
        return 0

    def check(self) -> Summary:
        while self.check_some():
            pass
        with _as_damage():
            head = self._typed(self._plain, Head)
            save(head)  # Half of a surrogate pair is valid JSON, and can't be stored.
        if not head.rules and head.game not in self._games:
            raise Refused(
                f"That campaign plays “{head.game[:60]}”, which this bot lacks. Ask your host to upgrade."
            )
        with _as_damage():
            game = checks.uploaded_game(head) if head.rules else self._games[head.game]
            head = checks.checked(head, game)
        return Summary(head, game.with_homebrew(head.library), self._entries, self._weight)

    def batch(self) -> list[Row]:
        """The next of the history. Empty at its end."""
        rows, count, length = [], 0, 0
        for row in self._rows:
            rows.append(row)
            count, length = count + 1 + len(row.keys), length + len(row.entry)
            if count >= _BATCH_ROWS or length >= _BATCH_BYTES:
                break
        return rows

    def history(self) -> Iterator[Past]:
        """It gathers the head's keys as it passes them."""
        stream, allowance, histories = Stream(self._data), _for_head(), 0
        self._plain = {}
        for key in stream.keys(allowance):
            if key != "history":
                self._plain[key] = stream.value(allowance, depth=1)
                continue
            histories += 1
            for number, start, plain in _entries(stream):
                with _as_damage(f" of action {number:,}"):
                    past = self._typed(plain, Past)
                    checks.check_past(past)
                    if stream.position - start > _LONG_ENTRY:
                        checks.check_texts(plain)
                yield past
            if histories > 1:
                break
        if histories != 1:
            raise Damaged("it must have one `history`")
        if stream.peek():
            raise stream.invalid()

    def _typed(self, plain: Any, kind: type[T]) -> T:
        return msgspec.convert(saves.upgraded(plain, self._format, kind), kind)


def _for_head() -> Allowance:
    return Allowance(bounds.HEAD, "its sheets and open moves are")


def _entries(stream: Stream) -> Iterator[tuple[int, int, Any]]:
    """Each entry's number, its position in the file, and its plain JSON."""
    for number, _ in enumerate(stream.items(), 1):
        if number > limits.EXPORT_ENTRIES:
            raise Damaged(TOO_MUCH_HISTORY)
        yield number, stream.position, stream.value(Allowance(bounds.ENTRY, "an entry of its history is"))


def _format_of(data: bytes) -> int:
    stream, allowance, found = Stream(data), _for_head(), {}
    for key in stream.keys(allowance) if stream.peek() == "{" else ():
        if key == "history" and stream.peek() == "[":
            for _ in _entries(stream):
                pass
            continue
        found[key] = stream.value(allowance, depth=1)
        if "product" in found and "format" in found:
            break
    if found.get("product") != PRODUCT:
        raise Refused("That file isn't a campaign from this bot. Attach one that /campaign export made.")
    version = found.get("format")
    if not isinstance(version, int) or version < 1:
        raise Damaged("it has no format number")
    if version > saves.FORMAT:
        raise saves.TooNew
    return version


@contextmanager
def _as_damage(where: str = "") -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Damaged(str(error)[:300] + where) from None
    except Refused as flaw:
        raise Damaged(str(flaw).rstrip(".")) from None
    except UnicodeError:
        raise Damaged("it isn't valid text") from None
    except RecursionError:
        raise Damaged("it is nested too deeply") from None


def _row(past: Past) -> Row:
    with _as_damage():
        entry = without_places(past.entry)
        return Row(save(entry), past.undone, readers(entry)["secret_of"], checks.index_of(entry))
