"""Turns a card's Markdown into a file's, which may be read as plain text."""

import re

from bot.cards.kit.markup import EMOJI

_ESCAPE = re.compile(r"\\(.)")
# Each finds, in a line with no escapes, the characters that Markdown would act on.
_ACTIVE = re.compile(
    r"\\(?![\w ])|\\(?=_)"
    r"|(?<=\S)\*|\*(?=\S)"
    r"|(?<![^\W_])_(?=\S)|(?<=\S)_(?![^\W_])"
    r"|<(?=[A-Za-z/!?])|&"
    r"|\](?=[(\[:])"
    r"|\|(?=\|)|(?<=\|)\|"
)
_IN_PAIRS = "`~"
_BLOCK = re.compile(r" *(?:(>)|(#)#*(?: |$)|([-+*])(?: |$)|([-=_*|:])[-=_*|: ]*$|\d+([.)])(?: |$))")


def for_a_file(markdown: str) -> str:
    """Keeps only the escapes that Markdown needs outside Discord, and none of Discord's own codes."""
    markdown = re.sub(r"<@\d+>", "another player", markdown)  # A typed one is escaped, so can't match.
    markdown = EMOJI.sub(r"\1", markdown)
    return "\n\n".join(map(_paragraph, markdown.split("\n\n")))


def _paragraph(text: str) -> str:
    paired = {mark for mark in _IN_PAIRS if text.count(mark) > 1}
    return "\n".join(_line(line, paired) if "\\" in line else line for line in text.split("\n"))


def _line(line: str, paired: set[str]) -> str:
    ours = len(line) - len(re.sub(r"^(?:> |- )*", "", line))  # The bot's own quote mark or bullet.
    shown = _ESCAPE.sub(r"\1", line)
    active = {found.start() for found in _ACTIVE.finditer(shown)}
    if block := _BLOCK.match(shown, ours):
        active.add(block.start(block.lastindex or 0))
    escapes = enumerate(_ESCAPE.finditer(line))
    needed = {found.start() for n, found in escapes if found.start() - n in active or found[1] in paired}
    return _ESCAPE.sub(lambda found: found[0] if found.start() in needed else found[1], line)
