"""The cards that ask for a playbook's relationships and loyalty."""

import zlib

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control, in_rows
from bot.cards.kit.home import folded
from bot.cards.kit.markup import bold, escape, quote
from bot.cards.phrases.outlines import outline, speaking_of
from engine.grammar import capital
from engine.model.sheets import Character
from engine.queries import (
    ASKED,
    DECLARED,
    EARNED,
    loyal_to,
    loyalty,
    may_decline,
    open_questions,
)
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.steps import GrantBonus

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_BUTTONS = 8  # With more to pick from, a select.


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
    """A loyalty's card, for its player: the question that a mission's end left, or the way to declare it."""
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
    """A digest of a secret, so that a button declares only the words that were shown above it."""
    return str(zlib.crc32(secret.encode()))
