"""A sheet with the controls that change it: all of it for a GM, and for its player what she keeps herself."""

from collections import Counter

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Field, Row, control
from bot.cards.kit.home import as_home, folded, way_to
from bot.cards.kit.markup import story
from bot.cards.screen import tasks
from bot.cards.sheets.sheet import sheet_card
from engine.model.sheets import Character
from engine.queries import nudges


def dossier_card(campaign: Campaign, sheet: Character, secret: str) -> Card:
    card, back = sheet_card(campaign, sheet), way_to(campaign.id, "screen/")
    call = Button("Call for a move", control(campaign.id, "task", "call", sheet.id))
    order = campaign.state.plan.orders.get(sheet.id)
    kept = "\n".join(filter(None, [secret, sheet.truth.text, f"Side order: {order.text}" if order else ""]))
    rows = [
        *folded(campaign.id, "up", "Raise or add", _steps(campaign, sheet, "adjust", 1, SELECT_OPTIONS)),
        *folded(
            campaign.id, "down", "Lower or remove", _steps(campaign, sheet, "adjust", -1, SELECT_OPTIONS)
        ),
        *folded(campaign.id, "tasks", "Something else", tasks.for_one(campaign, sheet)),
        [call, Button("Bonus", control(campaign.id, "one-off", sheet.id)), back],
    ]
    return as_home(
        replace(
            card,
            fields=[Field("Secret", story(kept).splitlines()), *card.fields],
            rows=[[back]] if sheet.retired else rows,
            source=control(campaign.id, "page", "dossier", sheet.id),
        )
    )


def marking(campaign: Campaign, sheet: Character) -> list[Row]:
    """For a player's own sheet."""
    steps = [step for by in (1, -1) for step in _steps(campaign, sheet, "mark", by, SELECT_OPTIONS // 2 - 1)]
    tag = Button("Add a tag", control(campaign.id, "own-tag", sheet.id))
    ways = {"add-item": "Add an item", "use-item": "Use one up", "give-item": "Hand one over"}
    items = [Button(label, control(campaign.id, verb, sheet.id)) for verb, label in ways.items()]
    if sheet.slots.get("item"):
        return [*folded(campaign.id, "marks", "Mark your sheet", [*steps, tag]), items]
    return folded(campaign.id, "marks", "Mark your sheet", [*steps, tag, items[0]])


def _steps(campaign: Campaign, sheet: Character, verb: str, by: int, room: int) -> list[Button]:
    """If there are too many, the most numerous kind gives way, and a last button asks among them all."""
    every = nudges(campaign.game, campaign.state, sheet, by, gm=verb == "adjust")
    shown = list(every)
    while len(every) > room <= len(shown):
        ((kind, _),) = Counter(nudge.slot.kind for nudge in shown).most_common(1)
        shown.remove(next(nudge for nudge in reversed(shown) if nudge.slot.kind == kind))
    steps = [(nudge.label, nudge.key) for nudge in shown]
    steps += [(f"{'Raise' if by > 0 else 'Lower'} something else…", "")] if shown != every else []
    return [Button(label, control(campaign.id, verb, sheet.id, key, by)) for label, key in steps]
