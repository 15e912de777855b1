"""What a playbook adds to a sheet: relationships, a loyalty and levels, and the cards that ask for them."""

import zlib

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control, in_rows
from bot.cards.kit.home import folded
from bot.cards.kit.markup import bold, clip, escape, quote, story
from bot.cards.phrases.kinds import related
from bot.cards.phrases.names import Names
from bot.cards.phrases.outlines import outline, speaking_of
from engine.grammar import capital, plural
from engine.model.changes import Slot, key_for
from engine.model.sheets import Character
from engine.model.state import State
from engine.queries import (
    ASKED,
    DECLARED,
    EARNED,
    knows,
    levels_to_spend,
    loyal_to,
    loyalty,
    may_decline,
    open_questions,
    relationships_of,
)
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import GrantBonus
from engine.text import counted

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_BUTTONS = 8  # With more to pick from, a select.
_ON_A_SHEET = 160  # Of a loyalty's words.


def fields(game: Game, state: State, sheet: Character) -> list[Field]:
    """What anyone may read."""
    names, questions = Names(game, state.names), index_of(game).questions
    ties = [
        related(names, Slot(sheet.id, "", key_for(key, other))) + (" *(key)*" if questions[key].key else "")
        for key, other in relationships_of(sheet).items()
        if key in questions and other in state.names
    ]
    ties += [f"{escape(state.names[key])}: {story(words)}" for key, words in sheet.ties.items()]
    counts = ((book, sum(knows(sheet, key) for key in book.levels)) for book in game.playbooks)
    levels = [f"{escape(book.name)}, level {count}" for book, count in counts if count]
    if spare := levels_to_spend(sheet):
        levels.append(f"**{counted(spare, 'level')} to spend**")
    return [
        Field(escape(capital(plural(game.words.playbook))), levels),
        Field("Relationships", ties),
        Field("Loyalty, declared", story(clip(sheet.declared.text, _ON_A_SHEET)).splitlines()),
    ]


def secret_field(game: Game, sheet: Character, secret: str) -> Field:
    """For its own player's eyes."""
    lines = story(clip(secret, _ON_A_SHEET)).splitlines() if secret != sheet.declared.text else []
    return Field("Secret loyalty" if loyal_to(game, sheet) else "Secret", lines)


def buttons(campaign: Campaign, sheet: Character) -> list[Row]:
    """On a player's own sheet."""
    game, state = campaign.game, campaign.state
    offers = (
        (open_questions(game, state, sheet), "Relationships", "questions", True),
        (loyal_to(game, sheet), "Loyalty", "loyalty", loyalty(sheet, ASKED)),
        (levels_to_spend(sheet) and game.has("levels"), "Take a level", "take-level", True),
    )
    return in_rows(
        [
            Button(label, control(campaign.id, verb, sheet.id), "primary" if waits else "secondary")
            for applies, label, verb, waits in offers
            if applies
        ]
    )


def next_card(campaign: Campaign, sheet: Character, secret: str) -> Card | None:
    """The next step in making a character, if one is left."""
    book = loyal_to(campaign.game, sheet)
    return choice_card(campaign, sheet, book) if book and not secret else question_card(campaign, sheet)


def choice_card(campaign: Campaign, sheet: Character, book: Playbook) -> Card:
    listed = list(enumerate(zip(_ORDINALS, book.loyalties, strict=False)))
    picks = [Button(word, control(campaign.id, "loyal", sheet.id, n), "primary") for n, (word, _) in listed]
    others = [
        Button("My own words", control(campaign.id, "own-loyalty", sheet.id)),
        Button("Later", control(campaign.id, "questions", sheet.id)),
    ]
    lines = [f"What is {escape(sheet.name)} really loyal to? Only you and the GMs will know."]
    lines += [f"{bold(word)}: {escape(text)}" for _, (word, text) in listed]
    return Card(content="\n\n".join(lines), rows=[picks, others])


def question_card(campaign: Campaign, sheet: Character) -> Card | None:
    game, state = campaign.game, campaign.state
    key, question = next(iter(open_questions(game, state, sheet).items()), ("", None))
    if question is None:
        return None
    picks = [
        Button(other.name, control(campaign.id, "relate", sheet.id, key, other.id), "primary")
        for other in state.player_characters
        if other.id != sheet.id
    ]
    if not picks:
        word = escape(game.words.character)
        return Card(
            content=f"{bold(sheet.name)} is ready to play. Relationships take another {word}, "
            "so I will call you back when one joins."
        )
    lines = [bold(question.ask)]
    lines += ["This is your key relationship: your signature move turns on it."] if question.key else []
    narrator = speaking_of(game, {"roller": sheet.name, "target": "your pick"})
    lines += [f"• {capital(line)}" for effect in question.then for line in outline(narrator, [effect])]
    lines += ["Whoever you pick may decline."] if may_decline(state) else []
    rows = in_rows(picks) if len(picks) <= _BUTTONS else folded(campaign.id, "relate", "Who?", picks)
    return Card(content="\n".join(lines), rows=[*rows, [Button("Later", control(campaign.id, "later"))]])


def loyalty_card(campaign: Campaign, sheet: Character, book: Playbook, secret: str) -> Card:
    """For its player: the question that a mission's end has left, or else the way to declare it."""
    words, rows = campaign.game.words, []
    body = quote(secret)
    if loyalty(sheet, ASKED):
        body += [
            f"On the last {escape(words.mission)}, did {escape(sheet.name)} serve this "
            f"**at a cost to the others**? If so, gain 1 {escape(words.experience)}, in secret."
        ]
        rows += [Button("Yes", control(campaign.id, "weigh", sheet.id, 1), "primary")]
        rows += [Button("No", control(campaign.id, "weigh", sheet.id, 0))]
    else:
        if earned := loyalty(sheet, EARNED):
            body += [f"It has earned {earned} {escape(words.experience)} that the others can't see."]
        rows += [Button("Change it", control(campaign.id, "own-loyalty", sheet.id))]
        if not loyalty(sheet, DECLARED):
            body += ["You may declare it, once. The whole table then reads those words, and:"]
            body += outline(speaking_of(campaign.game, {"roller": sheet.name, "target": ""}), book.declare)
            gained = (
                campaign.game.bonuses.get(step.bonus) for step in book.declare if isinstance(step, GrantBonus)
            )
            body += [
                f"{bold(bonus.name)}: {escape(bonus.about)}" for bonus in gained if bonus and bonus.about
            ]
            rows += [
                Button(
                    "Declare it to everyone",
                    control(campaign.id, "declare", sheet.id, checksum(secret)),
                    "danger",
                )
            ]
    return Card(f"{escape(sheet.name)}'s loyalty", body, rows=[rows], colour=campaign.game.colour)


def checksum(secret: str) -> str:
    """So that a button declares only the words that were shown above it."""
    return str(zlib.crc32(secret.encode()))
