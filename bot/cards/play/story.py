"""Narration on a move's card, and the GM's prompts."""

from collections.abc import Iterator, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Box, Button, Card, Form, Row, control
from bot.cards.kit.markup import bold, clip, escape, quote, story
from bot.cards.phrases.narrator import Narrator
from bot.cards.play import fights
from engine import limits
from engine.model.open_items import Move
from engine.model.story import Narration
from engine.queries import narrators

_PROMPTS = 3500  # Characters. Prompts are drawn afresh each time, so their card can have no second page.


def spoken(narrator: Narrator, words: Narration) -> list[str]:
    return [f"{narrator.name(words.who, 'The GM')}:", *quote(words.text)] if words.text else []


def narration(narrator: Narrator, move: Move) -> Iterator[str]:
    for words in move.words:
        if words.band == move.band:
            yield from spoken(narrator, words)


def _narrate(campaign: Campaign, move: Move) -> Button:
    return Button("Narrate", control(campaign.id, "narrate", move.id))


def rows(campaign: Campaign, move: Move) -> list[Row]:
    """The buttons for narrating a finished move. A plain roll has none."""
    if not move.rule:
        return []
    band = campaign.game.band_called(move.band or "")
    buttons = [_narrate(campaign, move)] if narrators(campaign.game, move) else []
    ideas = band.prompts or any(table.band == band.id for table in campaign.game.tables.values())
    if (ideas or band.gm) and not move.crisis:
        buttons.append(Button("For the GM", control(campaign.id, "prompts", move.id)))
    return [buttons] if buttons else []


def narration_form(campaign: Campaign, move: Move, before: str) -> Form:
    box = Box(
        "text",
        "What happens, or what is said?",
        limits.STORY,
        before,
        "It joins the card, the log and the recap.",
        long=True,
        required=True,
    )
    # The band, so that words written for one result never land on another.
    bands = [band.id for band in campaign.game.bands]
    return Form(
        control(campaign.id, "narrated", move.id, bands.index(move.band) if move.band in bands else -1),
        move.name,
        [box],
    )


def prompts_card(campaign: Campaign, move: Move, prompts: Sequence[str]) -> Card:
    game, narrator = campaign.game, Narrator(campaign.game, campaign.state.names)
    buttons = [_narrate(campaign, move)]
    if game.conditions and move.roller:
        buttons.append(Button("Inflict a condition", control(campaign.id, "inflict", move.id)))
    if campaign.to_narrate(move.id):
        buttons.append(Button("Dismiss", control(campaign.id, "dismiss", move.id)))
    threats = fights.threats(campaign, move)
    body = [
        narrator.title(move),
        *(f"• **Active Threat**, {bold(name)}: {story(line)}" for name, line in threats),
        *(f"• {escape(prompt)}" for prompt in prompts),
    ]
    if fight := campaign.state.fight_of(move.roller or ""):
        buttons.append(Button("Harm…", control(campaign.id, "harm", fight.id)))
    return Card(
        "What happens next?",
        [clip("\n".join(body), _PROMPTS)],
        rows=[buttons],
        colour=game.colour,
        footer="Our own prompts, and only you see them." if prompts else "",
    )
