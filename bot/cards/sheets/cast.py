"""The cast, one person in it, and the form that describes them."""

from bot.campaign import Campaign
from bot.cards.kit.card import (
    SELECT_OPTIONS,
    Box,
    Button,
    Card,
    Field,
    Form,
    Row,
    Select,
    SelectOption,
    control,
)
from bot.cards.kit.markup import bold, escape, glimpse, person, story
from engine import limits
from engine.grammar import a, capital
from engine.model.sheets import Character
from engine.model.story import Stranger
from engine.queries import Person, people, roll_token, tags_about, unseen_stakes
from engine.text import signed

NEW = "new"  # In a control's id, in place of a person's key.
_GLIMPSE = 120  # Of a description, on the list.


def cast_card(campaign: Campaign, start: int = 0) -> Card:
    """The card of the whole cast. `start` is the first of the people in its menu."""
    game, state, met = campaign.game, campaign.state, people(campaign.state)
    played = [line for sheet in state.characters if sheet.player for line in _played(campaign, sheet)]
    fields = [Field(escape(capital(game.words.characters)), played)]
    for heading, kind in (("The GMs' characters", Character), ("Met along the way", Stranger)):
        lines = [line for each in met.values() if isinstance(each, kind) for line in _met(campaign, each)]
        fields.append(Field(heading, lines))
    options = [SelectOption(each.name, key, " · ".join(_notes(each))) for key, each in met.items()]
    shown = options[start : start + SELECT_OPTIONS]
    rows: list[Row] = [Select(control(campaign.id, "person", ""), "Look someone up", shown)] if shown else []
    buttons = [Button("Add someone", control(campaign.id, "describe", NEW))] if campaign.viewer.gm else []
    if len(options) > SELECT_OPTIONS:
        following = start + SELECT_OPTIONS if start + SELECT_OPTIONS < len(options) else 0
        buttons.append(Button("Others in the menu", control(campaign.id, "cast", following)))
    return Card(
        "The cast",
        [] if state.characters or met else ["Nobody yet. Begin with `/character create`."],
        fields,
        [*rows, buttons] if buttons else rows,
        game.colour,
        source=control(campaign.id, "page", "cast", ""),
    )


def _played(campaign: Campaign, sheet: Character) -> list[str]:
    names = campaign.state.names
    who = [
        bold(sheet.name),
        person(campaign.settings.people, sheet.player or ""),
        *map(escape, _notes(sheet)),
    ]
    ties = [f"• {escape(names[key])}: {story(words)}" for key, words in sheet.ties.items() if key in names]
    return [" · ".join(who), *ties]


def _notes(who: Person) -> list[str]:
    if isinstance(who, Stranger):
        notes = [who.pronouns, "private" if who.privacy else ""]
    else:
        pronouns = "" if who.player else who.pronouns
        notes = [pronouns, who.playbook, "retired" if who.retired else "", "hidden" if who.privacy else ""]
    return list(filter(None, notes))


def _tags(campaign: Campaign, who: Person) -> list[str]:
    return [
        f"{escape(sheet.name)}: {story(tag.text)}"
        for sheet in campaign.state.characters
        for tag in tags_about(campaign.state, sheet, who.name)
    ]


def _met(campaign: Campaign, who: Person) -> list[str]:
    about, truth = (glimpse(words.text, _GLIMPSE) for words in (who.about, who.truth))
    heading = " · ".join([bold(who.name), *map(escape, _notes(who)), *_tags(campaign, who)])
    return list(filter(None, [heading, about, truth and f"*GMs only:* {truth}"]))


def description(who: Person) -> list[str]:
    """Lines that describe someone. The hidden part is there only in a GM's view of the campaign."""
    truth = f"*GMs only:* {story(who.truth.text)}" if who.truth else ""
    return [*story(who.about.text).splitlines(), *truth.splitlines()]


def unseen_spends(campaign: Campaign, holder: str = "") -> list[SelectOption]:
    """For a GM alone: the Hooks of hidden people, or of one of them, that could change a roll just now."""
    game, names = campaign.game, campaign.state.names
    return [
        SelectOption(
            f"{signed(way)} on {names[move.roller or '']}'s {move.name}",
            f"{move.id}/{roll_token(move)}/{stake.holder}/{stake.subject}/{way}",
            f"{names[stake.holder]}'s {game.words.hook} in {names[stake.subject]} ({stake.count})",
        )
        for move, stake, ways in reversed(unseen_stakes(game, campaign.state))
        if campaign.viewer.gm and holder in ("", stake.holder)
        for way in ways
    ]


def person_card(campaign: Campaign, key: str, who: Person) -> Card:
    has_sheet, gm = isinstance(who, Character), campaign.viewer.gm
    public = not campaign.viewer.person  # A GM may be among its readers.
    offers = (
        (has_sheet, "Sheet", "their-sheet"),
        (not has_sheet and (gm or public), "Give them a sheet", "promote"),
        (gm, "Correct", "describe"),
        (gm and has_sheet and who.privacy, "Reveal", "unmask"),
    )
    buttons = [Button(label, control(campaign.id, verb, key)) for applies, label, verb in offers if applies]
    hooks, spends = campaign.game.words.hooks, unseen_spends(campaign, key)[:SELECT_OPTIONS]
    menu = Select(
        control(campaign.id, "someone", ""), f"Spend {a(campaign.game.words.hook)} as “someone”", spends
    )
    return Card(
        escape(who.name),
        [*filter(None, [escape(" · ".join(_notes(who)))]), *description(who)]
        or ["Nothing is known of them yet."],
        [Field("Tags", _tags(campaign, who))],
        [*([menu] if spends else []), [*buttons, Button("The cast", control(campaign.id, "cast", 0))]],
        campaign.game.colour,
        footer=f"With no sheet, they deal in no {hooks}." if campaign.game.hooks and not has_sheet else "",
        source=control(campaign.id, "page", "person", key),
    )


def person_form(campaign: Campaign, key: str, who: Person) -> Form:
    longest = limits.NAME if isinstance(who, Character) else limits.TITLE
    boxes = [
        Box("name", "Name", longest, who.name, required=True),
        Box("pronouns", "Pronouns", limits.NAME, who.pronouns),
        Box("about", "Who they are, and what they want", limits.LOOK, who.about.text, long=True),
        Box("secret", "What only the GMs know", limits.LOOK, who.truth.text, long=True),
    ]
    return Form(control(campaign.id, "described", key), who.name or "Someone new", boxes)
