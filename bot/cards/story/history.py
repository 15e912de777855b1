"""One journal entry in words: as a notice to the table, as a line of the log, and as an undo's preview."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.markup import escape, person
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import next_steps
from bot.cards.story.event_lines import lines
from bot.store.tables.entries import Record
from engine import events as ev
from engine.model.open_items import Move
from engine.sight import privacy_of

EventT = TypeVar("EventT", bound=ev.Event)


def _told(campaign: Campaign, record: Record) -> list[str]:
    narrator = Narrator(campaign.game, record.entry.names, campaign.settings.people)
    return lines(narrator, [hushed(event, campaign.state.waved_off) for event in record.entry.events])


def hushed(event: EventT, waved_off: Container[str]) -> EventT:
    """The event without its words, if they were said in a move that was waved off."""
    if isinstance(event, ev.Undone):
        return replace(event, events=tuple(hushed(undone, waved_off) for undone in event.events))
    if isinstance(event, ev.Opened) and event.item.id in waved_off and isinstance(event.item, Move):
        return replace(event, item=replace(event.item, note=""))
    if isinstance(event, ev.Narrated) and event.item in waved_off:
        return replace(event, words=replace(event.words, text=""))
    return event


def entry_card(
    campaign: Campaign, record: Record, title: str = "", more: Iterable[str] = (), *, skip: int = 0
) -> Card:
    """One journal entry as a card. `skip` leaves out opening lines that the title has said."""
    events = record.entry.events
    return Card(
        title,
        [*_told(campaign, record)[skip:], *more],
        next_steps(campaign, events, ""),
        colour=campaign.game.colour,
        source=control(campaign.id, "page", "entry", record.revision),
    )


def stamp(campaign: Campaign, record: Record) -> str:
    who = person(campaign.settings.people, record.entry.actor.person)
    parts = [f"__{who}__"] if record.entry.actor.person else []
    parts.append(f"<t:{record.entry.at}:f>")
    if record.entry.secret or privacy_of(record.entry.events):
        parts.append("secret" if record.entry.secret else "private")
    if record.undone:
        parts.append("**later undone**")
    return f"▸ {' · '.join(parts)}"


def log_card(campaign: Campaign, page: Sequence[Record], character: str, *, older: bool, newer: bool) -> Card:
    """A page of /log. `page` is newest first, and is shown in the order that it happened."""
    body = []
    for record in reversed(page):
        body += [
            "",
            stamp(campaign, record),
            *_told(campaign, record),
        ]
    turns = (
        [Button("Older", control(campaign.id, "log", character, "from", page[-1].revision - 1))]
        if older
        else []
    )
    turns += (
        [Button("Newer", control(campaign.id, "log", character, "after", page[0].revision))] if newer else []
    )
    whose = campaign.state.names.get(character)
    return Card(
        f"Log · {escape(whose)}" if whose else "Log",
        body or ["Nothing has happened yet."],
        rows=[turns] if turns else [],
        colour=campaign.game.colour,
        source=control(campaign.id, "page", "log", f"{page[0].revision if page else 0}/{character}"),
    )
