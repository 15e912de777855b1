"""What is kept for each target follows that target: to a new name, to a sheet, or out of the story."""

from typing import Any, TypeVar

from msgspec.structs import replace

from engine.model.changes import AimedKey, Delta, aimed_at, key_for
from engine.model.open_items import Finished
from engine.model.playing import Gathered
from engine.model.sheets import Character
from engine.play.core.turn import Turn
from engine.text import fold
from engine.values import rebuilt

T = TypeVar("T")


def follow_target(turn: Turn, old: str, new: str = "") -> None:
    """Move what is kept for `old` to `new`, or with no `new` drop it. `aimed_at` gives both."""

    def is_for_old(key: str) -> bool:
        return fold(aimed_at(*AimedKey.of(key)[1:])) == fold(old)

    def moved(key: str) -> str:
        return key_for(AimedKey.of(key).key, new) if is_for_old(key) else key

    def keys(slots: dict[str, T]) -> dict[str, T]:
        return {moved(key): value for key, value in slots.items() if new or not is_for_old(key)}

    def changed(value: Any) -> Any:
        if isinstance(value, Character):
            slots = {kind: kept for kind, counts in value.slots.items() if (kept := keys(counts))}
            return replace(value, slots=slots, used=keys(value.used), gained=keys(value.gained))
        if isinstance(value, Gathered) and new and fold(value.aim) == fold(old):
            return replace(value, aim=new)
        return replace(value, key=moved(value.key)) if isinstance(value, Delta) and new else value

    def names_old(finished: Finished) -> bool:
        return any(
            is_for_old(d.key) for d in (finished.move.paid + finished.move.charged + finished.trace).deltas
        )

    turn.leave_behind(names_old, "changed")
    turn.state = rebuilt(turn.state, changed)
