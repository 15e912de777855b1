"""The dice in effects. Each is thrown once: a move that is played again finds them as they fell."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.model.playing import Gathered
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import affected, is_rider
from engine.sheet.resolving import intent
from engine.sheet.riders import joined
from engine.text import fold
from engine.typed.dice import Dice


class Throws:
    def __init__(self, dice: Dice, fallen: Mapping[str, tuple[int, ...]]) -> None:
        self._dice, self._used = dice, Counter[str]()
        self.fallen = dict(fallen)  # By what they were thrown for, and their sides.

    def thrown(self, game: Game, effects: Iterable[Gathered]) -> list[Gathered]:
        found, first = [], self._used
        for gathered in joined(game, effects):
            if not gathered.same_throw:
                first = self._used
            if gathered.sum and gathered.sum.dice and not is_rider(gathered.effect):
                purpose = f"{affected(gathered.effect)}/{fold(intent(game, gathered, {}).slot.key)}"
                used = first.copy()
                faces = tuple(self._face(f"{purpose}/{sides}", sides, used) for sides in gathered.sum.dice)
                gathered = replace(gathered, sum=replace(gathered.sum, faces=faces))
                self._used = self._used | used
            found.append(gathered)
        return found

    def _face(self, key: str, sides: int, used: Counter[str]) -> int:
        """The next unused face of this die, thrown now if it hasn't been."""
        if used[key] == len(earlier := self.fallen.get(key, ())):
            self.fallen[key] = (*earlier, self._dice.randint(1, abs(sides)))
        used[key] += 1
        return self.fallen[key][used[key] - 1] * (1 if sides > 0 else -1)
