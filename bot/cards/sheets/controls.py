"""All that a player can do from her sheet. Nothing is offered that could only be refused."""

from collections import Counter
from random import Random

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Row, Select, SelectOption, control
from bot.cards.kit.home import folded, offers
from bot.cards.sheets.sections import waiting_for
from engine import Action, Actor, Refused, actions, apply
from engine.grammar import a, capital
from engine.model.open_items import Recovery
from engine.model.prompts import Needs
from engine.model.sheets import Character
from engine.queries import (
    ASK_WHICH,
    ASKED,
    known,
    levels_to_spend,
    loyal_to,
    loyalty,
    nudges,
    open_questions,
    playable,
    stat_label,
    title,
)
from engine.rulebook.schema.moves import HOOKS, MoveRule
from engine.rulebook.schema.rules import Game

MORE_MOVES = "?"
_PRESSING = 3  # Buttons. With More and Refresh, they fill a row.
_LISTED = 3  # Of what waits, and of her other characters.


def move_label(game: Game, character: Character, rule: MoveRule) -> str:
    if rule.roll in game.stats:
        # Some always roll the better of two.
        free = (c for c in rule.changes if not (c.when or c.cost or c.tests or c.once))
        others = (c.roll for c in free if c.roll and any(game.moves.get(key) is rule for key in c.move))
        stats = (stat_label(game, character, stat) for stat in dict.fromkeys((rule.roll, *others)))
        return f"{rule.name} ({' or '.join(stats)})"
    return f"{rule.name} ({game.words.hooks})" if rule.roll == HOOKS else rule.name


def choices(campaign: Campaign, sheet: Character, *, moves: bool = True) -> list[Row]:
    """Her moves, and a playbook until she has one. A posted sheet has these too."""
    game, rows = campaign.game, list[Row]()
    made = [
        SelectOption(move_label(game, sheet, rule), key, "Unofficial. " * rule.unofficial + rule.about)
        for key, rule in (playable(game, campaign.state, sheet) if moves else {}).items()
    ]
    books = [
        SelectOption(b.label, b.name, b.about)
        for b in game.playbooks
        if sheet.player and not (sheet.playbook or sheet.villain)
    ]
    for verb, placeholder, options, overflow in (
        ("move", "Make a move", made, SelectOption("All moves…", MORE_MOVES)),
        ("playbook", f"Choose {a(game.words.playbook)}", books, SelectOption("All of them…", ASK_WHICH)),
    ):
        if len(options) > SELECT_OPTIONS:
            options[SELECT_OPTIONS - 1 :] = [overflow]
        if options and not sheet.retired:
            rows.append(Select(control(campaign.id, verb, sheet.id), placeholder, options))
    return rows


