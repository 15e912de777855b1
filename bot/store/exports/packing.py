"""Writes an export, a page of history at a time. Slow for a large one, so it is for a worker."""

import gzip
from collections.abc import Iterable
from io import BytesIO

import msgspec
from msgspec.structs import replace

from bot.store.exports.head import Head, Past, without_places
from bot.store.tables.entries import JournalEntry
from engine import Refused, limits, load
from engine.sight import placeless

PLAIN_BYTES = 1024 * 1024
TOO_LONG = "This campaign's history is too long for a file in Discord. Ask your host for a backup."


class Packer:
    """One export being written."""

    def __init__(self, head: Head) -> None:
        self._packed = BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._comma = b""
        self._write(memoryview(msgspec.json.encode(replace(head, state=placeless(head.state))))[:-1])
        self._write(b',"history":[')

    def add(self, page: Iterable[tuple[str, bool]]) -> None:
        """Write a page of history: entries as they are stored, each with whether it was undone."""
        history = [Past(without_places(load(entry, JournalEntry)), undone) for entry, undone in page]
        if history:
            self._write(self._comma + msgspec.json.encode(history)[1:-1])
            self._comma = b","

    def finish(self) -> tuple[bytes, str]:
        """The file, and the end of its name."""
        self._write(b"]}")
        length = self._file.tell()
        self._file.close()
        if self._packed.tell() > limits.EXPORT_BYTES:
            raise Refused(TOO_LONG)
        if length > PLAIN_BYTES:
            return self._packed.getvalue(), ".json.gz"
        data = gzip.decompress(self._packed.getvalue())
        return (msgspec.json.format(data, indent=1) if length <= PLAIN_BYTES // 4 else data), ".json"

    def _write(self, data: bytes | memoryview) -> None:
        self._file.write(data)
        if self._packed.tell() > limits.EXPORT_BYTES or self._file.tell() > limits.EXPORT_UNPACKED_BYTES:
            raise Refused(TOO_LONG)
