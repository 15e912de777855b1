"""A move's card, from the throw of the dice to its last effect."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import bold, escape, quote
from bot.cards.phrases import previews
from bot.cards.phrases.changes import happened
from bot.cards.phrases.narrator import Narrator
from bot.cards.play.interrupts import spend_buttons, with_interrupts
from bot.cards.play.questions import answer_rows, awaited, option_label, press, waiting_for
from bot.cards.play.story import narration
from engine.grammar import a
from engine.model.changes import Slot
from engine.model.open_items import Move
from engine.model.rolls import Offer
from engine.queries import (
    ANSWERS,
    Outlook,
    Question,
    Sheets,
    asking,
    how_many,
    if_picked,
    landed,
    openings,
    when_done,
)
from engine.rulebook.schema.steps import Ask, Make, Retire, Say, as_effect
from engine.sight import is_secret
from engine.text import signed

GM_FOOTER = "Made by the GM, for the player."


def told(narrator: Narrator, move: Move) -> Card:
    """The move so far, with no controls."""
    game, title, colour = narrator.game, escape(move.name), narrator.game.colour
    if move.band or move.provisional:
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
    if move.rule in game.moves and (answers := game.moves[move.rule].answers):
        by = answers.get(move.band or "")
        body.append(
            f"{narrator.name(move.target)}'s roll {f'takes {signed(by)}' if by else 'stays as it is'}"
        )
    story = narrator.story(move)
    if (
        not story
        and move.rule in game.moves
        and (move.rule in game.homebrew or game.must_learn(move.rule))
        and not move.provisional
    ):
        story = [escape(game.moves[move.rule].about)]
    notes = [GM_FOOTER] if move.by_gm else []
    if move.rule in game.moves and game.moves[move.rule].unofficial:
        notes.append("An unofficial move.")
    if is_secret(move.privacy):
        notes.append("Secret: only you and the GMs can see this.")
    footer = " ".join(notes)
    return Card(title, [*body, "", *story], colour=colour, header=header, footer=footer)


def _payments(narrator: Narrator, move: Move) -> list[str]:
    """Its costs. A bonus that was used up is on the dice's line already."""
    used = {Slot(offer.owner, "bonus", offer.bonus) for offer in move.offers if offer.taken}
    paid = (d for d in (move.paid + move.charged).deltas if d.by > 0 or (d.by and d.slot not in used))
    paid = (delta for delta in paid if delta.kind != "one-off")
    return [f"Paid · {line}" for delta in paid if (line := happened(narrator, delta))]


def open_move(campaign: Campaign, narrator: Narrator, move: Move, question: Question) -> Card:
    card = told(narrator, move)
    card = replace(card, body=[*card.body, *narration(narrator, move)])
    card = (_provisional if move.provisional else _asking)(campaign, narrator, move, question, card)
    return with_interrupts(campaign, move, card)


def _provisional(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    game = campaign.game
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
    spends = spend_buttons(campaign, move, openings(game, campaign.state, move))
    rows: list[Row] = [
        [*spends, Button(ANSWERS["stand"], press(campaign, "stand", move, ""), "primary")],
        [
            *([] if move.crisis else [Button(ANSWERS["skip"], press(campaign, "stand", move, "scene"))]),
            Button("Settle", press(campaign, "settle", move)),
        ],
    ]
    fields = [Field("As it stands", [_as_it_stands(campaign, narrator, move)]), Field("Waiting for", holders)]
    return replace(card, fields=fields, rows=rows)


def _as_it_stands(campaign: Campaign, narrator: Narrator, move: Move) -> str:
    sheets = Sheets(campaign.game, campaign.state)
    now = landed(sheets, move)
    steps = list(sheets.branches(now.steps, now.roles))
    # Up to the first question: its options can wait until they are asked.
    told = list(takewhile(lambda step: not isinstance(step, Ask), steps))
    says = [narrator.text(step.say, move) for step in told if isinstance(step, Say)]
    # A story's end is told in the game's own words, if it has any.
    outlook = when_done(sheets, now, [step for step in steps if not (says and isinstance(step, Retire))])
    lines = [escape(campaign.game.band_called(now.band or "").gm), *says]
    lines += [f"{phrase}." for phrase in previews.foreseen(narrator, outlook)]
    lines += previews.phrases(narrator, move, [step for step in told if isinstance(step, Make)])
    if isinstance(ask := next(iter(steps[len(told) :]), None), Ask):
        lines.append(
            f"{escape(narrator.plain(getattr(move, ask.ask, None), 'The GM'))} has a choice to make."
        )
    return " ".join(filter(None, [*lines, *_turning(narrator, outlook)]))


def _turning(narrator: Narrator, outlook: Outlook) -> list[str]:
    villain = a(bold(narrator.game.words.villain))
    return [
        f"With no condition left to mark, this makes {narrator.name(key)} {villain}."
        for key in outlook.villains
    ]


def _asking(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    sheets, choices = Sheets(campaign.game, campaign.state), question.choices
    # Which condition or move is the whole of such a question, and its labels say it.
    plain = as_effect(asking(move)) is not None
    anyway = when_done(sheets, move, move.steps[1:])
    outlooks = {} if plain else {choice.key: if_picked(sheets, move, choice, anyway) for choice in choices}
    # What an `if` or a later question will do is told as it stands now.
    rest = {
        c.key: [s for s in sheets.branches(c.then, move.roles) if isinstance(s, Say | Ask | Make)]
        for c in choices
    }
    either = (question.least, question.most, len(choices)) == (1, 2, 2)
    prompt = [narrator.text(question.prompt, move)]
    if question.most > 1 or question.least == 0:
        prompt.append(f"Pick {'one or both' if either else how_many(question)}.")
    body = [*card.body, " ".join(filter(None, prompt)), *_explained(narrator, move, question, outlooks, rest)]
    due = [
        *previews.foreseen(narrator, anyway),
        *_turning(narrator, when_done(sheets, move) if plain else anyway),
        *(
            f"{narrator.name(s.roller)} makes {escape(campaign.game.moves[s.rule].name)}"
            for s in move.sequels
            if s.roller and s.rule in campaign.game.moves
        ),
    ]
    labels = {
        c.key: option_label(campaign.game, question, c, outlooks[c.key], rest[c.key])
        for c in choices
        if not plain
    }
    dire = [key for key, outlook in outlooks.items() if outlook.villains]
    fields = [Field("When it is done", due), waiting_for(campaign, question, move)]
    return replace(card, body=body, fields=fields, rows=answer_rows(campaign, move, question, labels, dire))


def _explained(
    narrator: Narrator,
    move: Move,
    question: Question,
    outlooks: Mapping[str, Outlook],
    rest: Mapping[str, Sequence[Say | Ask | Make]],
) -> list[str]:
    """What each option does, where its label doesn't say it all."""
    if question.among == "conditions":
        return condition_costs(narrator, question)
    if question.among:
        return previews.phrases(narrator, move, asking(move).then) if question.among == "characters" else []
    # Two options are weighed side by side, so each gets its words. In a longer list, a label says enough.
    lines, in_full = [], len(question.choices) == 2 or question.bare
    for choice in question.choices:
        outlook, steps = outlooks[choice.key], rest[choice.key] if in_full else ()
        told = outlook if in_full else outlook._replace(edits=[])
        phrases = previews.phrases(narrator, move, [step for step in steps if isinstance(step, Say)])
        phrases += [f"{phrase}." for phrase in previews.foreseen(narrator, told)]
        phrases += previews.phrases(narrator, move, [step for step in steps if isinstance(step, Ask | Make)])
        if outlook.villains:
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
