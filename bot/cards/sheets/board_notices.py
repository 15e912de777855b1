"""What is said of a board that no longer follows play."""

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.kit.markup import bold
from bot.cards.sheets.board import link


def ended_card(why: str) -> Card:
    return Card("The board has ended", [why])


def stuck_card(campaign: Campaign, board: Posted, cure: str) -> Card:
    return Card(
        content=f"[The board]({link(campaign, board)}) of {bold(campaign.name)} has stopped following play. "
        f"{cure} It then catches up at the next change. Or use `/board` for a new one."
    )
