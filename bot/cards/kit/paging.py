"""Turns a card into pages that fit Discord's limits, and a phone's screen if it asks. Nothing is lost."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from bot.cards.kit.card import Button, Card, Field, Row, Select
from bot.cards.kit.markup import cut, length

_BODY, _FIELD, _FIELDS = 4000, 1024, 25
_PAGE = 5200  # Of Discord's 6,000: the rest is for the title, header and footer.
# In lines of an embed's text, on a screen of 390 by 844.
_HEIGHT, _WIDTH = 26, 39
_HEADING_GAP, _ROW, _FOOTER = 0.5, 2.5, 1
_PARAGRAPH = 16 * _WIDTH

Block = tuple[str, str]  # A field's name and its text. The body has no name.


def page(card: Card, number: int = 0) -> Card:
    """One page, counted from 0, whose body and fields are each one piece of text."""
    height = _HEIGHT - _ROW * len(card.rows) - height_of(card.content) if card.by_screen else inf
    pages = _pages(card, height)
    if len(pages) > 1 and card.by_screen:
        pages = _pages(card, height - _ROW - _FOOTER)  # Turning them takes room too.
    number = min(number, len(pages) - 1)
    body = [text for name, text in pages[number] if not name]
    fields = [Field(name, [text]) for name, text in pages[number] if name]
    if len(pages) == 1:
        return replace(card, body=body, fields=fields)
    if not card.source:
        raise ValueError("A card that can outgrow one page needs a source.")
    turns = [Button("Previous page", f"{card.source}:{number - 1}")] if number else []
    turns += [Button("Next page", f"{card.source}:{number + 1}")] if number + 1 < len(pages) else []
    footer = f"Page {number + 1} of {len(pages)}" + (f" · {card.footer}" if card.footer else "")
    return replace(card, body=body, fields=fields, footer=footer, rows=[*card.rows, turns])


def _pages(card: Card, height: float) -> list[list[Block]]:
    """A field moves whole to the next page, unless it is too long for any."""
    pages = [[part] for part in _parts("", card.body, _BODY, height)] or [[]]
    for name, lines in card.fields:
        for part in _parts(name, lines, _FIELD, height):
            if pages[-1] and not _fit([*pages[-1], part], height):
                pages.append([])
            pages[-1].append(part)
    return pages


def _parts(name: str, lines: Sequence[str], limit: int, height: float) -> Iterator[Block]:
    """The body or one field, in parts of at most `limit` characters that each fit a page."""
    text = "\n".join(lines).strip()
    if length(text) > limit or not _fit([(name, text)], height):
        pieces, text = _pieces(text, limit if height == inf else _PARAGRAPH), ""
        for piece in pieces:
            longer = f"{text}\n{piece}" if text else piece
            if text and (length(longer) > limit or not _fit([(name, longer)], height)):
                yield name, text.strip()
                name, longer = name and name.removesuffix(" (continued)") + " (continued)", piece
            text = longer
    if text.strip():
        yield name, text.strip()


def _pieces(text: str, limit: int) -> Iterator[str]:
    for line in text.split("\n"):
        quoted = "> " if line.startswith("> ") else ""
        while length(line) > limit:
            piece, rest = cut(line, limit, at_a_space=True)
            yield piece
            line = quoted + rest.lstrip()
        yield line


def _fit(parts: Sequence[Block], height: float) -> bool:
    if len(parts) > _FIELDS or sum(length(name + text) for name, text in parts) > _PAGE:
        return False
    heights = (height_of(text) + (height_of(name) + _HEADING_GAP if name else 0) for name, text in parts)
    return height == inf or sum(heights) <= height


def height_of(text: str) -> int:
    return sum(map(_line_height, text.splitlines()))


@lru_cache(1024)  # A page is measured again as each line is added.
def _line_height(line: str) -> int:
    shown = re.sub(r"\]\(\S+\)|[\\*`]", "", line)
    return len(textwrap.wrap(shown, _WIDTH)) or 1


def height_of_rows(rows: Sequence[Row]) -> float:
    """How tall rows of controls are on a phone. Buttons wrap as words do, with a little padding each."""
    lines = [
        "" if isinstance(row, Select) else " ".join("x" * (len(b.label) + 4) for b in row) for row in rows
    ]
    return _ROW * sum(len(textwrap.wrap(line, _WIDTH)) or 1 for line in lines)
