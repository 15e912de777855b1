"""Text files as people's editors save them."""

import codecs
import re

from engine.refusals import Refused

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_text(data: bytes) -> str:
    """Decode UTF-8, -16 or -32, with or without a byte-order mark, and any line ends."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(f"That file is {kind}. Save it as plain text, and try again.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(
            f"Line {line} of that file isn't valid {encoding.upper()} text. Save it with the UTF-8 encoding."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text that was shared in a chat often keeps its code fence. Its lines keep their numbers.
    fenced = re.fullmatch(r"\s*+```\w*+(\n.*)```", text.rstrip(), re.DOTALL)
    return fenced[1] if fenced else text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:2] == b"\x00":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\x00" else "utf-8"


def size(count: int) -> str:
    return f"{count / 1024**2:.4g} MB"
