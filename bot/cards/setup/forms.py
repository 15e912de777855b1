"""The forms. Discord allows five boxes in one."""

import zlib
from collections.abc import Mapping

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Box, Card, Dropdown, Field, Form, SelectOption, Upload, control
from bot.cards.kit.markup import escape, length, prose
from engine import limits
from engine.grammar import a, capital, plural
from engine.model.sheets import Character
from engine.rulebook.form import moves as form
from engine.rulebook.form.moves import BOX_TEXT
from engine.rulebook.form.reading import AS_PRINTED
from engine.rulebook.schema.moves import FLAT, HOOKS, NO_ROLL
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY
from engine.text import listed, safe

_RETURNED_ON_A_CARD = 3000


def _identity(game: Game, name: str = "", pronouns: str = "", playbook: str = "") -> list[Box | Dropdown]:
    return [
        Box("name", "Name", limits.NAME, name, required=True),
        Box("pronouns", "Pronouns", limits.NAME, pronouns, f"{game.words.pronouns}, if left empty"),
        Box(
            "playbook",
            game.words.playbook,
            limits.NAME,
            playbook,
            listed((p.name for p in game.playbooks), "or"),
        ),
    ]


def new_character_form(campaign: Campaign) -> Form:
    """The form for a new character. Menus ask the rest, unless there are too many spreads to list."""
    game = campaign.game
    parts = _identity(game)[:2]
    if len(game.standard_spreads()) > SELECT_OPTIONS and not any(book.spreads for book in game.playbooks):
        label = f"{capital(plural(game.words.stat))}, like {' '.join(map(str, game.spreads[0]))}"
        hint = ", ".join(f"{s.name} ({s.about})" if s.about else s.name for s in game.stats.values())
        parts.append(Box("stats", label, 100, hint=hint, long=True))
    return Form(control(campaign.id, "created"), f"A new {game.words.character}", parts)


def edit_form(campaign: Campaign, character: Character) -> Form:
    parts = [
        *_identity(campaign.game, character.name, character.pronouns, character.playbook),
        Box("look", "Look", limits.LOOK, character.look, long=True),
        Box("portrait", "Portrait link", limits.LINK, character.portrait, "https://…"),
    ]
    return Form(control(campaign.id, "edited", character.id), character.name, parts)


def secret_form(campaign: Campaign, character: Character, secret: str) -> Form:
    box = Box(
        "secret",
        "True loyalties, or any other secret",
        limits.SECRET,
        secret,
        "Only this character's player and the GMs see it.",
        long=True,
    )
    form_id = control(campaign.id, "confided", f"{character.id}/{fingerprint(secret)}")
    return Form(form_id, f"Secret: {character.name}", [box])


def fingerprint(text: str) -> str:
    """A short digest for a form's id, to tell whether someone else has changed the text since."""
    return f"{zlib.crc32(text.encode()) % 2**16:x}"


def stranger_form(form_id: str) -> Form:
    return Form(form_id, "Someone else", [Box("name", "Who is it?", limits.TITLE, required=True)])


def answer_form(form_id: str, prompt: str) -> Form:
    return Form(
        form_id, "Your answer", [Box("name", "Your answer", limits.ANSWER, hint=prompt, required=True)]
    )


def move_form(game: Game, form_id: str, typed: Mapping[str, str] | None = None) -> Form:
    typed = form.filled(game) | dict(typed or {})
    words = game.words
    rolls = {AS_PRINTED: "As its text says: paste it whole in any box"} | names(game.stats)
    rolls |= {ANY: f"Whichever {words.stat} fits"} if game.stats else {}
    rolls |= {HOOKS: f"{words.hooks} in the target"} if game.hooks else {}
    rolls |= {FLAT: f"The dice alone, with no {words.stat}", NO_ROLL: "No roll: fill in any one box below"}
    options = [SelectOption(label, key, ticked=typed["roll"] == key) for key, label in rolls.items()]
    hint = "If you like, say on a second line when it is used."
    parts: list[Box | Dropdown] = [
        Box("name", "Name", BOX_TEXT, typed["name"], hint, long=True, required=True),
        Dropdown("roll", "What does it roll?", options),
    ]
    labels = {box: f"On {a(band.name)}" for box, band in form.band_boxes(game).items()}
    for (box, label), hint in zip(
        (labels or {form.OUTCOMES: "What happens"}).items(), _hints(game), strict=False
    ):
        parts.append(Box(box, label, BOX_TEXT, typed[box], hint, long=True))
    return Form(form_id, capital(a(words.own_move)), parts)


def _hints(game: Game) -> list[str]:
    """A placeholder for each box. Each shows one thing that any of them can take."""
    examples = ["Take a condition"] if game.conditions else []
    examples += [f"{track.name} +1" for track in game.tracks.values()]
    examples += [f"{game.words.experience} +1"] if game.experience else []
    effect = next(iter(examples), "Tag: Soaked")
    return [
        f"Text, where {{roller}} and {{target}} become names. Or an effect:\n{effect}",
        f"A list is a choice:\nPick 1:\n- Push on: {effect}\n- Turn back",
        f"Text, a list, or an effect like {effect}",
    ]


def returned_form(reason: str, typed: Mapping[str, str]) -> Card:
    """A refusal that hands back what was typed, as a form closes when it is sent."""
    labels = [
        f"Box {n}" if key.startswith("to-") else key.removeprefix("on-").capitalize()
        for n, key in enumerate(typed, 1)
    ]
    boxes = {label: text for label, text in zip(labels, typed.values(), strict=True) if text}
    if sum(length(escape(key + text)) for key, text in boxes.items()) > _RETURNED_ON_A_CARD:
        whole = safe("\n\n".join(f"{key}:\n{text}" for key, text in boxes.items()))
        return Card(content=prose(reason), upload=Upload("what-you-typed.txt", whole.encode()))
    fields = [Field(escape(key), [escape(text)]) for key, text in boxes.items()]
    return Card("What you typed, to copy" if fields else "", fields=fields, content=prose(reason))
