"""The buttons by which a public notice leads each player on: to relationships, a loyalty or a level."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.markup import escape, mention
from bot.cards.play.joining import questions_button
from engine.model.sheets import Character
from engine.queries import loyal_to, open_questions
from engine.text import listed


def on_joining(campaign: Campaign, card: Card, newcomer: Character) -> Card:
    """A newcomer's card, inviting the others to pick relationships. A lone first player is pinged."""
    cast = campaign.state.player_characters
    waiting = [c for c in cast if c.id != newcomer.id and open_questions(campaign.game, campaign.state, c)]
    if not waiting or newcomer not in cast:
        return card
    ping = (
        campaign.here([c.player for c in waiting if c.player and c.player != newcomer.player])
        if len(cast) == 2
        else []
    )
    who = " ".join(map(mention, ping)) or escape(listed(c.name for c in waiting))
    content = f"{card.content}\n{who}: you have relationships to settle, and someone new to pick."
    return replace(card, content=content, ping=ping, rows=[*card.rows, [questions_button(campaign)]])


def on_ending(campaign: Campaign, card: Card, took_part: set[str]) -> Card:
    """The card that ends a mission or session, with its buttons. `took_part` are asked about loyalty."""
    game, buttons = campaign.game, []
    asked = [
        c.player
        for c in campaign.state.player_characters
        if c.player and c.id in took_part and loyal_to(game, c)
    ]
    if asked:
        ping = campaign.here(list(dict.fromkeys(asked)))
        content = f"{' '.join(map(mention, ping))} Did you serve your loyalty? Answer in private, below."
        card = replace(card, content=content.strip(), ping=ping)
        buttons.append(Button("My loyalty", control(campaign.id, "loyalty", ""), "primary"))
    if game.has("levels") and campaign.state.player_characters:
        buttons.append(Button("GM: grant everyone a level", control(campaign.id, "level-all")))
    return replace(card, rows=[*card.rows, buttons]) if buttons else card


def on_granting(campaign: Campaign, card: Card) -> Card:
    return replace(card, rows=[[Button("Take my level", control(campaign.id, "take-level", ""), "primary")]])
