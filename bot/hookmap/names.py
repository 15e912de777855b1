"""Which names the bundled font can draw. The rest are never respelt: the card beside the picture has them."""

import re
import unicodedata
from functools import lru_cache

from .lettering import font

# Left to right and needing no shaping: Latin to Armenian, Georgian, further Latin and Greek, symbols.
PLAIN = (range(0x20, 0x590), range(0x10A0, 0x1100), range(0x1D00, 0x2C80))
# Stacked accents and strike-throughs would scribble over the name.
SCRIBBLES = re.compile("(?<=[\u0300-\u036f])[\u0300-\u036f]|[\u0334-\u0338\ufe00-\ufe0f]")
LONGEST = 120


def drawable(name: str, otherwise: str = "(see key)") -> str:
    """`name`, less any emoji that the font lacks. If it lacks a letter or a digit, `otherwise`."""
    name = SCRIBBLES.sub("", " ".join(unicodedata.normalize("NFC", name).split()))
    seen = [char for char in name if unicodedata.category(char) not in {"Cc", "Cf", "Cs", "Me"}]
    if any(char.isalnum() and not _has_glyph(char) for char in seen):
        return otherwise
    text = " ".join("".join(char if _has_glyph(char) else " " for char in seen).split())
    if all(unicodedata.category(char) in {"Mn", "Zs"} for char in text):
        return otherwise
    return text[:LONGEST].rstrip()


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    if not any(ord(char) in block for block in PLAIN):
        return False
    return char == " " or (any(shape := _shape(char)) and shape != _shape("\uffff"))


def _shape(char: str) -> bytes:
    # Pillow can't list a font's glyphs, but it draws the same box for each one that is missing.
    return bytes(font(20).getmask(char))
