"""Whom a move leaves to speak."""

from engine.model.items import Item, Move, Recovery
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Say


def speakers(game: Game, item: Item) -> list[str | None]:
    """The characters whom an item has so far left to speak. None is the GM, who speaks for strangers too."""
    if isinstance(item, Recovery):
        return [item.ally]
    if not isinstance(item, Move):
        return []
    says = [line for line in item.story if isinstance(line, Say) and (line.gm or line.speaker)]
    spoken = [getattr(item, say.speaker) if say.speaker else None for say in says]
    return [None, *spoken] if game.band_called(item.band or "").gm else spoken
