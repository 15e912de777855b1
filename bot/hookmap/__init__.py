"""The Hook map: a picture of who holds Hooks in whom. Pure, synchronous, and slow enough to need a worker."""

from .alt import alt_text
from .picture import draw
from .spies import Nouns, Spy, mark

__all__ = ["Nouns", "Spy", "alt_text", "draw", "mark"]
