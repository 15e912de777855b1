"""The bundled font, and fitting text into the room it has."""

import threading
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

FONT = Path(__file__).with_name("DejaVuSans-Bold.ttf")
SMALLEST = 28  # Over 9 px when a phone shows the picture at a third of its width.
LEADING = 1.2


def font(size: int) -> ImageFont.FreeTypeFont:
    return _font(size, threading.get_ident())


@lru_cache(maxsize=128)
def _font(size: int, thread: int) -> ImageFont.FreeTypeFont:
    # FreeType faces must not be shared between threads. Basic layout is the same on every host.
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


def fit(text: str, width: float, rows: int, largest: int) -> tuple[list[str], int]:
    """The lines and size to set `text` in. It shrinks first, then splits words, and is cut only last."""
    smallest = min(SMALLEST, largest)
    for size in range(largest, smallest, -2):
        lines = _wrap(text, width, size)
        if len(lines) <= rows and " ".join(lines).replace("- ", "-") == text.replace("- ", "-"):
            return lines, size
    lines = _wrap(text, width, smallest)
    if len(lines) > rows:
        rest = " ".join(lines[rows - 1 :])
        lines[rows - 1 :] = [rest[: _letters_that_fit(rest, width - smallest, smallest)].rstrip() + "…"]
    return lines, smallest


def _wrap(text: str, width: float, size: int) -> list[str]:
    lines = []
    while text:
        end = _letters_that_fit(text, width, size)
        if end < len(text):
            end = max(text.rfind(" ", 0, end + 1), text.rfind("-", 0, end)) + 1 or end
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return lines


def _letters_that_fit(text: str, width: float, size: int) -> int:
    """How many characters fit in `width`; at least one, so that wrapping ends."""
    for index, char in enumerate(text):
        width -= _advance(char, size)
        if width < 0:
            return max(1, index)
    return len(text)


@lru_cache(maxsize=4096)
def _advance(char: str, size: int) -> float:
    return font(size).getlength(char)
