"""An item as history keeps it: what was said and paid, without its unplayed steps."""

from msgspec.structs import replace

from engine.model.changes import NO_TRACE, Delta, Trace
from engine.model.open_items import Move, OpenItem
from engine.model.rolls import Offer


def recorded_item(item: OpenItem) -> OpenItem:
    item = replace(item, token="", since=0, place="")
    if not isinstance(item, Move):
        return item
    taken = tuple(recorded_offer(offer) for offer in item.offers if offer.taken and offer.name)
    return replace(
        item,
        outcomes={},
        steps=(),
        effects=(),
        stood=(),
        first=(),
        sequels=(),
        offers=taken,
        interrupts=False,
        watched=False,
        held=None,
        order=0,
        read=None,
        followed={},
        thrown={},
        paid=_changes(item.paid),
        charged=_changes(item.charged),
    )


def _changes(trace: Trace) -> Trace:
    return Trace(tuple(map(recorded_delta, trace.deltas))) if trace.deltas else NO_TRACE


def recorded_delta(delta: Delta, item: str = "") -> Delta:
    """A delta without what is only for taking it back. `item` is the one whose card tells it."""
    return replace(delta, item=item, exact=False, tag=None, known=None, lasts=None, place="")


def recorded_offer(offer: Offer) -> Offer:
    """An offer without its steps: what they did has its own events."""
    return replace(offer, change=replace(offer.change, tests=(), then=(), options=()))