def controls(campaign: Campaign, sheet: Character, secret: str) -> tuple[list[Row], list[Button]]:
    """The lists on her own sheet, and buttons for what is pressing."""
    game, state, key, words = campaign.game, campaign.state, sheet.id, campaign.game.words
    person, waits = campaign.viewer.person, waiting_for(campaign, sheet)
    free = _would_ask(campaign, actions.PlainRoll("?", character=key))  # Not while she owes a condition.
    playing = {item.condition for item in state.open if isinstance(item, Recovery) and item.character == key}
    recovers = set(sheet.conditions) - playing and _would_ask(campaign, actions.Recover("?", character=key))
    advance = "Take a level" if levels_to_spend(sheet) else capital(words.advance)
    loyal, played = loyal_to(game, sheet), state.played_by(person, gm=campaign.viewer.gm)
    active = played is not None and played.id == key
    asked = loyal and (loyalty(sheet, ASKED) or not secret)
    starting = game.own_moves.free > sum(entry.source == "start" for entry in known(game, sheet))
    pressing = offers(
        campaign.id,
        (person in state.away, "I'm back", "back"),
        *((True, "Answer", f"waits:{item.id}") for item in waits[:1]),
        (recovers, "Recover", f"recover:{key}"),
        (_would_ask(campaign, actions.TakeAdvance(character=key)), advance, f"take-level:{key}"),
        (asked, "Loyalty", f"loyalty:{key}"),
        (
            state.player_characters[1:] and open_questions(game, state, sheet),
            "Relationships",
            f"questions:{key}",
        ),
    )
    others = [c for c in state.in_play if c.player == person and c.id != key]
    rarer = offers(
        campaign.id,
        *(
            (True, f"Answer: {title(state, item, words)}", f"waits:{item.id}")
            for item in waits[1 : 1 + _LISTED]
        ),
        (free or not game.stats, "Roll the dice", f"roll:{key}"),
        (bribable(campaign, sheet), f"Offer {a(words.bribe)}", f"bribe:{key}"),
        (
            starting and _would_ask(campaign, actions.Learn("", character=key)),
            f"Learn {a(words.own_move)}",
            f"learn-one:{key}",
        ),
        (starting and active and not sheet.villain, f"Write {a(words.own_move)}", "write-move"),
        (loyal and not asked, "Your loyalty", f"loyalty:{key}"),
        (not loyal, "Your secret", f"secret:{key}"),
        (True, "Change name, look or portrait", f"edit:{key}"),
        (True, "Notes", "page:notes::0"),
        (True, "All that waits", "pending:0"),
        (True, "The cast", "cast:0"),
        (True, "The rules", "page:rules::0"),
        (sheet.player and not active, f"Play as {sheet.name}", f"switch:{key}"),
        *((True, f"{other.name}'s sheet", f"page:sheet:{other.id}:0") for other in others[:_LISTED]),
        (person not in state.away, "I'll be away", "away:"),
    )
    carries = sheet.slots.get("item")
    marks = [step for by in (1, -1) for step in steps(campaign, sheet, "mark", by, 10)] + offers(
        campaign.id,
        (True, "Add a tag", f"own-tag:{key}"),
        (True, "Add an item", f"add-item:{key}"),
        (carries, "Use up an item", f"use-item:{key}"),
        (carries and state.in_play[1:], "Hand over an item", f"give-item:{key}"),
    )
    rows = [
        *choices(campaign, sheet, moves=free or not game.stats),
        *folded(campaign.id, "marks", "Mark your sheet", marks),
        *folded(campaign.id, "rarer", "Rolls, notes and more", pressing[_PRESSING:] + rarer),
    ]
    return rows, [button._replace(style="primary") for button in pressing[:_PRESSING]]


def bribable(campaign: Campaign, sheet: Character) -> list[Character]:
    return [c for c in campaign.state.in_play if campaign.game.has("bribes") and c.id in sheet.hooks]


def _would_ask(campaign: Campaign, deed: actions.Deed) -> bool:
    """Whether a deed that lacks a choice would get its menu. The engine alone knows why it might not."""
    actor = Actor(campaign.viewer.person, campaign.viewer.gm)
    try:
        apply(campaign.game, campaign.state, Action("", actor, deed), Random(0))
    except Refused as answer:
        return isinstance(answer, Needs)
    return True


def steps(campaign: Campaign, sheet: Character, verb: str, by: int, most: int) -> list[Button]:
    """Buttons that raise or lower a value by one. If too many, a last one asks among them all."""
    every = nudges(campaign.game, campaign.state, sheet, by, gm=verb == "adjust")
    shown = list(every)
    while len(every) > most <= len(shown):
        ((kind, _),) = Counter(nudge.slot.kind for nudge in shown).most_common(1)
        shown.remove(next(nudge for nudge in reversed(shown) if nudge.slot.kind == kind))
    ways = [(nudge.label, nudge.key) for nudge in shown]
    ways += [(f"{'Raise' if by > 0 else 'Lower'} something else…", "")] if shown != every else []
    return [Button(label, control(campaign.id, verb, sheet.id, key, by)) for label, key in ways]
