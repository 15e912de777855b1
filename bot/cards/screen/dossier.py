"""A sheet with a GM's controls, which change any of it."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, control
from bot.cards.kit.home import as_home, folded, way_to
from bot.cards.screen import tasks
from bot.cards.sheets.controls import steps
from bot.cards.sheets.sheet import sheet_card
from engine.model.sheets import Character


def dossier_card(campaign: Campaign, sheet: Character, secret: str) -> Card:
    call = Button("Call for a move", control(campaign.id, "call", sheet.id))
    buttons = [call, Button("Bonus", control(campaign.id, "one-off", sheet.id))]
    rows = [
        *folded(campaign.id, "up", "Raise or add", steps(campaign, sheet, "adjust", 1, SELECT_OPTIONS)),
        *folded(campaign.id, "down", "Lower or remove", steps(campaign, sheet, "adjust", -1, SELECT_OPTIONS)),
        *folded(campaign.id, "tasks", "Something else", tasks.for_one(campaign, sheet)),
    ]
    if sheet.retired:
        rows, buttons = [], []
    card = sheet_card(campaign, sheet, rows, [*buttons, way_to(campaign.id, "screen/")], secret)
    return as_home(replace(card, source=control(campaign.id, "page", "dossier", sheet.id)))
