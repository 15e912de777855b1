"""An item as history keeps it: what was said and paid, without its unplayed steps."""

from msgspec.structs import replace

from engine.state import (
    Item,
    Move,
    Offer,
    Trace,
)


def for_the_record(item: Item) -> Item:
    item = replace(item, token="", since=0, place="")
    if not isinstance(item, Move):
        return item
    taken = tuple(recorded(offer) for offer in item.offers if offer.taken and offer.name)
    return replace(
        item,
        outcomes={},
        steps=(),
        effects=(),
        stood=(),
        first=(),
        offers=taken,
        interrupts=False,
        held=None,
        paid=Trace(item.paid.deltas),
        charged=Trace(item.charged.deltas),
    )


def recorded(offer: Offer) -> Offer:
    """An offer without its steps: what they did has its own events."""
    return replace(offer, change=replace(offer.change, tests=(), then=(), options=()))
