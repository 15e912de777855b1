"""A page of rules speaks to its reader: the phrases that cards use of a named character are said of “you”."""

import re
from collections.abc import Iterable

from bot.cards.phrases.changes import asked_by, promised, reckoning
from bot.cards.phrases.kinds import wording
from bot.cards.phrases.narrator import Narrator
from engine.model.open_items import Move
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Effect
from engine.text import listed

ROLE = "\ue000"  # Leads each role's name until `spoken`, which so leaves a game's own words alone.
_YOU = f"{ROLE}you"
_VERBS = "is|has|gains|loses|holds|takes|clears|learns|forgets|swaps|lacks|picks|makes|answers"


class Reader(Narrator):
    in_prose = True

    def text(self, template: str, move: Move) -> str:
        """A game's own sentence, filled in. It is in the third person, so the roller is “your character”."""
        return super().text(template.replace("{roller}", f"{ROLE}your {self.game.words.character}"), move)


def reader(game: Game, other: str = "the target") -> Reader:
    return Reader(game, {"roller": _YOU, "target": ROLE + other})


def spoken(line: str) -> str:
    """A line about “you”, with its verbs and capitals put right."""
    line = line.replace(f"{_YOU}'s", f"{_YOU}r")
    line = re.sub(
        rf"{_YOU} ({_VERBS})\b",
        lambda found: f"{_YOU} " + {"is": "are", "has": "have"}.get(found[1], found[1][:-1]),
        line,
    )
    line = re.sub(rf"(^|[.?!]”? |[*)]: ){ROLE}(.)", lambda found: found[1] + found[2].upper(), line)
    return line.replace(ROLE, "")


def price(narrator: Narrator, cost: Iterable[Effect]) -> str:
    """A move's cost, as a sentence."""
    return f"As its cost, {paid}." if (paid := paying(narrator, cost)) else ""


def paying(narrator: Narrator, cost: Iterable[Effect]) -> str:
    clauses = []
    for effect in cost:
        edit = asked_by(narrator.game, effect, narrator.names)
        slot, whose = edit.slot, narrator.whom(edit.slot.character)
        name = wording(slot.kind).called(narrator, slot.key)
        if edit.by < 0 and slot.kind in ("track", "target-counter", "item", "hooks", "experience"):
            clause = f"you spend {-edit.by} of {whose}'s {name}"
        elif edit.by > 0 and slot.kind == "track":
            clause = f"{whose} takes {edit.by} {name}"
        else:
            clause = promised(narrator, edit)
        clauses.append(clause + reckoning(narrator.game, effect, narrator.names))
    return listed(clauses).replace(" and you spend ", " and ")
