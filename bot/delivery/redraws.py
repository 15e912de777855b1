"""Which cards a saved change affects, and whom it should ping."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.phrases.narrator import Narrator
from bot.cards.play import items
from bot.delivery.pings import pinged
from bot.store.tables.entries import Record, as_told
from engine.model.actions import Deed, Narrate, TableDeed
from engine.model.changes import Delta
from engine.model.events import Closed, Opened, Undone
from engine.model.open_items import Fight, Move, OpenItem, SessionZero, parties
from engine.queries import openings


class Saved(NamedTuple):
    before: Campaign
    after: Campaign
    record: Record
    deed: Deed | None  # None for an undo.
    undone: int = 0  # The revision that it took back.


class Redraw(NamedTuple):
    item: OpenItem
    card: Card
    new: bool = False  # It has never had a message.
    live: bool = True  # Worth a new message if its old one is gone.
    ping: tuple[str, ...] = ()
    quiet: bool = False  # Only its buttons change, so a failure isn't worth a word.
    here: bool = False  # It was asked for in this place.
    moves: bool = False  # It is posted again at the foot of its channel, and its old message points there.
    news: str = ""  # What its ping says, if more than "over to you".


def redraws(change: Saved, *, tidy: bool) -> list[Redraw]:
    """Without `tidy`, a finished move's card is left alone if it would only lose buttons."""
    recast = _recast(change)
    drawn = [*_closed(change), *_undone(change), *_open(change, recast)]
    return [*drawn, *_recent(change, {redraw.item.id for redraw in drawn}, recast, tidy)]


def as_it_was(change: Saved, key: str) -> OpenItem | None:
    return change.before.state.item(key) or change.before.state.move(key)


def _closed(change: Saved) -> Iterator[Redraw]:
    events = change.record.entry.events
    # A move that is reopened may close again at once, so only its last ending counts.
    for event in {event.item.id: event for event in events if isinstance(event, Closed)}.values():
        item, done = event.item, event.how == "done"
        if items.has_card(item) and not change.after.state.item(item.id):
            was, campaign = as_it_was(change, item.id), items.for_card(change.after, item)
            record = as_told(campaign, change.record) or change.record
            ping = (
                pinged(change.before, change.after, change.record.entry.actor, was, item, over=True)
                if done
                else ()
            )
            yield Redraw(
                item,
                items.closed_card(campaign, record, event),
                was is None,
                done and isinstance(item, Move),
                ping,
            )


def _undone(change: Saved) -> Iterator[Redraw]:
    state = change.after.state
    for event in change.record.entry.events:
        if isinstance(event, Undone):
            touched = [e.item for e in event.events if isinstance(e, Opened | Closed)]
            narrator = Narrator(change.after.game, change.before.state.names)
            for item in {item.id: item for item in (*touched, *change.before.state.open)}.values():
                gone = not state.item(item.id) and not state.finished(item.id)
                if gone and item.id not in state.waved_off and items.has_card(item):
                    yield Redraw(item, items.undone_card(narrator, item), live=False)


def _recast(change: Saved) -> bool:
    """Whether anyone's name, player or absence has changed, which any card may show."""
    before, after = (
        [(c.name, c.player, c.player in each.state.away) for c in each.state.characters]
        for each in (change.before, change.after)
    )
    return before != after


def _may_touch(change: Saved, move: Move) -> bool:
    """Whether the change could alter the card of a move that it left alone. Most can't."""
    if (
        change.deed is None
        or isinstance(change.deed, TableDeed)
        or move.provisional
        or (move.steps and change.after.game.conditions)
    ):
        return True
    cast = {"", *parties(move), *(offer.owner for offer in move.offers), *(g.character for g in move.effects)}
    return any(
        event.character in cast or event.key in cast - {""} or event.kind in ("retired", "hidden")
        for event in change.record.entry.events
        if isinstance(event, Delta)
    )


def _buttons(campaign: Campaign, move: Move) -> set[str | int]:
    """Who could press what. How many Hooks each holds is not on the card."""
    found = openings(campaign.game, campaign.state, move)
    return {*(stake.holder for stake in found.stakes), *found.offers, *map(str, found.ways)}


def _hooks_moved(change: Saved, *, falls: bool) -> dict[tuple[str, str], int]:
    """For each holder and subject whose Hooks changed, the lower count. A fall counts only with `falls`."""
    before, after = change.before.state.in_play, change.after.state.in_play
    was, now = (
        {(c.id, subject, c.privacy): n for c in these if c not in those for subject, n in c.hooks.items()}
        for these, those in ((before, after), (after, before))
    )
    counts = {key: (was.get(key, 0), now.get(key, 0)) for key in was | now}
    return {
        key[:2]: min(old, new) for key, (old, new) in counts.items() if old < new or (falls and old > new)
    }


def _buttons_differ(change: Saved, move: Move, fewest: dict[tuple[str, str], int], tidy: bool) -> bool:
    if move.held is None or (move.offers and not all(offer.taken for offer in move.offers)):
        worth_a_look = _may_touch(change, move)
    else:  # Only the Hooks held then can be used on it, so it is enough that they are still held.
        worth_a_look = bool(fewest) and any(
            fewest.get((stake.holder, stake.subject), stake.count) < stake.count for stake in move.held
        )
    if not worth_a_look:
        return False
    was, now = _buttons(change.before, move), _buttons(change.after, move)
    return was != now if tidy else not now <= was


def _open(change: Saved, recast: bool) -> Iterator[Redraw]:
    before, after = change.before, change.after
    for item in after.state.open:
        was = as_it_was(change, item.id)
        had_card = was is not None and items.has_card(was)
        if not (had_card or items.has_card(item)):
            continue
        same = was == item and before.state.item(item.id)
        if same and isinstance(item, Move) and not recast and not _may_touch(change, item):
            continue
        card = items.open_card(after, item)
        if same and card == items.open_card(before, item):
            continue
        ping = pinged(before, after, change.record.entry.actor, was, item)
        if isinstance(item, SessionZero) and not was and change.deed and after.settings.style.pace == "post":
            players = after.to_tell(sheet.id for sheet in after.state.player_characters)
            ping = tuple(person for person in players if person != change.record.entry.actor.person)
        moves = isinstance(item, Fight) and isinstance(was, Fight) and item.round > was.round
        new = (moves or not had_card) and change.deed is not None
        yield Redraw(item, card, new, items.has_card(item), ping, moves=moves)


def _recent(change: Saved, drawn: set[str], recast: bool, tidy: bool) -> Iterator[Redraw]:
    """Finished moves whose words or buttons have come, gone or changed."""
    before, after = change.before, change.after
    was, now = ({f.move.id: f for f in each.state.recent} for each in (before, after))
    fewest = _hooks_moved(change, falls=tidy) if now else {}
    for key, finished in (was | now).items():
        if key in drawn or key in after.state.waved_off:
            continue
        move = finished.move
        needed = recast or (key in now and was.get(key) != finished)
        if needed or (_buttons_differ(change, move, fewest, tidy) if key in now else tidy):
            # Its card still names someone who has just been removed.
            gone = not after.state.names.keys() >= set(parties(move))
            campaign = replace(before, state=replace(before.state, recent=())) if gone else after
            narrated = isinstance(change.deed, Narrate) and change.deed.move.id == key
            yield Redraw(move, items.finished_card(campaign, finished), live=narrated, quiet=True)
