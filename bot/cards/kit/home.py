"""A home is a private card that play returns to: the GM's screen, or a player's sheet.

Its name travels in the id of each of its controls, as `campaign:verb@home:words`, and from there into
whichever menu or form they lead to. When an action is done at last, the home is drawn again in their place.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Row, Select, SelectOption, control

AT = "@"
FOLDED = "do"  # The verb of a select whose options are controls.
_ROWS = _BUTTONS = 5
_ID = 96  # Of Discord's 100 characters: a page's number may follow.


def carrying(control_id: str, home: str) -> str:
    """A control's id with its home's name in it, if there is room."""
    campaign, verb, *words = control_id.split(":")
    carried = ":".join([campaign, f"{verb}{AT}{home}", *words])
    return carried if home and AT not in verb and len(carried) <= _ID else control_id


def _carried(card: Card, home: str) -> Card:
    rows = [
        replace(row, id=carrying(row.id, home))
        if isinstance(row, Select)
        else [button._replace(id=carrying(button.id, home)) for button in row]
        for row in card.rows
    ]
    return replace(card, rows=rows, source=card.source and carrying(card.source, home))


def as_home(card: Card) -> Card:
    """`card`, which its `source` will draw again after whatever its controls do."""
    _, _, name, argument = card.source.split(":")
    return _carried(card, f"{name}/{argument}")


def way_to(campaign: int, home: str, label: str = "Back") -> Button:
    name, _, argument = home.partition("/")
    return Button(label, control(campaign, "page", name, argument, 0))


def away_from(card: Card, campaign: int, home: str) -> Card:
    """A card that is shown in a home's place, with a way back if there is room for one."""
    if AT in card.source:
        return card
    return _carried(with_back(card, way_to(campaign, home)), home)


def with_back(card: Card, back: Button) -> Card:
    """`card` with a Back button, unless it has one already or no more fit."""
    rows = list(card.rows)
    last = () if not rows or isinstance(rows[-1], Select) else rows[-1]
    if last and last[-1].label == back.label:
        return card
    if 0 < len(last) < _BUTTONS:
        rows[-1] = [*last, back]
    elif len(rows) + bool(card.source) < _ROWS:  # Turning pages takes a row.
        rows.append([back])
    return replace(card, rows=rows)


def offers(campaign: int, *ways: tuple[object, str, str]) -> list[Button]:
    """A button for each way that applies. A way is: whether it does, its label, its verb and words."""
    return [Button(label, control(campaign, verb)) for applies, label, verb in ways if applies]


def folded(campaign: int, key: str, placeholder: str, buttons: Sequence[Button]) -> list[Row]:
    """Up to 25 buttons as one select. `key` tells it from the card's others."""
    options = [SelectOption(b.label, b.id.partition(":")[2]) for b in buttons[:SELECT_OPTIONS]]
    return [Select(control(campaign, FOLDED, key), placeholder, options)] if options else []
