"""Two buttons that act for whoever presses them, on any card."""

from bot.campaign import Campaign
from bot.cards.kit.card import Button, control
from engine.grammar import a


def join_button(campaign: Campaign) -> Button:
    return Button(f"Make {a(campaign.game.words.character)}", control(campaign.id, "create"), "primary")


def questions_button(campaign: Campaign) -> Button:
    return Button("My relationships", control(campaign.id, "questions", ""), "primary")
