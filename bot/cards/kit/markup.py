"""The one escaper, and the few pieces of Markdown that cards share."""

import re
from collections.abc import Mapping

from bot.cards.kit.direction import CLOSE, OPEN, isolate, isolate_lines
from engine.model.story import SOMEONE
from engine.text import safe

# The bot's commands by whole name, such as "gm heat". Each is added as it is registered.
COMMAND_NAMES: set[str] = set()

EMOJI = re.compile(r"<a?(:\w{2,32}:)\d{1,20}>", re.ASCII)  # A server's own.
_PLAIN = re.compile(r"(?:[A-Za-z][A-Za-z0-9 ,.'?!]*)?")
_INLINE = re.compile(rf"{EMOJI.pattern}|[\\*_~`|\[\]<>@]|:(?=\S)|&(?=#?\w+;)")
_LINE_START = re.compile(r"^([ \t]*\d*?)((?<!\d)[#+=-]|(?<=\d)[.)](?=\s|$))", re.MULTILINE)
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_COMMAND = re.compile(r"“[^”]*”|(?<![^\s(])/([a-z][a-z-]*)\b( [a-z][a-z-]*\b)?")


def escape(text: str) -> str:
    """`text` as it was typed: no formatting, link or mention. A server's own emoji shows as itself."""
    return isolate(_escaped(text))


def _escaped(text: str) -> str:
    if _PLAIN.fullmatch(text):  # Nearly all text is, and a card escapes dozens of pieces.
        return text
    text = text.replace(f"<@{SOMEONE}>", "@someone")  # As format 2 stored a mention of a forgotten person.
    text = _INLINE.sub(lambda found: found[0] if found[1] else f"\\{found[0]}", safe(text))
    return _LINE_START.sub(r"\1\\\2", text)


def story(text: str) -> str:
    """Story text, such as a note: escaped, but a ||spoiler|| stays one. Each line can be shown alone."""
    parts = [_escaped(part) for part in _SPOILER.split(safe(text))]
    parts[1::2] = [re.sub(r".+", r"||\g<0>||", hidden) for hidden in parts[1::2]]
    return isolate_lines("".join(parts))


def glimpse(text: str, limit: int) -> str:
    """The start of some story text, on one line."""
    return story(clip(" ".join(text.split()), limit))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def quote(text: str) -> list[str]:
    return [*(f"> {line}" for line in story(text).split("\n")), ""] if text else []


def prose(text: str) -> str:
    """A sentence of the bot's that may quote users: escaped, with its own /commands set as code."""
    return _COMMAND.sub(_as_code, escape(text))


def _as_code(found: re.Match[str]) -> str:
    if found[0][1:] in COMMAND_NAMES and found[1]:
        return f"`{found[0]}`"
    return f"`/{found[1]}`{found[2] or ''}" if found[1] in COMMAND_NAMES else found[0]


def label(text: str, limit: int) -> str:
    """Text for where Discord reads no Markdown and draws no server's emoji, such as a button."""
    return clip(isolate(EMOJI.sub(r"\1", text) if "<" in text else text), limit)


def mention(person: str | None) -> str:
    if person == SOMEONE:
        return "someone"
    return f"<@{person}>" if person and person.isdigit() else "the GM"


def person(people: Mapping[str, str], key: str | None) -> str:
    return escape(people[key]) if key and key in people else mention(key)


def meter(value: int, top: int) -> str:
    dots = "●" * value + "○" * (top - value) + " " if top <= 12 else ""  # More would fill a phone's line.
    return f"{dots}{value}/{top}"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    return text if 2 * len(text) <= limit or length(text) <= limit else cut(text, limit - 1)[0] + "…"


def cut(text: str, limit: int, *, at_a_space: bool = False) -> tuple[str, str]:
    """The start of `text` that fits `limit`, and the rest. A spoiler or a name that is cut is one in both."""
    limit -= 2 * ("||" in text) + (OPEN in text)  # Room to close them.
    head = text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
    end = len(head)
    if at_a_space:
        end = head.rfind(", ", end // 2) + 1 or head.rfind(" ", end // 2) + 1 or end
    end -= (end - len(text[:end].rstrip("\\"))) % 2  # Never between a backslash and what it escapes.
    end = next((code.start() for code in EMOJI.finditer(text) if code.start() < end < code.end()), end)
    marks = ""
    if spoiler := next(
        (found for found in _SPOILER.finditer(text) if found.start() < end < found.end()), None
    ):
        if end <= spoiler.start(1):
            end = spoiler.start()
        elif end >= spoiler.end(1):
            end = spoiler.end()
        else:
            marks = "||"
    head, rest = text[:end] + marks, marks + text[end:]
    return (head + CLOSE, OPEN + rest) if head.count(OPEN) > head.count(CLOSE) else (head, rest)
