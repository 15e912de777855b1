"""A character's sheet. Its front fits a phone's screen, controls and all, and More has the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.home import way_to
from bot.cards.kit.markup import escape, person
from bot.cards.kit.paging import height_of, height_of_rows
from bot.cards.play.items import GREY
from bot.cards.sheets.controls import choices
from bot.cards.sheets.sections import Section, sections
from engine.model.sheets import Character
from engine.rulebook.index import index_of
from engine.rulebook.schema.rules import Game
from engine.typed.spreads import is_standard

SCREEN = 29  # Lines for the text and the controls, between the title and the footer.
_SURELY = 11  # Those left for the text under the most controls.
_ENTRIES = 6  # Of one section, on the front.
_BESIDE_A_PORTRAIT = 1.5  # It narrows the text, which grows by this much.


def sheet_card(
    campaign: Campaign,
    sheet: Character,
    rows: Sequence[Row] = (),
    buttons: Sequence[Button] = (),
    secret: str = "",
) -> Card:
    """The front of a sheet. What doesn't fit above `rows` and `buttons` is named in the footer."""
    game = campaign.game
    rows = [*rows, [*buttons[:-1], way_to(campaign.id, f"more/{sheet.id}", "More"), *buttons[-1:]]]
    body, left_out = [_who(campaign, sheet)], []
    height_left = SCREEN - height_of_rows(rows) - height_of(body[0])
    for section in sections(campaign, sheet, secret):
        if section.entries and (height := height_of(text := _on_the_front(section))) <= height_left:
            body, height_left = [*body, text], height_left - height
        elif section.entries:
            left_out.append(section.name.partition(" (")[0].partition(",")[0].replace("\\", ""))
    states = {"retired": sheet.retired, escape(game.words.villain): sheet.villain, "hidden": sheet.privacy}
    footer = [isolate(campaign.name), "Not a standard spread." * _is_unusual(game, sheet)]
    footer += [f"More: {', '.join(dict.fromkeys(left_out))}"] if left_out else []
    pictured = height_of("\n".join(body)) * (_BESIDE_A_PORTRAIT - 1) <= height_left
    return Card(
        " · ".join([escape(sheet.name), *(word for word, true in states.items() if true)]),
        body,
        rows=rows,
        colour=GREY if sheet.retired else game.colour,
        footer=" · ".join(filter(None, footer)),
        thumbnail=sheet.portrait if pictured else "",
        source=control(campaign.id, "page", "sheet", sheet.id),
    )


def posted_card(campaign: Campaign, sheet: Character, at: int, *, own: bool = False) -> Card:
    """A sheet to post in a channel. It is never drawn again, and so tells its age."""
    card = sheet_card(
        campaign,
        sheet,
        choices(campaign, sheet) if own else (),
        [way_to(campaign.id, f"sheet/{sheet.id}", "Open the sheet")],
    )
    return replace(card, body=[*card.body, f"*As it was <t:{at}:R>.*"])


def more_card(campaign: Campaign, sheet: Character, secret: str) -> Card:
    """What the front may have had no room for, and then the definitions."""
    fields, height_left = [], _SURELY - height_of(_who(campaign, sheet))
    for each in (found := sections(campaign, sheet, secret)):
        height_left -= height_of(_on_the_front(each))
        if not each.in_full and (height_left < 0 or each.entries[_ENTRIES:]):
            runs = (each.entries[start : start + _ENTRIES] for start in range(0, len(each.entries), _ENTRIES))
            fields.append(Field(each.name, [each.between.join(run) for run in runs]))
    fields += [Field(each.name, each.in_full) for each in reversed(found)]
    return Card(
        escape(sheet.name),
        [_who(campaign, sheet)],
        fields,
        colour=campaign.game.colour,
        thumbnail=sheet.portrait,
        source=control(campaign.id, "page", "more", sheet.id),
        by_screen=True,
    )


def _on_the_front(section: Section) -> str:
    entries, over = section.entries[:_ENTRIES], len(section.entries) - _ENTRIES
    text = section.between.join([*entries, f"and {over} more"] if over > 1 else section.entries)
    return f"**{section.name}:** {text}" if section.named else text


def _who(campaign: Campaign, sheet: Character) -> str:
    book, theirs = campaign.game.playbook(sheet.playbook), sheet.player != campaign.viewer.person
    about = [
        escape(book.label if book else sheet.playbook),
        escape(sheet.pronouns or ("" if sheet.bare else campaign.game.words.pronouns)),
        f"played by {person(campaign.settings.people, sheet.player)}" * theirs,
    ]
    return " · ".join(filter(None, about))


def _is_unusual(game: Game, sheet: Character) -> bool:
    """Whether a player began with stats that the game doesn't offer."""
    taken = (game.advances[key] for key in sheet.advances)
    changed = index_of(game).shifts_stats or any(each.gives == "stat" or each.then for each in taken)
    return bool(sheet.player) and not (changed or is_standard(game, sheet.stats))
