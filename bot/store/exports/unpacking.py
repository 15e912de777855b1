"""Reads an export into checked values. It is slow for a large one, so it runs in a worker."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from bot.store.exports import bounds, checks
from bot.store.exports.head import PRODUCT, Head, Past, without_places
from bot.store.exports.stream import Damaged, head_of, history_of
from bot.store.tables.entries import readers
from engine import Refused, save, saves
from engine.rulebook.schema.rules import Game

T = TypeVar("T")

# Of one batch, which has the database's writer to itself.
_BATCH_ROWS, _BATCH_BYTES = 500, 256 * 1024
_CHECKED_AT_ONCE = 5000


class Summary(NamedTuple):
    """An export that has passed every check, without its history."""

    head: Head
    game: Game
    entries: int
    weight: int  # Against the server's quota.


class StoredEntry(NamedTuple):
    """An entry, ready to be stored."""

    entry: str
    undone: bool
    secret_of: str | None
    keys: list[str]  # For the index.


class Unpacker:
    """One export being read. Its history is measured, checked and stored in turn, never held whole."""

    def __init__(self, data: bytes, games: Mapping[str, Game]) -> None:
        self._data, self._games = data, games
        self._plain: dict[str, Any] = {}  # The head.
        self._unread = _read_head(data, self._plain)
        self._unchecked, self._rows = map(_row, self.history()), map(_row, self.history())
        self._entries = self._weight = 0

    def read_some(self) -> int:
        """How many entries have been measured, or 0 once the whole file has."""
        return next((count for count in self._unread if count % _CHECKED_AT_ONCE == 0), 0)

    def check_some(self) -> int:
        """How many entries have been checked, or 0 once they all have."""
        while self.read_some():
            pass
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
        if not head.rules and head.game not in self._games:
            raise Refused(
                f"That campaign plays “{head.game[:60]}”, which this bot lacks. Ask your host to upgrade."
            )
        with _as_damage():
            game = checks.uploaded_game(head) if head.rules else self._games[head.game]
            head = checks.checked(head, game)
        return Summary(head, game.with_homebrew(head.library), self._entries, self._weight)

    def batch(self) -> list[StoredEntry]:
        """The next of the history. Empty at its end."""
        rows, count, length = [], 0, 0
        for row in self._rows:
            rows.append(row)
            count, length = count + 1 + len(row.keys), length + len(row.entry)
            if count >= _BATCH_ROWS or length >= _BATCH_BYTES:
                break
        return rows

    def history(self) -> Iterator[Past]:
        for number, plain in enumerate(history_of(self._data), 1):
            with _as_damage(f" of action {number:,}"):
                past = self._typed(plain, Past)
                checks.check_past(past)
            yield past

    def _typed(self, plain: Any, kind: type[T]) -> T:
        return msgspec.convert(saves.upgraded(plain, self._plain["format"], kind), kind)


def _read_head(data: bytes, head: dict[str, Any]) -> Iterator[int]:
    """Fills `head` with all but the history, whose entries it counts off as it passes them."""
    for key, value in head_of(data):
        if key in head or key.startswith("history."):  # ijson would take the latter for a part of it.
            raise Damaged(f"it must have one `{key.partition('.')[0][:60]}`")
        head[key] = value
        if isinstance(value, Iterator):
            yield from value
        elif key in ("product", "format") and {"product", "format"} <= head.keys():
            _check_format(head)  # At once, as a newer format may have other bounds.
    _check_format(head)
    if not isinstance(head.pop("history", None), Iterator):
        raise Damaged("it must have one `history`, which is a list")


def _check_format(head: dict[str, Any]) -> None:
    if head.get("product") != PRODUCT:
        raise Refused("That file isn't a campaign from this bot. Attach one that /campaign export made.")
    if "format" not in head:
        raise Damaged("it has no format number")
    version = head["format"]
    if type(version) is not int or version < 1:
        written = msgspec.json.encode(version).decode()[:30]
        raise Damaged(f"its `format` is {written}, and must be a whole number such as {saves.FORMAT}")
    if version > saves.FORMAT:
        raise saves.TooNew


@contextmanager
def _as_damage(where: str = "") -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Damaged(str(error)[:300] + where) from None
    except Refused as flaw:
        raise Damaged(str(flaw).rstrip(".")) from None
    except RecursionError:
        raise Damaged("it is nested too deeply") from None


def _row(past: Past) -> StoredEntry:
    with _as_damage():
        entry = without_places(past.entry)
        return StoredEntry(save(entry), past.undone, readers(entry)["secret_of"], checks.index_of(entry))
