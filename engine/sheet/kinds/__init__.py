"""Every kind of slot, in the order that a move's effects are resolved and told."""

from engine.sheet.kind import Kind
from engine.sheet.kinds import (
    advance,
    bonus,
    condition,
    edge,
    experience,
    flags,
    hooks,
    item,
    level,
    loyalty,
    move,
    relationship,
    stat,
    tag,
    tally,
    toll,
    track,
    used,
)

_ALL: tuple[Kind, ...] = (
    relationship.RELATIONSHIP,
    stat.STAT,
    hooks.HOOKS,
    experience.EXPERIENCE,
    track.TOP,
    track.TRACK,
    tally.TALLY,
    toll.TOLL,
    item.ITEM,
    condition.CONDITION,
    bonus.BONUS,
    edge.EDGE,
    tag.TAG,
    move.MOVE,
    level.LEVEL,
    loyalty.LOYALTY,
    used.USED,
    advance.ADVANCE,
    flags.ASIDE,
    flags.VILLAIN,
    flags.RETIRED,
)
KINDS = {kind.name: kind for kind in _ALL}
KIND_OF_EFFECT = {effect: kind for kind in _ALL for effect in kind.effects}
