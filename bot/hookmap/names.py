"""Turning any name into one the bundled font can draw."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from .lettering import font

# Left to right and needing no shaping: Latin to Armenian, Georgian, further Latin and Greek, symbols.
PLAIN = (range(0x20, 0x590), range(0x10A0, 0x1100), range(0x1D00, 0x2C80))
# Stacked accents and strike-throughs would scribble over the name.
SCRIBBLES = re.compile("(?<=[\u0300-\u036f])[\u0300-\u036f]|[\u0334-\u0338]")
EMOJI = re.compile(r":([\w+-]+):")
SHORT, LONGEST = 24, 120


def drawable(name: str, blank: str = "Unnamed") -> str:
    """`name` as it stands where the font allows, and spelled in Latin letters where it doesn't."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    seen = "".join(char for char in name if unicodedata.category(char) not in {"Cc", "Cf", "Cs", "Me"})
    pieces = [char if _has_glyph(char) else anyascii(char) for char in SCRIBBLES.sub("", seen)]
    spelled = _join([EMOJI.sub(_in_words, piece) for piece in pieces])
    bare = _join([EMOJI.sub(" ", piece) for piece in pieces])
    # Emoji in words must not crowd out the name they decorate.
    text = bare if len(spelled) > SHORT and any(map(str.isalnum, bare)) else spelled
    if all(unicodedata.category(char) in {"Mn", "Zs"} for char in text):
        return blank
    return text[:LONGEST].rstrip()


def _in_words(emoji: re.Match[str]) -> str:
    return f" ({emoji[1].replace('_', ' ')}) "


def _join(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    if not any(ord(char) in block for block in PLAIN):
        return False
    return char == " " or (any(shape := _shape(char)) and shape != _shape("\uffff"))


def _shape(char: str) -> bytes:
    # Pillow can't list a font's glyphs, but it draws the same box for each one that is missing.
    return bytes(font(20).getmask(char))
