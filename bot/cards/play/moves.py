"""A move's card, from the throw of the dice to its last effect."""

from itertools import takewhile
from typing import cast, get_args

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row
from bot.cards.kit.markup import bold, escape, isolate, quote
from bot.cards.phrases import previews
from bot.cards.phrases.due import Due
from bot.cards.phrases.narrator import Narrator
from bot.cards.play.interrupts import spend_buttons, with_interrupts
from bot.cards.play.questions import answer_rows, awaited, press, waiting_for
from engine.grammar import a
from engine.model.changes import Delta, Mark, Number
from engine.model.events import Changed, Marked
from engine.model.items import Move, Offer, parties
from engine.play.core.questions import Question, how_many
from engine.play.moves.choices import turns_villain
from engine.play.moves.landing import landed
from engine.play.moves.spends import SKIP, STAND
from engine.rulebook.schema.steps import ANY, Ask, Retire, Say, TakeCondition

GM_FOOTER = "Made by the GM, for the player."


def told(narrator: Narrator, move: Move) -> Card:
    """The move so far, with no controls."""
    game, title, colour = narrator.game, escape(move.name), narrator.game.colour
    if move.band or move.roll:
        band = narrator.band_of(move)
        title += f" · {band.mark} {narrator.band(move)}" + (" so far" if move.provisional else "")
        colour = band.colour
    header = isolate(narrator.plain(move.roller)) if move.roller else ""
    if move.target or move.stranger:
        header += (
            ", helped by " if move.crisis else " → "
        ) + f"{isolate(narrator.plain(move.target, move.stranger))}"
    body = [*quote(move.note), narrator.dice(move)]
    if move.paid_from:
        whom = escape(narrator.plain(move.target))
        body.append(
            f"{narrator.name(move.roller)} pays {a(escape(game.words.hook))} in {whom} "
            f"({move.paid_from - 1} left)"
        )
    body += [narrator.spend(spend) for spend in move.spends]
    body += [narrator.claim(offer) for offer in move.offers if offer.taken and _needs_a_line(move, offer)]
    body += _payments(narrator, move)
    story = narrator.story(move)
    if not story and move.rule and move.rule in game.homebrew and not move.provisional:
        story = [escape(game.homebrew[move.rule].about)]
    notes = [GM_FOOTER] if move.by_gm else []
    if move.rule in game.moves and game.moves[move.rule].unofficial:
        notes.append("An unofficial move.")
    if move.privacy and not move.privacy.place:
        notes.append("Secret: only you and the GMs can see this.")
    footer = " ".join(notes)
    return Card(title, [*body, "", *story], colour=colour, header=header, footer=footer)


def _payments(narrator: Narrator, move: Move) -> list[str]:
    """Its costs. A bonus that was used up is on the dice's line already."""
    used = {offer.bonus for offer in move.offers if offer.taken}
    lines = []
    for d in (move.paid + move.charged).deltas:
        if d.what in ("bonus", "uses") and d.key in used and d.after < d.before:
            continue
        lines.append(narrator.change(as_event(d)))
    return [f"Paid · {line}" for line in lines if line]


def as_event(delta: Delta, item: str = "") -> Changed | Marked:
    if delta.what in get_args(Number):
        return Changed(delta.character, cast(Number, delta.what), delta.key, delta.before, delta.after, item)
    return Marked(
        delta.character,
        cast(Mark, delta.what),
        delta.key,
        bool(delta.after),
        item,
        delta.tag.privacy if delta.tag else None,
    )


def open_move(campaign: Campaign, narrator: Narrator, move: Move, question: Question) -> Card:
    card = (_provisional if move.provisional else _asking)(
        campaign, narrator, move, question, told(narrator, move)
    )
    return with_interrupts(campaign, move, card)


