"""A question on a card: whom it waits for, and the controls that answer it."""

from collections.abc import Container, Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Field, Row, Select, SelectOption, control, in_rows
from bot.cards.kit.markup import bold, clip, escape
from bot.cards.phrases.changes import costs, short
from bot.cards.phrases.previews import hint
from engine import limits
from engine.model.open_items import OpenItem
from engine.model.privacy import Privacy
from engine.queries import Choice, Outlook, Question, how_many
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Step
from engine.sight import attends
from engine.text import fold

# In an answer's id, where the picks go.
FROM_SELECT, ASK_PRIVATELY = "*", "?"
MOST_BUTTONS = 10


def awaited(campaign: Campaign, who: str | None, privacy: Privacy | None = None) -> str:
    sheet = campaign.state.character(who) if who else None
    if sheet and sheet.player in campaign.state.away:
        return f"{bold('The GM')}, for {escape(sheet.name)} (away)"
    if sheet and privacy and not attends(privacy, sheet):
        return f"{bold('The GM')}, for {escape(sheet.name)}"
    return bold(sheet.name if sheet else "The GM")


def waiting_for(campaign: Campaign, question: Question, item: OpenItem) -> Field:
    return Field("Waiting for", [awaited(campaign, who, item.privacy) for who in question.who])


def press(campaign: Campaign, verb: str, item: OpenItem, *words: object) -> str:
    return control(campaign.id, verb, item.id, item.token, *words)


def option_label(
    game: Game, question: Question, choice: Choice, outlook: Outlook, rest: Sequence[Step]
) -> str:
    """An option's button: its label, and what it will cost and change. `rest` is its further questions."""
    changes = [*filter(None, (short(game, edit) for edit in outlook.edits)), *hint(game, rest)]
    if question.among in ("tracks", "stats") and changes and changes[0].startswith(choice.label):
        return ", ".join(changes)
    told = question.bare or choice.literal
    notes = [f"turns {game.words.villain}!"] if outlook.villains else []
    notes += [f"costs {costs(game, choice.cost)}"] if choice.cost else []
    notes += [words for words in dict.fromkeys(changes) if not told and fold(words) not in fold(choice.label)]
    # The note outlives a long label: it is the part that changes a sheet.
    suffix = f" ({clip(', '.join(notes), limits.LABEL // 2)})" if notes else ""
    return clip(choice.label, limits.LABEL - len(suffix)) + suffix


def answer_rows(
    campaign: Campaign,
    item: OpenItem,
    question: Question,
    labels: Mapping[str, str] | None = None,
    dire: Container[str] = (),
) -> list[Row]:
    """Buttons wherever one tap can answer, and a menu where it can't. `dire` are the keys to draw in red."""
    texts = {choice.key: clip(choice.label, limits.LABEL) for choice in question.choices} | dict(labels or {})

    def button(text: str, picks: str) -> Button:
        return Button(text, press(campaign, "answer", item, picks), "primary" if picks else "secondary")

    choices = question.choices
    if not choices:  # The table has removed what its options needed.
        return [[button("Carry on", "")]]
    nothing = (
        [button("Nobody" if question.among == "characters" else "None", "")] if question.least == 0 else []
    )
    pair = len(choices) == 2 and question.least < 2 == question.most
    if pair or (question.most == 1 and len(choices) + len(nothing) <= MOST_BUTTONS):
        singles = [button(texts[choice.key], choice.key) for choice in choices]
        singles = [
            b._replace(style="danger") if c.key in dire else b for b, c in zip(singles, choices, strict=True)
        ]
        both = [button("Both", ",".join(choice.key for choice in choices))] if pair else []
        return in_rows(singles + both + nothing)
    if len(choices) > SELECT_OPTIONS:
        return [[button("Choose…", ASK_PRIVATELY), *nothing]]
    options = [SelectOption(texts[choice.key], choice.key) for choice in choices]
    select_id = press(campaign, "answer", item, FROM_SELECT)
    select = Select(select_id, f"Pick {how_many(question)}", options, max(question.least, 1), question.most)
    return [select, nothing] if nothing else [select]
