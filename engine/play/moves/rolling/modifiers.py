"""What is added to the dice, each part by name."""

import re
from collections.abc import Sequence
from itertools import combinations, islice

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Slot
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.rulebook.schema.moves import FLAT, HOOKS
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.condition import CONDITION, penalties, weighing_on
from engine.sheet.kinds.stat import STAT
from engine.sheet.reading import Sheets
from engine.sight import Viewer
from engine.text import find, fold, listed, signed

Modifiers = list[tuple[str, int]]


def basis(sheets: Sheets, roller: Character, stat: str, target: str | None, move: str = "") -> Modifiers:
    """A stat, or the Hooks held in the target, less any conditions."""
    game = sheets.game
    if stat == HOOKS:
        start = [(game.words.hooks, sheets.read(Slot(roller.id, HOOKS, target or "")))]
    else:
        start = (
            [] if stat == FLAT else [(game.stats[stat].name, sheets.read(Slot(roller.id, STAT.name, stat)))]
        )
    sheets.reads += [Slot(roller.id, CONDITION.name, key) for key in weighing_on(game, stat, move)]
    return [*start, *penalties(game, roller, stat, move)]


def helper_labels(state: State, roller: Character, *, anyone: bool = False) -> dict[str, str]:
    """Anyone may help, but only those in whom the roller holds Hooks are offered."""
    others = (other for other in state.in_play if other.id != roller.id and Viewer().knows(other))
    return {
        other.id: f"Helped by {other.name} {signed(held)}"
        for other in others
        if (held := roller.hooks.get(other.id, 0)) or anyone
    }


def situational(modifier: int) -> Modifiers:
    if abs(modifier) > limits.MODIFIER:
        raise Refused(f"A modifier is from {signed(-limits.MODIFIER)} to {signed(limits.MODIFIER)}.")
    return [("modifier", modifier)] if modifier else []


def fixing_tag(roller: Character, move: str) -> Tag | None:
    return next((tag for tag in reversed(roller.tags) if tag.move == move), None)


def claimable(game: Game, roller: Character) -> list[str]:
    return [
        key
        for key in dict.fromkeys(roller.bonuses)
        if key in game.bonuses and not game.bonuses[key].automatic
    ]


def bonus_sets(game: Game, roller: Character, held: Sequence[str] | None = None) -> dict[str, str]:
    """Each way to use the bonuses held, as `{what to type: label}`."""
    held = claimable(game, roller) if held is None else held
    sizes = range(1, len(held) + 1) if len(held) <= 4 else (1, 2, len(held))
    sets = (group for size in sizes for group in islice(combinations(held, size), limits.OFFERS))
    labels = {
        ", ".join(
            group
        ): f"{listed(game.bonuses[k].name for k in group)} {signed(sum(game.bonuses[k].by for k in group))}"
        for group in sets
    }
    return {**labels, "none": "No bonus"}


def declines_bonuses(typed: str) -> bool:
    return fold(typed) in ("none", "no", "no bonus")


def bonuses_used(turn: Turn, roller: Character, typed: str, fitting: Sequence[str]) -> list[str]:
    """Which of the `fitting` bonuses the deed names. With none named, it asks."""
    held = {key: turn.game.bonuses[key].name for key in fitting}
    if declines_bonuses(typed) or not (typed or held):
        return []
    if not held:
        raise Refused(f"{roller.name} holds no bonus for this. Leave “bonus” out.")
    if fold(typed) in ("both", "all"):
        return list(held)
    words = re.split(r",|\+|&| and ", re.sub(r"[+−-]\d+$", "", typed.strip()))
    found = [find(word.strip(), held) for word in words]
    if all(found):
        return [key for key in held if key in found]
    about = " ".join(f"{turn.game.bonuses[key].name}: {turn.game.bonuses[key].about}" for key in held)
    ask = f"{roller.name} holds no bonus called “{typed[:60]}”." if typed else "Does a bonus apply?"
    completions = [
        Completion(label, replace(turn.deed, bonus=key))
        for key, label in bonus_sets(turn.game, roller, fitting).items()
    ]
    raise Needs(f"{ask} Using one spends it. {about}", completions)
