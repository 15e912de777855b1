"""A move from the form, before it is saved: as the bot understood it, and as a GM is asked about it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.markup import bold, clip, escape, mention, person, prose
from bot.cards.reference.move_rules import move_card
from engine.grammar import a
from engine.rulebook.form.boxes import Doubt
from engine.rulebook.schema.rules import Library, MoveRule


def _back(campaign: Campaign, draft: int) -> Button:
    return Button("Back to the form", control(campaign.id, "redraft", draft))


def refused_card(campaign: Campaign, draft: int, reason: str) -> Card:
    return Card(content=prose(f"{reason} What you typed is kept."), rows=[[_back(campaign, draft)]])


def doubt_card(campaign: Campaign, draft: int, doubt: Doubt) -> Card:
    typed = f"“{escape(clip(doubt.typed, 300))}”"
    buttons = [Button("Keep as text", control(campaign.id, "doubt", draft, "text")), _back(campaign, draft)]
    if not doubt.meant:
        text = f"{typed} looks like an effect, but isn't one that I know. As text, it changes no sheet."
        return Card(content=text, rows=[buttons])
    meant = Button(f"Use “{clip(doubt.meant, 60)}”", control(campaign.id, "doubt", draft, "meant"), "primary")
    text = f"{typed} is nearly an effect. Did you mean {bold(clip(doubt.meant, 300))}?"
    return Card(content=text, rows=[[meant, *buttons]])


def _as_understood(campaign: Campaign, draft: int, key: str, move: MoveRule) -> Card:
    game = campaign.game.with_homebrew(Library({**campaign.game.homebrew, key: move}, campaign.game.parts))
    return replace(move_card(game, key), source=control(campaign.id, "page", "draft", draft), by_screen=True)


def preview_card(
    campaign: Campaign, draft: int, key: str, move: MoveRule, *, clash: bool, for_gm: bool, held_as_text: bool
) -> Card:
    text, save = (
        "This is what I understood. Nothing is saved yet.",
        Button("Save", control(campaign.id, "save", draft, 0), "success"),
    )
    if clash:
        text = f"This table has a move called {bold(move.name)} already. Replace it? You get a copy of it."
        save = Button("Replace it", control(campaign.id, "save", draft, 1), "danger")
    elif for_gm:
        text, save = "This is what I understood. A GM must approve it.", save._replace(label="Send to the GM")
    buttons = [save, _back(campaign, draft)]
    if held_as_text:
        text += " Some of it looks like an effect or a choice, and stays text."
        buttons.append(Button("Read it as effects", control(campaign.id, "doubt", draft, "all")))
    return replace(_as_understood(campaign, draft, key, move), content=text, rows=[buttons])


def proposal_card(
    campaign: Campaign, draft: int, key: str, move: MoveRule, writer: str, gms: Sequence[str]
) -> Card:
    game = campaign.game
    what = (
        f"a change to {bold(game.homebrew[key].name)}"
        if key in game.homebrew
        else a(escape(game.words.own_move))
    )
    asking = f"{person(campaign.settings.people, writer)} has written {what}. It needs a GM's approval."
    buttons = [
        Button("Approve", control(campaign.id, "approve", draft), "success"),
        Button("Decline", control(campaign.id, "decline", draft), "danger"),
    ]
    content = " ".join([*map(mention, gms), asking])
    return replace(_as_understood(campaign, draft, key, move), content=content, ping=gms, rows=[buttons])


def declined_card(campaign: Campaign, draft: int, name: str, writer: str, by: str) -> Card:
    who = person(campaign.settings.people, writer)
    how = f"{who} has withdrawn {bold(name)}." if by == writer else f"A GM has declined {bold(name)}."
    return Card(content=f"{how} {who} can change it, and ask again.", rows=[[_back(campaign, draft)]])


def stuck_card(campaign: Campaign, draft: int, reason: str) -> Card:
    back = Button("Send it back", control(campaign.id, "decline", draft), "danger")
    return Card(content=prose(f"{reason} Send it back, and its writer can ask again."), rows=[[back]])
