"""A whole campaign as one file. It holds nothing that belongs to a server: docs/exports.md has the format."""

import gzip
import re
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.campaign import Style
from bot.store.journal import Entry
from bot.store.lines import Kind
from engine import Refused, limits, saves
from engine.files import read_text, size
from engine.rulebook.homebrew import Moves, merged
from engine.rulebook.rules import Game
from engine.soundness import ID, LATEST_TIME, check_state
from engine.state import State
from engine.text import tidy
from engine.values import Value

PRODUCT = "hooks-and-pacts"
PLAIN_BYTES = 1024 * 1024
TOO_LONG = "This campaign's history is too long for a file in Discord. Ask your host for a backup."
_PERSON = re.compile(r"[0-9]{1,19}")


class Past(Value):
    entry: Entry
    undone: bool = False


class Export(Value):
    product: str
    format: int
    name: str
    game: str
    settings: Style
    state: State
    homebrew: Moves
    secrets: dict[str, str]
    lines: dict[str, Kind]
    history: tuple[Past, ...]


def placed(state: State, place: str) -> State:
    return replace(state, open=tuple(replace(item, place=place) for item in state.open))


def pack(export: Export) -> tuple[bytes, str]:
    """The file, and the end of its name."""
    data = msgspec.json.encode(export)
    if len(data) <= PLAIN_BYTES // 4:
        return msgspec.json.format(data, indent=1), ".json"
    if len(data) <= PLAIN_BYTES:
        return data, ".json"
    packed = gzip.compress(data, compresslevel=6, mtime=0)
    if len(packed) > limits.EXPORT_BYTES or len(data) > limits.EXPORT_UNPACKED_BYTES:
        raise Refused(TOO_LONG)
    return packed, ".json.gz"


def unpack(data: bytes, games: Mapping[str, Game]) -> Export:
    if len(data) > limits.EXPORT_BYTES:
        raise Refused(f"That file is over {size(limits.EXPORT_BYTES)}, the most that an export may be.")
    try:
        export = _decode(read_text(_unzipped(data)))
    except msgspec.ValidationError as error:
        raise _damaged(str(error)[:300]) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(f"it isn't whole, valid JSON ({str(error)[:100]})") from None
    if export.game not in games:
        raise Refused(
            f"That campaign plays “{export.game[:60]}”, which this bot lacks. Ask your host to upgrade."
        )
    try:
        return _checked(export, games[export.game])
    except Refused as flaw:
        raise _damaged(str(flaw).rstrip(".")) from None


def _damaged(cause: str) -> Refused:
    return Refused(
        f"That export is damaged: {cause}. Nothing was imported. Make a new one with /campaign export."
    )


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(limits.EXPORT_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise _damaged("it is cut short, or its compression is broken") from None
    if len(data) > limits.EXPORT_UNPACKED_BYTES:
        raise Refused(
            f"That file unpacks to over {size(limits.EXPORT_UNPACKED_BYTES)}, the most that one may."
        )
    return data


class _Heading(msgspec.Struct):
    product: Any = None
    format: Any = None


def _decode(text: str) -> Export:
    heading = msgspec.json.decode(text, type=_Heading) if text.lstrip().startswith("{") else _Heading()
    if heading.product != PRODUCT:
        raise Refused("That file isn't a campaign from this bot. Attach one that /campaign export made.")
    if not isinstance(heading.format, int) or heading.format < 1:
        raise _damaged("it has no format number")
    if saves.reads_as_it_is(heading.format):
        return msgspec.json.decode(text, type=Export)
    return msgspec.convert(saves.upgraded(msgspec.json.decode(text), heading.format, Export), Export)


def _checked(export: Export, game: Game) -> Export:
    check_state(game.with_homebrew(merged(game, export.homebrew)), export.state)
    if len(export.history) > limits.EXPORT_ENTRIES or len(export.lines) > limits.LINES:
        raise Refused("it holds more history, or more lines and veils, than a campaign may")
    if not all(_PERSON.fullmatch(person) for person in _people(export)):
        raise Refused("a player's id in it isn't a Discord id")
    if len(msgspec.json.encode(export.state)) > 8 * limits.EXPORT_PART_BYTES:
        raise Refused("its sheets and open moves are far larger than play could make them")
    for past in export.history:
        if len(msgspec.json.encode(past)) > limits.EXPORT_PART_BYTES:
            raise Refused("an entry of its history is too large")
        if not 0 <= past.entry.at < LATEST_TIME or not all(ID.fullmatch(key) for key in past.entry.names):
            raise Refused("an entry of its history has a faulty time or id")
    if not set(export.secrets) <= set(export.state.names):
        raise Refused("a secret in it belongs to no character")
    return replace(
        export,
        name=tidy(export.name, limits.TITLE, "campaign's name", required=True),
        secrets={
            key: tidy(text, limits.SECRET, "secret", lines=True) for key, text in export.secrets.items()
        },
        lines={tidy(text, limits.NOTE, "line", required=True): kind for text, kind in export.lines.items()},
    )


def _people(export: Export) -> Iterator[str]:
    yield from export.state.active
    yield from (character.player for character in export.state.characters if character.player is not None)
    yield from (past.entry.actor.person for past in export.history)
