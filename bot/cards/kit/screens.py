"""Pages that each fit a phone's screen, for the cards that people read rather than skim."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.cards.kit.card import Button, Card, Field

# In lines of an embed's text, on a screen of 390 by 844.
_HEIGHT, _WIDTH = 26, 39
_HEADING, _ROW = 1.5, 2.5
_PARAGRAPH = 16 * _WIDTH


def screen(card: Card, number: int = 0) -> Card:
    """One page, counted from 0. A field moves whole to the next page, unless it is too long for any."""
    room = _HEIGHT - _ROW * len(card.rows) - _height([card.content] if card.content else [])
    sections = [Field(name, list(_pieces(lines))) for name, lines in (("", card.body), *card.fields)]
    sections = [section for section in sections if any(section.lines)]
    if sum(map(_size, sections)) <= room:
        return card
    pages = _pages(sections, room - _ROW - 1)
    number = min(number, len(pages) - 1)
    turns = [Button("Previous page", f"{card.source}:{number - 1}")] if number else []
    turns += [Button("Next page", f"{card.source}:{number + 1}")] if number + 1 < len(pages) else []
    return replace(
        card,
        body=[line for name, lines in pages[number] if not name for line in lines],
        fields=[section for section in pages[number] if section.name],
        rows=[*card.rows, turns] if turns else card.rows,
        footer=" · ".join(filter(None, [f"Page {number + 1} of {len(pages)}" if turns else "", card.footer])),
    )


def _pages(sections: Iterable[Field], room: float) -> list[list[Field]]:
    pages: list[list[Field]] = [[]]
    for part in (part for section in sections for part in _parts(section, room)):
        if pages[-1] and sum(map(_size, [*pages[-1], part])) > room:
            pages.append([])
        pages[-1].append(part)
    return pages


def _parts(section: Field, room: float) -> Iterator[Field]:
    name, lines = section.name, list[str]()
    for line in section.lines:
        if lines and _size(Field(name, [*lines, line])) > room:
            yield Field(name, lines)
            name, lines = section.name and f"{section.name} (continued)", []
        lines.append(line)
    yield Field(name, lines)


def _pieces(lines: Iterable[str]) -> Iterator[str]:
    for line in (line for text in lines for line in text.split("\n")):
        yield from textwrap.wrap(line, _PARAGRAPH, break_long_words=False, break_on_hyphens=False) or [""]


def _size(section: Field) -> float:
    heading = _height([section.name]) + _HEADING - 1 if section.name else 0
    return heading + _height("\n".join(section.lines).strip().split("\n"))


def _height(lines: Iterable[str]) -> int:
    shown = (re.sub(r"\]\(\S+\)|[\\*`]", "", line) for line in lines)
    return sum(len(textwrap.wrap(line, _WIDTH)) or 1 for line in shown)
