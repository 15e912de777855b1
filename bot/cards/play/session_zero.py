"""Session zero's card and forms."""

from collections.abc import Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import (
    SELECT_OPTIONS,
    Box,
    Button,
    Card,
    Dropdown,
    Field,
    Form,
    Row,
    Select,
    SelectOption,
    control,
)
from bot.cards.kit.markup import clip, escape, prose, story
from bot.cards.phrases.narrator import Narrator
from bot.cards.play.joining import questions_button
from bot.cards.play.questions import press
from bot.cards.play.safety import MEANINGS
from engine import limits
from engine.model.open_items import SessionZero
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.story import Tie
from engine.queries import QUESTION, so_far
from engine.text import listed

IN_A_FORM = 4  # Of Discord's five boxes, one is for the numbers.


def tie_line(narrator: Narrator, tie: Tie) -> str:
    words = narrator.game.words
    hooks = f"{tie.hooks} {escape(words.hook if tie.hooks == 1 else words.hooks)}" if tie.hooks else ""
    said = " · ".join(filter(None, [story(tie.words), hooks]))
    return f"{escape(narrator.plain(tie.subject))}: {said}" if said else ""


def session_zero_card(narrator: Narrator, session: SessionZero, state: State | None = None) -> Card:
    """What each character has said so far. `state` is given only while it is open."""
    game, holders = narrator.game, dict.fromkeys(tie.holder for tie in session.ties)
    fields = [
        Field(
            f"{escape(narrator.plain(key))} says",
            list(filter(None, (tie_line(narrator, t) for t in session.ties if t.holder == key)))
            or ["Strangers, all"],
        )
        for key in holders
    ]
    body = []
    if state:
        hooks = f", and how many {escape(game.words.hooks)} you start with in each" if game.hooks else ""
        added = " Those are added to any that you have earned." if game.hooks else ""
        body = [
            f"Say what the others are to your {escape(game.words.character)}{hooks}.{added} "
            f"{QUESTION.prompt}",
            "Anything to keep out of this game? Lines and veils are anonymous.",
        ]
        silent = [escape(sheet.name) for sheet in state.player_characters if sheet.id not in holders]
        fields.append(Field("Waiting for", [listed(silent) or "The GM"]))
    return Card("Session zero", body, fields, colour=game.colour)


def session_zero_rows(campaign: Campaign, session: SessionZero) -> list[Row]:
    asks = any(book.questions for book in campaign.game.playbooks)
    return [
        [
            *([questions_button(campaign)] if asks else []),
            Button("Add mine", press(campaign, "ties", session), "primary"),
            Button("Add a line or veil", control(campaign.id, "line")),
            Button("Confirm", press(campaign, "answer", session, "confirm"), "success"),
        ]
    ]


def groups(state: State, holder: Character) -> list[Sequence[Character]]:
    others = [sheet for sheet in state.player_characters if sheet.id != holder.id]
    return [others[start : start + IN_A_FORM] for start in range(0, len(others), IN_A_FORM)]


def which_card(campaign: Campaign, session: SessionZero, holders: Sequence[Character]) -> Card:
    options = [
        SelectOption(f"{holder.name}: {listed(sheet.name for sheet in group)}", f"{holder.id}/{number}")
        for holder in holders
        for number, group in enumerate(groups(campaign.state, holder))
    ]
    return Card(
        content="Whose relationships, and with whom?",
        rows=[Select(press(campaign, "ties", session), "Choose", options[:SELECT_OPTIONS])],
    )


def filled(session: SessionZero, holder: Character, subjects: Sequence[str]) -> dict[str, str]:
    """What a form's boxes hold when it opens."""
    ties = [so_far(session, holder, subject) for subject in subjects]
    return {f"to-{tie.subject}": tie.words for tie in ties} | {"hooks": " ".join(str(t.hooks) for t in ties)}


def ties_form(
    campaign: Campaign,
    session: SessionZero,
    holder: Character,
    others: Sequence[Character],
    unsent: Mapping[str, str],
) -> Form:
    """The form for a character's relationships. `unsent` fills it in again after a refusal."""
    typed = {**filled(session, holder, [other.id for other in others]), **unsent}
    parts: list[Box | Dropdown] = [
        Box(
            f"to-{other.id}",
            f"What is {clip(other.name, 28)} to you?",
            limits.TIE,
            typed[f"to-{other.id}"],
            "An old flame, a rival, the one who trained you…",
        )
        for other in others
    ]
    if campaign.game.hooks:
        hint = (
            f"{'One number each' if others[1:] else 'A number'} for {listed(other.name for other in others)}"
        )
        label = f"Starting {campaign.game.words.hooks} in each, in that order"
        parts.append(Box("hooks", label, 40, typed["hooks"], hint))
    return Form(press(campaign, "tied", session, holder.id), holder.name, parts)


def refused_card(campaign: Campaign, session: SessionZero, why: str, form: str) -> Card:
    """A refusal, with a button that reopens the form. `form` is the holder's id, and which form."""
    again = Button("Correct it", press(campaign, "retie", session, form), "primary")
    return Card(content=prose(f"{why} Your words are still in the form."), rows=[[again]])


def line_form(campaign: Campaign) -> Form:
    kinds = [
        SelectOption(f"A {kind}", kind, meaning, ticked=kind == "line") for kind, meaning in MEANINGS.items()
    ]
    parts: list[Box | Dropdown] = [
        Box("text", "The subject", limits.NOTE, hint="Nobody is told that it was you.", required=True),
        Dropdown("kind", "How far should it stay away?", kinds),
    ]
    return Form(control(campaign.id, "lined"), "A line or a veil", parts)
