"""Naming characters and a move's roles in a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.cards.kit.markup import bold, escape
from engine.model.open_items import Move
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import CHOSEN, OTHERS


def between(roller: str | None, target: str | None = None) -> Move:
    """A blank move, for wording steps that belong to none: it only says who has each role."""
    return Move("", "", 0, "", rule="", name="", roller=roller, target=target)


@dataclass(frozen=True)
class Names:
    game: Game
    names: Mapping[str, str]  # By id. On a page of rules, by role.
    people: Mapping[str, str] = field(default_factory=dict)
    in_prose: ClassVar[bool] = False  # Whether a number's change is a sentence, rather than "Heat +1".

    def plain(self, key: str | None, otherwise: str = "") -> str:
        return self.names.get(key or "", otherwise or "someone")

    def name(self, key: str | None, otherwise: str = "") -> str:
        return bold(self.plain(key, otherwise))

    def text(self, template: str, move: Move) -> str:
        """A move's own words, with its placeholders filled."""
        people = self.roles(move)
        filled = re.sub(r"\{(roller|target)\}", lambda found: people[found[1]], template)
        return escape(
            filled[:1].upper() + filled[1:] if template.startswith("{target}") and not move.target else filled
        )

    def whom(self, key: str) -> str:
        """A name for the middle of a sentence. `key` may be the table, or a role that stands for several."""
        several = {
            "": "the table",
            CHOSEN: "each one picked",
            OTHERS: f"every other {self.game.words.character}",
        }
        return escape(self.names.get(key) or several.get(key, "someone"))

    def roles(self, move: Move) -> dict[str, str]:
        return {"roller": self.plain(move.roller), "target": self.plain(move.target, move.stranger)}
