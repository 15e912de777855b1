"""A private question that completes an action."""

from bot.cards.kit.card import (
    SELECT_OPTIONS,
    Button,
    Card,
    Row,
    Select,
    SelectOption,
    control,
    in_rows,
    selects,
)
from bot.cards.kit.home import with_back
from bot.cards.kit.markup import bold, prose
from bot.store.tables.menus import Menu

_BUTTONS = 5
_COMPARED, _COMPARED_TEXT = 8, 1400  # What a phone's screen holds.
_PAGE = 4 * SELECT_OPTIONS  # The fifth row is for turning pages, or confirming.


def menu_card(campaign: int, key: int, menu: Menu, start: int = 0) -> Card:
    card = _asking(campaign, key, menu, start)
    return with_back(card, Button("Back", control(campaign, "more", menu.back, 0))) if menu.back else card


def _asking(campaign: int, key: int, menu: Menu, start: int) -> Card:
    details = (
        [f"{bold(o.label.rstrip('…'))}: {prose(o.detail)}" for o in menu.options if o.detail]
        if menu.compared
        else []
    )
    if details and len(menu.options) <= _COMPARED and len(menu.prompt + "".join(details)) <= _COMPARED_TEXT:
        return Card(content="\n\n".join([prose(menu.prompt), *details]), rows=_buttons(campaign, key, menu))
    rows = _ticking(campaign, key, menu) if menu.deed else _choosing(campaign, key, menu, start)
    return Card(content=prose(menu.prompt), rows=rows)


def _spans(start: int, stop: int) -> list[range]:
    return [range(first, min(first + SELECT_OPTIONS, stop)) for first in range(start, stop, SELECT_OPTIONS)]


def _placeholder(menu: Menu, span: range, text: str) -> str:
    return text if len(menu.options) <= SELECT_OPTIONS else f"{text} ({span.start + 1} to {span.stop})"


def _buttons(campaign: int, key: int, menu: Menu) -> list[Row]:
    return in_rows(
        [Button(o.label, control(campaign, "choose", key, n), "primary") for n, o in enumerate(menu.options)]
    )


def _choosing(campaign: int, key: int, menu: Menu, start: int) -> list[Row]:
    options = menu.options
    if len(options) <= _BUTTONS and not any(option.detail for option in options):
        return _buttons(campaign, key, menu)
    if 1 < len(sections := _sections(menu)) <= _PAGE and any(option.group for option in options):
        return _by_group(campaign, key, menu, sections, start)
    rows: list[Row] = [
        Select(
            control(campaign, "choose", key, f"from{span.start}"),
            _placeholder(menu, span, "Choose"),
            [SelectOption(options[n].label, str(n), options[n].detail) for n in span],
        )
        for span in _spans(start, min(start + _PAGE, len(options)))
    ]
    if len(options) > _PAGE:
        rows.append(
            [
                Button(
                    "More",
                    control(campaign, "more", key, start + _PAGE if start + _PAGE < len(options) else 0),
                )
            ]
        )
    return rows


def _sections(menu: Menu) -> list[tuple[str, list[int]]]:
    """A menu that is too long for one list: its options by group, each group in parts that fit."""
    groups: dict[str, list[int]] = {}
    first = next((option.group for option in menu.options if option.group), "")
    for number, option in enumerate(menu.options if len(menu.options) > SELECT_OPTIONS else ()):
        groups.setdefault(option.group or first, []).append(number)
    return [
        (
            f"{name} ({span.start + 1} to {span.stop})" if numbers[SELECT_OPTIONS:] else name,
            numbers[span.start : span.stop],
        )
        for name, numbers in groups.items()
        for span in _spans(0, len(numbers))
    ]


def _by_group(
    campaign: int, key: int, menu: Menu, sections: list[tuple[str, list[int]]], shown: int
) -> list[Row]:
    name, numbers = sections[min(shown, len(sections) - 1)]
    options = [SelectOption(menu.options[n].label, str(n), menu.options[n].detail) for n in numbers]
    others = [SelectOption(name, str(n)) for n, (name, _) in enumerate(sections)]
    return [
        Select(control(campaign, "choose", key, "from0"), f"Choose from {name}", options),
        *selects(control(campaign, "section", key), "Show another group", others),
    ]


def _ticking(campaign: int, key: int, menu: Menu) -> list[Row]:
    options = menu.options
    rows: list[Row] = [
        Select(
            control(campaign, "tick", key, span.start),
            _placeholder(menu, span, "None picked"),
            [
                SelectOption(options[n].label, options[n].key, ticked=options[n].key in menu.ticked)
                for n in span
            ],
            0,
            len(span),
        )
        for span in _spans(0, len(options))
    ]
    return [*rows, [Button(menu.confirm, control(campaign, "confirm", key), "success")]]
