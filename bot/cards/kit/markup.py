"""The one escaper, and the few pieces of Markdown that cards share."""

import re
import unicodedata
from collections.abc import Mapping

from engine.text import safe

_PLAIN = re.compile(r"(?:[A-Za-z][A-Za-z0-9 ,.'?!]*)?")
_INLINE = re.compile(r"[\\*_~`|\[\]<>@]|:(?=\S)|&(?=#?\w+;)")
_LINE_START = re.compile(r"^([ \t]*\d*?)((?<!\d)[#+=-]|(?<=\d)[.)](?=\s|$))", re.MULTILINE)
_COMMAND = re.compile(
    r"“[^”]*”|(?<![^\s(])/(?:(?:campaign|character|gm|homebrew|lines|mission|scene|rules) (?!lists\b)[a-z-]+"
    r"|[a-z-]{2,})\b"
)


def escape(text: str) -> str:
    """`text` as it was typed: no formatting, link, mention or emoji code."""
    if _PLAIN.fullmatch(text):  # Nearly all text is, and a card escapes dozens of pieces.
        return text
    return isolate(_LINE_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", safe(text))))


def isolate(text: str) -> str:
    """Keep right-to-left text from reordering the numbers and arrows beside it."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return text
    return "\n".join(f"\u2068{line}\u2069" for line in text.split("\n"))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def quote(text: str) -> list[str]:
    return [*(f"> {line}" for line in escape(text).split("\n")), ""] if text else []


def prose(text: str) -> str:
    """A sentence of the bot's that may quote users: escaped, with its own /commands set as code."""
    return _COMMAND.sub(lambda found: f"`{found[0]}`" if found[0][0] == "/" else found[0], escape(text))


def mention(person: str | None) -> str:
    return f"<@{person}>" if person and person.isdigit() else "the GM"


def person(people: Mapping[str, str], key: str | None) -> str:
    return escape(people[key]) if key and key in people else mention(key)


def meter(value: int, top: int) -> str:
    dots = "●" * value + "○" * (top - value) + " " if top <= 20 else ""  # More would fill a phone's line.
    return f"{dots}{value}/{top}"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