def _provisional(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    game = campaign.game
    now = landed(game, campaign.state, move)
    steps = Due(campaign, move).steps(now.steps)
    # Up to the first question: its options can wait until they are asked.
    told = list(takewhile(lambda step: not isinstance(step, Ask), steps))
    says = any(isinstance(step, Say) for step in told)
    # A story's end is told in the game's own words, if it has any.
    telling = [step for step in told if not (says and isinstance(step, Retire))]
    outcome = [escape(game.band_called(now.band or "").gm), *previews.phrases(narrator, move, telling)]
    if isinstance(ask := next(iter(steps[len(told) :]), None), Ask):
        outcome.append(
            f"{escape(narrator.plain(getattr(move, ask.ask, None), 'The GM'))} has a choice to make."
        )
    holders = []
    for who in question.who:
        stakes = [stake for stake in question.stakes if stake.holder == who and stake.count]
        held = ", ".join(
            f"{s.count} {escape(game.words.hook if s.count == 1 else game.words.hooks)} in "
            f"{escape(narrator.plain(s.subject))}"
            for s in stakes
        )
        holders.append(awaited(campaign, who) + (f": {held}" if held else ""))
    if not move.crisis:
        holders.append(f"*The roller may settle <t:{move.since + campaign.settings.style.house.grace}:R>*")
    spends = spend_buttons(campaign, move) if any(stake.count for stake in question.stakes) else []
    rows: list[Row] = [
        [*spends, Button(STAND, press(campaign, "stand", move, ""), "primary")],
        [
            *([] if move.crisis else [Button(SKIP, press(campaign, "stand", move, "scene"))]),
            Button("Settle", press(campaign, "settle", move)),
        ],
    ]
    fields = [Field("As it stands", [" ".join(filter(None, outcome))]), Field("Waiting for", holders)]
    return replace(card, fields=fields, rows=rows)


def _asking(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    choices = [
        replace(c, then=tuple(Due(campaign, move, move.effects).steps(c.then))) for c in question.choices
    ]
    question = replace(question, choices=tuple(choices))
    either = (question.least, question.most, len(choices)) == (1, 2, 2)
    prompt = [narrator.text(question.prompt, move)]
    if question.most > 1 or question.least == 0:
        prompt.append(f"Pick {'one or both' if either else how_many(question)}.")
    body = [*card.body, " ".join(filter(None, prompt)), *_explained(narrator, move, question)]
    due = [
        previews.gathered(narrator, move, waiting) for waiting in Due(campaign, move, move.effects).effects
    ]
    for step in move.steps[1:]:
        if isinstance(step, Ask) and step.among == "conditions" and step.ask != "gm":
            due += previews.phrases(narrator, move, [TakeCondition(ANY, step.ask)])
    due += [
        f"With no condition left to mark, this makes {narrator.name(key)} "
        f"{a(bold(campaign.game.words.villain))}."
        for key in parties(move)
        if turns_villain(campaign.game, campaign.state, key)
    ]
    fields = [Field("When it is done", due), waiting_for(campaign, question, move)]
    return replace(card, body=body, fields=fields, rows=answer_rows(campaign, move, question))


def _explained(narrator: Narrator, move: Move, question: Question) -> list[str]:
    """What each option does, where its label doesn't say it all."""
    if question.among == "conditions":
        return condition_costs(narrator, question)
    if question.among:
        return (
            previews.phrases(narrator, move, question.choices[0].then)
            if question.among == "characters"
            else []
        )
    lines, pair = [], len(question.choices) == 2
    for choice in question.choices:
        # Two options are weighed side by side, so each gets its words. In a longer list, a label says enough.
        phrases = previews.phrases(narrator, move, choice.then) if pair or question.bare else []
        if choice.turns_villain:
            phrases.append(f"With none left to mark, this makes {a(bold(narrator.game.words.villain))}.")
        if phrases:
            lines.append(f"• {bold(choice.label)}: {' '.join(phrases)}")
        elif question.most > 1:  # A menu hides its options from a table that wants to talk them over.
            lines.append(f"• {escape(choice.label)}")
    return lines


def condition_costs(narrator: Narrator, question: Question) -> list[str]:
    game = narrator.game
    return [
        f"• {bold(c.name)}: {previews.penalty(game, c)}. {escape(c.mood)}".replace(": .", ":").rstrip(": ")
        for c in (game.conditions[choice.key] for choice in question.choices)
    ]


def _needs_a_line(move: Move, offer: Offer) -> bool:
    """The dice's line names whatever only adds to the roll."""
    if not offer.name:
        return False
    change = offer.change
    return bool(
        change.claimed or offer.by_gm or change.advantage or change.result or change.picks or change.instead
    )
