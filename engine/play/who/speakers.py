"""Whom a move leaves to speak."""

from engine.model.open_items import Move, OpenItem, Recovery
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Say


def cues(game: Game, move: Move) -> list[tuple[str | None, str]]:
    """The lines of a move's rule that have so far asked for words, each with whom it asks."""
    says = [line for line in move.story if isinstance(line, Say) and (line.gm or line.speaker)]
    spoken = [(getattr(move, say.speaker) if say.speaker else None, say.say) for say in says]
    return [(None, line), *spoken] if (line := game.band_called(move.band or "").gm) else spoken


def speakers(game: Game, item: OpenItem) -> list[str | None]:
    """The characters whom an item has so far left to speak. None is the GM, who speaks for strangers too."""
    if isinstance(item, Move):
        return [who for who, _ in cues(game, item)]
    return [item.ally] if isinstance(item, Recovery) else []
