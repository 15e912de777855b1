"""Large exports, and small files that unpack to more than play could make, each made from a real export."""

import gzip
import json
from itertools import cycle, islice

from msgspec.structs import asdict

from bot.store.exports.head import Head, Past
from bot.store.exports.unpacking import Unpacker

_TINY = '{"entry":{"at":0,"actor":{"person":"1"},"deed":"","events":[]}}'


def packed(document):
    text = document if isinstance(document, str) else json.dumps(document, separators=(",", ":"))
    return gzip.compress(text.encode(), 6)


def lengthened(export, entries):
    """Its history, over and over."""
    document = json.loads(export)
    return document | {"history": [dict(past) for past in islice(cycle(document["history"]), entries)]}


def _with(export, key, text):
    return packed(json.dumps(json.loads(export) | {key: "HERE"}).replace('"HERE"', text))


def _many(text, count):
    return "[" + ",".join([text] * count) + "]"


def tiny_entries(export):
    return _with(export, "history", _many(_TINY, 1_300_000))


def many_names(export):
    names = json.dumps({f"n{number}": "x" for number in range(1500)})
    return _with(export, "history", _many(_TINY.replace("[]", f'[],"names":{names}'), 1000))


def many_events(export):
    return _with(export, "history", _many(_TINY.replace("[]", _many("[]", 5_000_000)), 1))


def wide_state(export):
    return _with(export, "state", '{"waved_off":' + _many("{}", 5_000_000) + "}")


def long_text(export):
    return _with(export, "history", _many(_TINY.replace('""', f'"{"x" * 1_000_000}"'), 20))


def deep(export):
    return _with(export, "state", "[" * 100_000)


# By the words of the refusal.
BOMBS = {
    "more than 200,000 actions": tiny_entries,
    "more names": many_names,
    "an entry of its history is far larger": many_events,
    "sheets and open moves are far larger": wide_state,
    "an entry of its history is too large": long_text,
    "nested too deeply": deep,
}


class Export(Head):
    history: tuple[Past, ...] = ()


def unpack(data, games):
    """A small export, whole, as an import reads it."""
    unpacker = Unpacker(data, games)
    return Export(**asdict(unpacker.check().head), history=tuple(unpacker.history()))
