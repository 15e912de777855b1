"""Who is away, and until when."""

from collections.abc import Mapping

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.markup import person
from engine.model.events import Absent


def absence(people: Mapping[str, str], who: str, until: int | None) -> str:
    if until is None:
        return f"{person(people, who)} is back"
    return f"{person(people, who)} is away" + (f" until <t:{until}:f>" if until else "")


def absences(campaign: Campaign) -> list[str]:
    return [absence(campaign.settings.people, *each) for each in campaign.state.away.items()]


def back_button(campaign: Campaign) -> Button:
    return Button("I'm back", control(campaign.id, "back"))


def away_card(campaign: Campaign, event: Absent) -> Card:
    line = absence(campaign.settings.people, event.person, event.until)
    if event.until is None:
        return Card(content=f"{line}. `/recap` tells what has happened, and `/pending` what waits.")
    plays = any(sheet.player == event.person for sheet in campaign.state.in_play)
    meanwhile = "Nothing waits for them, and a GM answers in their place" if plays else "They get no pings"
    return Card(content=f"{line}. {meanwhile}.", rows=[[back_button(campaign)]])
