"""A message as plain data.

Titles, bodies, fields and `content` are Markdown, so users' text goes in through `markup.escape`.
Headers, footers and controls are plain text, and go out through `markup.label`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.values import Value

ButtonStyle = Literal["primary", "secondary", "success", "danger"]
SELECT_OPTIONS = 25


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = "secondary"


class SelectOption(NamedTuple):
    label: str
    value: str
    detail: str = ""
    ticked: bool = False


class Select(Value):
    id: str
    placeholder: str
    options: Sequence[SelectOption]
    least: int = 1
    most: int = 1


Row = Sequence[Button] | Select


class Field(NamedTuple):
    name: str
    lines: Sequence[str]


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None  # Makes it the card's picture.


class Card(Value):
    title: str = ""
    body: Sequence[str] = ()
    fields: Sequence[Field] = ()  # One with no lines is left out.
    rows: Sequence[Row] = ()
    colour: int | None = None
    header: str = ""
    footer: str = ""
    thumbnail: str = ""
    content: str = ""
    ping: Sequence[str] = ()
    upload: Upload | None = None
    source: str = ""  # The control id that fetches this card again, for its further pages.
    by_screen: bool = False  # It is read rather than skimmed, so each page fits a phone's screen.


class Box(NamedTuple):
    key: str
    label: str
    limit: int
    value: str = ""
    hint: str = ""
    long: bool = False
    required: bool = False


class Dropdown(NamedTuple):
    key: str
    label: str
    options: Sequence[SelectOption]


class Form(NamedTuple):
    id: str
    title: str
    parts: Sequence[Box | Dropdown]


def control(campaign: int, verb: str, *words: object) -> str:
    """A control's id. Nothing in it is trusted when it comes back."""
    return ":".join(map(str, (campaign, verb, *words)))


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def selects(custom_id: str, placeholder: str, options: Sequence[SelectOption]) -> list[Row]:
    """As many lists as the options take. Each id ends in its list's number, as no two may be alike."""
    parts = [options[start : start + SELECT_OPTIONS] for start in range(0, len(options), SELECT_OPTIONS)]
    return [
        Select(
            f"{custom_id}:{number}",
            f"{placeholder} ({part[0].label[:20]} to {part[-1].label[:20]})" if parts[1:] else placeholder,
            list(part),
        )
        for number, part in enumerate(parts)
    ]
