"""The safety tools' cards. None of them is ever told who asked."""

from collections.abc import Mapping

from bot.cards.kit.card import Button, Card, Field, control
from bot.cards.kit.markup import quote, story
from bot.store.tables.line_kinds import LineKind

_COLOUR = 0xF2F3F5
MEANINGS: dict[LineKind, str] = {
    "line": "It never comes up in this game.",
    "veil": "It may happen, but only off screen.",
}

X_CARD = Card(
    "✕ X-card",
    [
        "Someone has asked the table to pause.",
        "Leave out or rewind what just came up. Nobody needs to say who asked, or why.",
    ],
    colour=_COLOUR,
)


def new_line_card(subject: str, kind: LineKind) -> Card:
    return Card(
        f"A new {kind}",
        [*quote(subject), MEANINGS[kind]],
        colour=_COLOUR,
        footer="/lines list shows them all.",
    )


def strike_question(subject: str, kind: LineKind, button: str) -> Card:
    return Card(
        content=f"Strike the {kind} “{story(subject)}”? The table is told, and `/undo` won't restore it.",
        rows=[[Button("Strike it", button, "danger")]],
    )


def struck_notice(subject: str, kind: LineKind) -> Card:
    return Card(
        content=f"A GM has struck the {kind} “{story(subject)}”. Anyone can put it back with `/lines add`."
    )


def lines_card(campaign: int, lines: Mapping[str, LineKind]) -> Card:
    fields = [
        Field(name, [f"• {story(subject)}" for subject in lines if lines[subject] == kind] or ["None yet"])
        for kind, name in (("line", "Lines: never"), ("veil", "Veils: off screen"))
    ]
    body = ["Anyone can add one, anonymously, with `/lines add`."]
    return Card(
        "Lines and veils", body, fields, colour=_COLOUR, source=control(campaign, "page", "lines", "")
    )
