"""Which cards a saved change affects, and whom it should ping."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.campaign import Campaign
from bot.cards import items
from bot.cards.kit.card import Card
from bot.cards.phrases.narrator import Narrator
from bot.store.journal import Record
from engine import question
from engine.actions import Deed
from engine.events import Closed, Opened, Undone
from engine.rulebook.steps import Say
from engine.state import Item, Move


class Change(NamedTuple):
    before: Campaign
    after: Campaign
    record: Record
    deed: Deed | None  # None for an undo.


class Redraw(NamedTuple):
    item: Item
    card: Card
    new: bool = False  # It has never had a message.
    live: bool = True  # Worth a new message if its old one is gone.
    ping: tuple[str, ...] = ()


def redraws(change: Change) -> list[Redraw]:
    return [*_closed(change), *_undone(change), *_open(change)]


def _closed(change: Change) -> Iterator[Redraw]:
    for event in change.record.entry.events:
        if isinstance(event, Closed) and items.has_card(event.item):
            was = change.before.state.item(event.item.id)
            card = items.closed_card(change.after, change.record, event)
            done = event.how == "done"
            ping = _narrators(change, was, event.item) if done else ()
            yield Redraw(
                event.item, card, new=was is None, live=done and isinstance(event.item, Move), ping=ping
            )


def _undone(change: Change) -> Iterator[Redraw]:
    entry, state = change.record.entry, change.after.state
    for event in entry.events:
        if isinstance(event, Undone):
            touched = [e.item for e in event.events if isinstance(e, Opened | Closed)]
            narrator = Narrator(change.after.game, change.before.state.names)
            for item in {item.id: item for item in (*touched, *change.before.state.open)}.values():
                if not state.item(item.id) and item.id not in state.waved_off and items.has_card(item):
                    yield Redraw(item, items.undone_card(narrator, item), live=False)


def _open(change: Change) -> Iterator[Redraw]:
    before, after = change.before, change.after
    recast = [(c.name, c.player) for c in before.state.characters] != [
        (c.name, c.player) for c in after.state.characters
    ]
    for item in after.state.open:
        was = before.state.item(item.id)
        had_card = was is not None and items.has_card(was)
        if not (had_card or items.has_card(item)):
            continue
        same = was == item and question(before.game, before.state, item) == question(
            after.game, after.state, item
        )
        if same and (not recast or items.open_card(before, item) == items.open_card(after, item)):
            continue
        asked = _asked(after, item) - (_asked(before, was) if was else set())
        people = [person for person, _ in sorted(asked) if person != change.record.entry.actor.person]
        ping = tuple(dict.fromkeys([*people, *_narrators(change, was, item)]))
        new = not had_card and change.deed is not None
        yield Redraw(item, items.open_card(after, item), new, items.has_card(item), ping)


def _asked(campaign: Campaign, item: Item) -> set[tuple[str, str]]:
    """Each person who should hear of this item, with the question that they would hear of."""
    asked = question(campaign.game, campaign.state, item)
    if asked is None or (asked.stakes and campaign.settings.style.pace == "live"):
        return set()
    return {(person, "spend" if asked.stakes else item.token) for person in campaign.people_for(asked.who)}


def _narrators(change: Change, was: Item | None, item: Item) -> tuple[str, ...]:
    """In play by post, the GMs, if the move has just left them something to narrate."""
    campaign = change.after
    if campaign.settings.style.pace != "post" or change.record.entry.actor.gm:
        return ()

    def cues(move: Item | None) -> int:
        if not isinstance(move, Move):
            return 0
        said = sum(isinstance(line, Say) and line.gm for line in move.story)
        return said + bool(campaign.game.band_called(move.band or "").gm)

    return campaign.settings.gms if cues(item) > cues(was) else ()
