"""Marks a card as one to be paged by the screen."""

from msgspec.structs import replace

from bot.cards.kit.card import Card


def screen(card: Card) -> Card:
    return replace(card, by_screen=True)
