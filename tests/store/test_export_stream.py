"""The reader that takes a file in parts gives what the standard library's gives for the whole."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.exports import stream
from engine import Refused, built_in_games
from tests.kit.exports import unpack

SPIES = (Path(__file__).parents[1] / "fixtures/format-1/spies.json").read_bytes()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=60),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@given(st.lists(VALUES, max_size=4), st.sampled_from([None, 0, 40]), st.booleans())
def test_any_json_reads_the_same_through_a_small_window(value, indent, ascii_only):
    whole = {"before": value, "history": value, "after": "😀 \\ud83d"}
    data = gzip.compress(json.dumps(whole, indent=indent, ensure_ascii=ascii_only).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stream, "_CHUNK", 7)
        read = {key: list(part) if key == "history" else part for key, part in stream.head_of(data)}
        assert read == whole | {"history": list(range(1, len(value) + 1))}
        assert list(stream.history_of(data)) == value


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe", gzip.compress(b"", mtime=0)])
def test_an_empty_file_is_called_empty(data):
    with pytest.raises(Refused, match="That file is empty"):
        unpack(data, built_in_games())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"history": [', b'"history": [], "history": [', "one `history`"),
        (b'"history"', b'"story"', "one `history`"),
        (b'"Cold Hearts"', b'"\\ud83d"', "valid text"),
        (b'"deed": "', b'"deed": "\\ud83d', "valid text"),
        (b'"at": ', b'"at": 0.5, "when": ', "of action 1"),
        (b'"at": ', b'"at": ' + b"9" * 5000, "valid JSON"),
        (b'"history": [', b'"history": [,', 'valid JSON .*near .*"history"'),
        (b'"history": [', b'"history.item": 1, "history": [', "one `history`"),
        (b'"history": [', b'"history": 1, "story": [', "is a list"),
        (b'"Cold Hearts"', b'"\\udc00"', "valid text"),
        (b'"Cold Hearts"', b'"' + b"x" * 5_000_000 + b'"', "a text in it is far longer"),
        (b'"format": 1,', b"", "no format number"),
        *(
            (b'"format": 1', b'"format": ' + written.encode(), f"is {written}, and must be a whole number")
            for written in ("2.0", '"2"', "true", "null", "0", "-1")
        ),
        (b"\n}", b"\n} {}", "valid JSON"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_fault_is_named(old, new, cause):
    with pytest.raises(Refused, match=cause):
        unpack(SPIES.replace(old, new, 1), built_in_games())


def test_entries_are_counted_however_their_key_is_spelt(monkeypatch):
    monkeypatch.setattr("engine.limits.EXPORT_ENTRIES", 3)
    with pytest.raises(Refused, match="holds more than"):
        unpack(SPIES.replace(b'"entry"', b'"\\u0065ntry" '), built_in_games())
