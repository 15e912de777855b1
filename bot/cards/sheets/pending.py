"""The list of what is open in a campaign, and of what waits for one person anywhere on the server."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Button, Card, Field, Row, Select, SelectOption, control, in_rows
from bot.cards.kit.markup import bold, escape, meter
from bot.cards.phrases.narrator import Narrator
from bot.cards.play.items import for_card, has_card
from bot.cards.sheets.away import absences, back_button
from bot.cards.sheets.board import PENDING_PAGE, link, pending_items, pending_page, proposal_key, waiting_line
from engine.grammar import a
from engine.model.actions import Actor
from engine.model.open_items import Move, OpenItem
from engine.queries import ASKED, loyal_to, loyalty, open_questions, openings, question, title
from engine.text import counted, listed


class Yours(NamedTuple):
    """Something that waits for one person, or that she could cut in on."""

    item: OpenItem
    line: str
    optional: bool = False


class Personal(NamedTuple):
    """The lines of /pending that differ from one person to the next."""

    elsewhere: Sequence[str] = ()
    cut_ins: Sequence[str] = ()
    stranded: Sequence[OpenItem] = ()  # Hers here, whose private place has been deleted.


def yours(campaign: Campaign, actor: Actor, now: int) -> Iterator[Yours]:
    """What waits for this person. Whether she can see each item's card is left to the caller."""
    state = campaign.state

    def hers(who: Sequence[str | None], item: OpenItem) -> bool:
        people = campaign.answerers(who, item.privacy)
        return actor.person in people or (actor.gm and None in people)

    waiting = set()
    for item in pending_items(campaign):
        asked = question(campaign.game, state, item) if state.item(item.id) else None
        if hers(asked.who, item) if asked else actor.gm and campaign.to_narrate(item.id):
            waiting |= {item.id} if isinstance(item, Move) and item.provisional else set()
            yield Yours(item, waiting_line(for_card(campaign, item), item))
    moves = [(item, 0) for item in state.open if isinstance(item, Move) and item.id not in waiting]
    for move, until in moves + [(each.move, each.until) for each in state.recent if each.until > now]:
        shown = for_card(campaign, move)
        found, ways = openings(shown.game, shown.state, move), []
        if not move.provisional and hers([stake.holder for stake in found.stakes], move):
            ways.append(f"spend {a(escape(campaign.game.words.hook))}")
        offers = [move.offers[number] for number in found.offers]
        if names := dict.fromkeys(escape(offer.name) for offer in offers if hers([offer.owner], move)):
            ways.append(f"use {listed(names, 'or')}")
        if ways:
            narrator = Narrator(shown.game, shown.state.names)
            result = f", {narrator.band(move)}" if move.band else ""
            closes = f" · closes <t:{until}:R>" if until else ""
            yield Yours(move, f"{narrator.title(move)}{result}: {', or '.join(ways)}{closes}", optional=True)


def on_her_sheets(campaign: Campaign, person: str) -> Iterator[tuple[str, Button]]:
    """What this person is asked, though nobody waits for it."""
    game, state = campaign.game, campaign.state
    for sheet in (c for c in state.in_play if c.player == person):
        if left := len(open_questions(game, state, sheet)) * (len(state.player_characters) > 1):
            button = Button("My relationships", control(campaign.id, "questions", sheet.id), "primary")
            yield f"{escape(sheet.name)} has {counted(left, 'relationship')} to settle", button
        if loyal_to(game, sheet) and loyalty(sheet, ASKED):
            button = Button("My loyalty", control(campaign.id, "loyalty", sheet.id), "primary")
            yield f"{escape(sheet.name)} is asked about a loyalty", button


def dm_switch(campaign: int, *, on: bool) -> Button:
    """Turns a person's direct messages from a campaign on, or off."""
    return Button(f"Turn {'on' if on else 'off'} direct messages", control(campaign, "dms", int(on)))


def bullet(campaign: Campaign, text: str, posted: Posted | None) -> str:
    return f"• {text}" + (f" · [card]({link(campaign, posted)})" if posted else "")


def _personal_fields(personal: Personal) -> list[Field]:
    return [
        Field("Waiting for you elsewhere", personal.elsewhere),
        Field("You could still cut in on", personal.cut_ins),
    ]


def elsewhere_card(personal: Personal) -> Card:
    """For a channel that plays no campaign."""
    return Card(
        f"Open: {len(personal.elsewhere)}" if personal.elsewhere else "Nothing is open",
        ["No campaign plays in this channel."],
        _personal_fields(personal),
        source=control(0, "pending-elsewhere"),
    )


def pending_card(
    campaign: Campaign,
    start: int,
    posted: Mapping[str, Posted],
    proposed: Mapping[int, str],
    personal: Personal,
) -> Card:
    state, count = campaign.state, len(pending_items(campaign))
    body, reposts, narrations = [], [], []
    for item in pending_page(campaign, start):
        option = SelectOption(title(state, item, campaign.game.words), item.id)
        if campaign.to_narrate(item.id):
            narrations.append(option)
        elif has_card(item):
            reposts.append(option)
        body.append(bullet(campaign, waiting_line(campaign, item), posted.get(item.id)))
    rows: list[Row] = (
        [Select(control(campaign.id, "repost"), "Post a card again, here", reposts)] if reposts else []
    )
    if narrations and campaign.viewer.gm:
        rows.append(Select(control(campaign.id, "prompts", ""), "Narrate or dismiss", narrations))
    if proposed:
        drafts = [SelectOption(name, str(key)) for key, name in proposed.items()]
        body += [
            bullet(campaign, f"{bold(name)} waits for a GM's approval", posted.get(proposal_key(key)))
            for key, name in proposed.items()
        ]
        rows.append(Select(control(campaign.id, "proposal"), "Post a move for approval again", drafts))
    buttons = (
        [Button("Earlier", control(campaign.id, "pending", max(start - PENDING_PAGE, 0)))] if start else []
    )
    if start + PENDING_PAGE < count:
        buttons.append(Button("Later", control(campaign.id, "pending", start + PENDING_PAGE)))
    own = list(on_her_sheets(campaign, campaign.viewer.person))
    body += [bullet(campaign, line, None) for line, _ in own]
    first = [
        Button("Answer here", control(campaign.id, "stranded", i.id), "primary") for i in personal.stranded
    ]
    first = first[:1] + list({button.label: button for _, button in reversed(own)}.values())
    if campaign.viewer.person in state.away:
        buttons.append(back_button(campaign))
    elif campaign.settings.style.pace == "post":
        buttons.append(Button("I'll be away", control(campaign.id, "away", "")))
    if campaign.viewer.person in campaign.settings.no_dms:
        buttons.append(dm_switch(campaign.id, on=True))
    hidden = [
        f"{escape(c.name)} {meter(state.shared.get(key, 0), c.top)}"
        for key, c in state.clocks.items()
        if c.privacy
    ]
    total = count + len(proposed) + len(own) + len(personal.elsewhere)
    return Card(
        f"Open: {total}" if total else "Nothing is open",
        body or ["Nothing here waits for an answer. The last finished moves are in `/log`."],
        [
            *_personal_fields(personal),
            Field("Away", absences(campaign)),
            Field("Clocks that the board doesn't show", hidden),
        ],
        [*rows, *in_rows([*first, *buttons])][:5],
        campaign.game.colour,
        source=control(campaign.id, "pending-page", start),
    )
