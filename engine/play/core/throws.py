"""The dice in effects. Each is thrown once: a move that is played again finds them as they fell."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.model.items import Gathered
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import affected
from engine.sheet.resolving import intent
from engine.text import fold
from engine.typed.dice import Dice


class Throws:
    def __init__(self, dice: Dice, fallen: Mapping[str, tuple[int, ...]]) -> None:
        self._dice, self._used = dice, Counter[str]()
        self.fallen = dict(fallen)  # By what they were thrown for, and their sides.

    def thrown(self, game: Game, effects: Iterable[Gathered]) -> list[Gathered]:
        found: list[Gathered] = []
        faces: tuple[int, ...] = ()
        for gathered in effects:
            if gathered.sum and gathered.sum.dice:
                if not gathered.same_throw or len(faces) != len(gathered.sum.dice):
                    purpose = f"{affected(gathered.effect)}/{fold(intent(game, gathered, {}).slot.key)}"
                    faces = tuple(self._face(f"{purpose}/{sides}", sides) for sides in gathered.sum.dice)
                gathered = replace(gathered, sum=replace(gathered.sum, faces=faces))
            found.append(gathered)
        return found

    def _face(self, key: str, sides: int) -> int:
        if self._used[key] == len(earlier := self.fallen.get(key, ())):
            self.fallen[key] = (*earlier, self._dice.randint(1, sides))
        self._used[key] += 1
        return self.fallen[key][self._used[key] - 1]
