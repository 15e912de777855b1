"""Text files as people's editors save them."""

import json
import re

from engine.refusals import Refused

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
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        name = encoding.upper().removesuffix("-SIG")
        raise Refused(
            f"Line {line} of that file isn't valid {name} text. Save it with the UTF-8 encoding."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text that was shared in a chat often keeps its code fence. Its lines keep their numbers.
    fenced = re.fullmatch(r"\s*+```\w*+(\n.*)```", text.rstrip(), re.DOTALL)
    return fenced[1] if fenced else text


def size(count: int) -> str:
    return f"{count / 1024**2:.4g} MB"
