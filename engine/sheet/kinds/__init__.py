"""Every kind of slot, in the order that a move's effects are resolved and told."""

from engine.sheet.kind import Kind
from engine.sheet.kinds import (
    advance,
    bonus,
    condition,
    experience,
    flags,
    hooks,
    item,
    level,
    loyalty,
    move,
    one_off,
    relationship,
    stat,
    tag,
    target_counter,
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
    target_counter.TARGET_COUNTER,
    toll.TOLL,
    item.ITEM,
    condition.CONDITION,
    bonus.BONUS,
    one_off.ONE_OFF,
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
