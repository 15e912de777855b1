"""The words that tell one person of someone else's action, in a channel or by direct message."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.markup import bold
from bot.cards.kit.paging import page
from bot.cards.phrases.narrator import Narrator
from bot.cards.play.questions import awaited
from bot.cards.sheets.board import waiting_line
from engine.model.open_items import Move, OpenItem
from engine.model.sheets import Character
from engine.model.story import Narration
from engine.queries import question
from engine.text import listed


def _narrator(campaign: Campaign) -> Narrator:
    return Narrator(campaign.game, campaign.state.names)


def new_result(campaign: Campaign, was: Move, move: Move) -> str:
    narrator = _narrator(campaign)
    line = f"{narrator.title(move)} was {narrator.band(was)}, and is now **{narrator.band(move)}**."
    asked = question(campaign.game, campaign.state, move) if campaign.state.item(move.id) else None
    if not (asked and asked.who):
        return line
    return (
        f"{line} Over to {awaited(campaign, asked.who[0], move.privacy).replace('**The GM**', '**the GM**')}."
    )


def outdated_words(campaign: Campaign, move: Move, stale: Sequence[Narration], *, named: bool) -> str:
    """Says that a move was narrated for another result. With `named`, the move is just "It"."""
    narrator = _narrator(campaign)
    who = listed(dict.fromkeys(narrator.name(words.who, "the GM") for words in stale))
    opening = "It" if named else narrator.title(move)
    return (
        f"{opening} was narrated by {who} for another result: **Narrate** has the words, to keep or change."
    )


def narrated(campaign: Campaign, move: Move) -> str:
    return f"the GM has narrated {_narrator(campaign).title(move)}."


def waiting(campaign: Campaign, item: OpenItem) -> Card:
    return Card(content=f"In {bold(campaign.name)}: {waiting_line(campaign, item)}. /pending there has it.")


def renamed(campaign: Campaign, hidden: Character) -> Card:
    return Card(
        content=f"In {bold(campaign.name)}, a player has taken the name of someone hidden, "
        f"who is now called {bold(hidden.name)}."
    )


def for_player(campaign: Campaign, card: Card, *, waits: bool = False) -> Card:
    """A card as a direct message: its first page, without controls, which work only in the campaign."""
    more = "Answer it from /pending there" if waits else "/log there has it too"
    return replace(page(card), content=f"For you alone, in {bold(campaign.name)}. {more}.", rows=(), ping=())


UNDELIVERED = "Here is what you missed, as no direct message reached you."
IN_THE_LOG = Card(body=["Something was done in private that concerns you. `/log` has it."])


def unreached(*, gms: bool) -> Card:
    who = "a GM" if gms else "the player"
    return Card(
        content=f"I couldn't send {who} a direct message. They will be told in private when they next play, "
        "or use `/pending`."
    )
