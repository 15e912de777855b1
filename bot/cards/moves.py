"""A move's card, from the throw of the dice to its last effect."""

from dataclasses import replace

from msgspec import structs

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row
from bot.cards.kit.markup import bold, escape, isolate, quote
from bot.cards.phrases import previews
from bot.cards.phrases.narrator import Narrator
from bot.cards.questions import answer_rows, awaited, press, waiting_for
from engine.play.moves.spends import duration
from engine.play.questions import Question, how_many
from engine.rulebook.steps import ANY, Ask, TakeCondition
from engine.state import Move
from engine.text import counted, signed

GM_FOOTER = "Made by the GM, for the player."


def told(narrator: Narrator, move: Move) -> Card:
    """The move so far, with no controls."""
    game, title, colour = narrator.game, escape(move.name), narrator.game.colour
    if move.band or move.roll:
        band = narrator.band_of(move)
        title += f" · {band.mark} {narrator.band(move)}" + " so far" * move.provisional
        colour = band.colour
    header = isolate(narrator.plain(move.roller)) if move.roller else ""
    if move.target or move.stranger:
        header += f" → {isolate(narrator.plain(move.target, move.stranger))}"
    body = [*quote(move.note), narrator.dice(move)]
    if move.paid_from:
        whom = escape(narrator.plain(move.target))
        body.append(f"{narrator.name(move.roller)} pays a Hook in {whom} ({move.paid_from - 1} left)")
    body += [narrator.spend(spend) for spend in move.spends]
    story = narrator.story(move)
    if not story and move.rule and move.rule in game.homebrew and not move.provisional:
        story = [escape(game.homebrew[move.rule].about)]
    footer = GM_FOOTER if move.by_gm else ""
    return Card(title, [*body, "", *story], colour=colour, header=header, footer=footer)


def open_move(campaign: Campaign, narrator: Narrator, move: Move, question: Question) -> Card:
    card = told(narrator, move)
    card = (_provisional if move.provisional else _asking)(campaign, narrator, move, question, card)
    if move.intimate:
        hint = f"Not this: {isolate(narrator.plain(move.target, 'a GM'))} may call the whole move off."
        card = replace(card, footer=f"{card.footer.strip()} {hint}")
        card = replace(
            card, rows=_with_button(list(card.rows), Button("Not this", press(campaign, "wave", move)))
        )
    return card


def _with_button(rows: list[Row], button: Button) -> list[Row]:
    last = rows[-1]
    return [*rows[:-1], [*last, button]] if isinstance(last, list) and len(last) < 5 else [*rows, [button]]


def _provisional(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    band = campaign.game.band(move.total)
    outcome = [escape(band.gm), *previews.phrases(narrator, move, move.outcomes.get(band.id, ()))]
    holders = []
    for who in question.who:
        stakes = [stake for stake in question.stakes if stake.holder == who]
        held = ", ".join(f"{counted(s.count, 'Hook')} in {escape(narrator.plain(s.subject))}" for s in stakes)
        holders.append(f"{awaited(campaign, who)}: {held}")
    grace = duration(campaign.settings.style.house.grace)
    settling = (
        "Only a GM can settle a Crisis early."
        if move.crisis
        else f"A GM can settle now, the roller after {grace}."
    )
    rows: list[Row] = [
        [
            Button("+1", press(campaign, "spend", move, 1), "success"),
            Button("−1", press(campaign, "spend", move, -1), "danger"),
            Button("Let it stand", press(campaign, "stand", move, ""), "primary"),
        ],
        [
            Button("Skip me this scene", press(campaign, "stand", move, "scene")),
            Button("Settle", press(campaign, "settle", move)),
        ],
    ]
    fields = [Field("As it stands", [" ".join(filter(None, outcome))]), Field("Waiting for", holders)]
    return replace(
        card, fields=fields, rows=rows, footer=f"Spend a Hook to shift the roll. {settling} {card.footer}"
    )


def _asking(campaign: Campaign, narrator: Narrator, move: Move, question: Question, card: Card) -> Card:
    choices = [
        structs.replace(c, then=tuple(previews.reachable(narrator, move, c.then))) for c in question.choices
    ]
    question = structs.replace(question, choices=tuple(choices))
    either = (question.least, question.most, len(choices)) == (1, 2, 2)
    count = f"Pick {'one or both' if either else how_many(question)}."
    prompt = [narrator.text(question.prompt, move), count * (question.most > 1 or question.least == 0)]
    body = [*card.body, " ".join(filter(None, prompt)), *_explained(narrator, move, question)]
    due = [previews.gathered(narrator, move, waiting) for waiting in move.effects]
    later = (step.ask for step in move.steps[1:] if isinstance(step, Ask) and step.among == "conditions")
    due += previews.phrases(narrator, move, [TakeCondition(ANY, who) for who in later if who != "gm"])
    fields = [Field("When it is done", due), waiting_for(campaign, question)]
    return replace(card, body=body, fields=fields, rows=answer_rows(campaign, move, question))


def _explained(narrator: Narrator, move: Move, question: Question) -> list[str]:
    """What each option does, where its label doesn't say it all."""
    if question.among == "conditions":
        return condition_costs(narrator, question)
    if question.among:
        return previews.phrases(narrator, move, question.choices[0].then) * (question.among == "characters")
    lines, pair = [], len(question.choices) == 2
    for choice in question.choices:
        # Two options are weighed side by side, so each gets its words. In a longer list, a label says enough.
        phrases = previews.phrases(narrator, move, choice.then if pair or question.bare else ())
        if choice.turns_villain:
            phrases.append("With none left to mark, this makes a **villain**.")
        if phrases:
            lines.append(f"• {bold(choice.label)}: {' '.join(phrases)}")
        elif question.most > 1:  # A menu hides its options from a table that wants to talk them over.
            lines.append(f"• {escape(choice.label)}")
    return lines


def condition_costs(narrator: Narrator, question: Question) -> list[str]:
    game = narrator.game
    marks = (game.conditions[choice.key] for choice in question.choices)
    return [
        f"• {bold(c.name)}: {escape(game.stats[c.stat].name)} {signed(-c.penalty)}. {escape(c.mood)}"
        for c in marks
    ]
