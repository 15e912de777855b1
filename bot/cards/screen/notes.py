"""The list of notes, with a way to correct, strike or reveal each that is this person's to change."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.home import as_home, folded, way_to
from bot.cards.kit.markup import glimpse, person, quote
from bot.store.tables.entries import Record
from bot.store.tables.notes import note_in
from engine.model.actions import Actor
from engine.queries import may_change
from engine.sight import privacy_at

PAGE, _LENGTH = 6, 120
_CHANGES = {
    "corrected": ("correct-note:{}", "Read in full, or correct"),
    "struck": ("strike-note:{}", "Strike"),
    "revealed": ("page:revealing:{}:0", "Reveal to the table"),
}


def notes_card(campaign: Campaign, records: Sequence[Record], start: str) -> Card:
    """A page of notes. `records` are the latest first, with one beyond the page if there are more."""
    actor, body = Actor(campaign.viewer.person, campaign.viewer.gm), []
    ways: dict[str, list[Button]] = {how: [] for how in _CHANGES}
    for number, record in enumerate(records[:PAGE], 1):
        entry, note = record.entry, note_in(record)
        assert note
        privacy = privacy_at(entry.events, note)
        text, who = " ".join(note.text.split()), person(campaign.settings.people, entry.actor.person)
        body += [f"**{number}.** {who} · <t:{entry.at}:d>" + " · private" * bool(privacy)]
        body += [glimpse(text, _LENGTH)]
        for how in may_change(actor, entry.actor.person, note, privacy):
            # A select can't hide a spoiler.
            label = f"{number}. {text.partition('||')[0]}"
            ways[how].append(Button(label, control(campaign.id, _CHANGES[how][0].format(record.revision))))
    buttons = [Button("Add a note", control(campaign.id, "note", ""))]
    buttons += [way_to(campaign.id, "notes/", "Latest")] if start else []
    buttons += [way_to(campaign.id, f"notes/{older.revision}", "Older") for older in records[PAGE:]]
    buttons += [way_to(campaign.id, "screen/", "Screen")] if actor.gm else []
    buttons += [way_to(campaign.id, "sheet/", "Sheet")] if campaign.state.played_by(actor.person) else []
    rows = [row for how, some in ways.items() for row in folded(campaign.id, how, _CHANGES[how][1], some)]
    return as_home(
        Card(
            "Notes",
            body or ["None yet. A note is a line of story, for the log and the recap."],
            rows=[*rows, buttons],
            colour=campaign.game.colour,
            source=control(campaign.id, "page", "notes", start),
        )
    )


def revealing_card(campaign: Campaign, revision: int, text: str) -> Card:
    yes = Button("Yes, show everyone", control(campaign.id, "note-revealed", revision), "danger")
    source = control(campaign.id, "page", "revealing", revision)
    return Card("Show the whole table this note?", quote(text), rows=[[yes]], source=source)
