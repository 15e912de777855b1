"""The ways to cut in on a move, as a line and as buttons on its card."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Field, Row, Select, SelectOption, control
from bot.cards.kit.markup import bold, clip, escape
from bot.cards.phrases.changes import costs
from bot.cards.play.questions import FROM_SELECT, press
from engine import limits
from engine.grammar import a
from engine.model.open_items import Move
from engine.model.rolls import Offer
from engine.queries import UNSAID, Openings, openings, roll_token
from engine.text import listed, signed


def spend_buttons(campaign: Campaign, move: Move, found: Openings) -> list[Button]:
    spend = control(campaign.id, "spend", move.id, roll_token(move))
    return [Button(signed(way), f"{spend}:{way}", "success" if way > 0 else "danger") for way in found.ways]


def with_interrupts(campaign: Campaign, move: Move, card: Card, until: int | None = None) -> Card:
    """A move's card with the ways to cut in on it. `until` is their deadline, once it has finished."""
    found = openings(campaign.game, campaign.state, move)
    if not found and not move.intimate:
        return card
    spends = [] if move.provisional else spend_buttons(campaign, move, found)
    waves = [Button("Not this", press(campaign, "wave", move))] if move.intimate else []
    claim = control(campaign.id, "claim", move.id, roll_token(move))
    claims = [Button(_label(campaign, move, move.offers[n]), f"{claim}:{n}") for n in found.offers]
    # A fight's buttons stay, so those that run out go above them.
    below = card.rows if until and campaign.state.fight_of(move.roller or "") else ()
    rows: list[Row] = [] if below else list(card.rows)
    most = 2 if move.crisis else 5  # A Crisis is no place for a wall of buttons.
    if len(spends + claims + waves) <= 5 and len(claims) <= most:
        rows = _with_buttons(rows, spends + claims + waves, joining=not spends and not claims)
    elif len(claims) <= most:
        rows = _with_buttons([*rows, claims], spends + waves, joining=False)
    else:
        options = [SelectOption(button.label, str(n)) for button, n in zip(claims, found.offers, strict=True)]
        menu = Select(f"{claim}:{FROM_SELECT}", "Use a bonus or a move", options[:SELECT_OPTIONS])
        rows = _with_buttons([*rows, menu], spends + waves, joining=False)
    rows, lines = [*rows, *below], _lines(campaign, move, found, until)
    if until and any(
        move.offers[n].change.when for n in found.offers
    ):  # Or it reads as a thing that changed.
        return replace(card, rows=rows, fields=[*card.fields, Field("Still possible", lines)])
    if not lines:
        return replace(card, rows=rows)
    if card.fields and card.fields[-1].lines:  # Last on the card, so that it is next to its buttons.
        last = card.fields[-1]
        return replace(
            card, rows=rows, fields=[*card.fields[:-1], last._replace(lines=[*last.lines, *lines])]
        )
    return replace(card, rows=rows, body=[*card.body, *lines])


def _with_buttons(rows: list[Row], buttons: list[Button], *, joining: bool) -> list[Row]:
    if not buttons:
        return rows
    last = rows[-1] if rows else None
    if joining and isinstance(last, list) and len(last + buttons) <= 5:
        return [*rows[:-1], last + buttons]
    return [*rows, buttons]


def _label(campaign: Campaign, move: Move, offer: Offer) -> str:
    whose = "" if offer.owner == move.roller else f"{clip(campaign.state.names.get(offer.owner, ''), 20)}: "
    by = f" {signed(offer.by + offer.better)}" if offer.by + offer.better else ""
    by = f" (roll for{by})" if offer.move else by
    by += ": roll again" if offer.change.reroll else ""
    if result := offer.change.result:
        bound = "at most" if offer.change.whose == "against" else "at least"
        by += f": {bound} {clip(campaign.game.band_called(result).name, 12)}"
    cost = f" ({clip(costs(campaign.game, offer.change.cost), 28)})" if offer.change.cost else ""
    return whose + clip(offer.name, max(limits.LABEL - len(whose + by + cost), 8)) + by + cost


def _lines(campaign: Campaign, move: Move, found: Openings, until: int | None) -> list[str]:
    names = campaign.state.names
    circumstances = {
        (
            "" if offer.owner == move.roller else names.get(offer.owner, ""),
            offer.name,
            offer.change.when,
        ): None
        for offer in (move.offers[n] for n in found.offers)
        if offer.change.when
    }
    lines = [
        f"{owner and f'{escape(owner)}: '}{bold(name)}, if {'it applies' if when == UNSAID else escape(when)}"
        for owner, name, when in circumstances
    ]
    if more := (move.left_out if found.offers else 0) + len(found.offers[SELECT_OPTIONS:]):
        lines.append(f"*This card has no room for {more} more that could be claimed.*")
    holders = [
        escape(names[key]) for key in dict.fromkeys(stake.holder for stake in found.stakes) if key in names
    ]
    parts = []
    if holders and not move.provisional:
        who = (
            listed(holders, "or")
            if len(holders) <= 4
            else f"{len(holders)} {escape(campaign.game.words.characters)}"
        )
        parts.append(f"{who} may spend {a(escape(campaign.game.words.hook))}")
    if until and (found or move.intimate):
        what = "closes" if parts else "Cutting in closes" if found else "“Not this” closes"
        parts.append(f"{what} <t:{until}:R>")
    return [*lines, f"*{' · '.join(parts)}*"] if parts else lines
