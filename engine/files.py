"""Text files as people's editors save them."""

import io
import json

from engine.refusals import Refused

_EACH_PART = 20  # A step or an option costs memory, however few its words.


def read_text(data: bytes) -> str:
    """The text of a UTF-8 or UTF-16 file, with any line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(
            f"Line {line} of that file isn't valid text. Save it as plain text, with the UTF-8 encoding."
        ) from None


def size(count: int) -> str:
    return f"{count / 1024**2:.4g} MB"


def weight_of(saved: bytes) -> int:
    """What some JSON counts for, against the limits on what is open."""
    return len(saved) + _EACH_PART * saved.count(b'{"')
