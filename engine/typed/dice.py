"""Dice, thrown or typed. The engine is handed its source of chance."""

import re
from typing import Protocol

from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.text import numerals


class Dice(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


def throw(game: Game, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.randint(1, sides) for sides in game.dice)


def notation(game: Game) -> str:
    return " + ".join(f"{game.dice.count(sides)}d{sides}" for sides in dict.fromkeys(game.dice))


def read_dice(game: Game, typed: str, *, spare: bool = False) -> tuple[int, ...]:
    """The faces that someone typed for the game's dice. With `spare`, advantage may add one more."""
    words = [word for word in re.split(r"[\s,;+/&]+|(?<=\d)-(?=\d)", numerals(typed)) if word]
    faces = tuple(int(word) if re.fullmatch(r"[0-9]{1,2}", word) else 0 for word in words)
    if set(game.dice) == {10}:  # A real d10 shows 10 as 0.
        faces = tuple(10 if word == "0" else face for word, face in zip(words, faces, strict=True))
    dice = (*game.dice, game.dice[0]) if spare and len(faces) > len(game.dice) else game.dice
    if len(faces) != len(dice) or not all(1 <= f <= s for f, s in zip(faces, dice, strict=True)):
        example = " ".join(str(sides // 2 + 1) for sides in game.dice)
        raise Refused(
            f"{game.name} rolls {notation(game)}, which can't show “{typed[:30]}”. "
            f"Give each die's face, like {example}."
        )
    return faces
