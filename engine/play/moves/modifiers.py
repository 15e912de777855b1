"""What is added to the dice, each part by name."""

import re
from itertools import combinations

from msgspec.structs import replace

from engine import limits
from engine.play.conditions.owed import penalties
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused
from engine.rulebook.rules import HOOKS, Game
from engine.state import Character, State, Tag
from engine.text import find, fold, listed, signed

Modifiers = list[tuple[str, int]]


def basis(game: Game, roller: Character, stat: str, target: str | None) -> Modifiers:
    """A stat less its conditions, or the Hooks held in the target."""
    if stat == HOOKS:
        return [("Hooks", roller.hooks.get(target or "", 0))]
    return [(game.stats[stat].name, roller.stats[stat]), *penalties(game, roller, stat)]


def stat_label(game: Game, roller: Character, stat: str) -> str:
    return f"{game.stats[stat].name} {signed(sum(by for _, by in basis(game, roller, stat, None)))}"


def helper_labels(state: State, roller: Character) -> dict[str, str]:
    others = (other for other in state.in_play if other.id != roller.id)
    return {other.id: f"Helped by {other.name} {signed(roller.hooks.get(other.id, 0))}" for other in others}


def situational(modifier: int) -> Modifiers:
    if abs(modifier) > limits.MODIFIER:
        raise Refused(f"A modifier is from {signed(-limits.MODIFIER)} to {signed(limits.MODIFIER)}.")
    return [("modifier", modifier)] if modifier else []


def fixing_tag(roller: Character, move: str) -> Tag | None:
    return next((tag for tag in reversed(roller.tags) if tag.move == move), None)


def bonus_sets(game: Game, roller: Character) -> dict[str, str]:
    """Each way to use the bonuses held, as `{what to type: label}`."""
    sets = [group for n in range(len(roller.bonuses)) for group in combinations(roller.bonuses, n + 1)]
    labels = {
        ", ".join(group): f"{listed(game.bonuses[k].name for k in group)} +{len(group)}" for group in sets
    }
    return {**labels, "none": "No bonus"}


def bonuses_used(turn: Turn, roller: Character, typed: str) -> list[str]:
    held = {key: turn.game.bonuses[key].name for key in roller.bonuses}
    if fold(typed) in ("none", "no", "no bonus") or not (typed or held):
        return []
    if not held:
        raise Refused(f"{roller.name} holds no bonus. Leave “bonus” out.")
    if fold(typed) in ("both", "all"):
        return list(held)
    words = re.split(r",|\+|&| and ", re.sub(r"\+\d$", "", typed.strip()))
    found = [find(word.strip(), held) for word in words]
    if all(found):
        return [key for key in held if key in found]
    about = " ".join(f"{turn.game.bonuses[key].name}: {turn.game.bonuses[key].about}" for key in held)
    ask = f"{roller.name} holds no bonus called “{typed[:60]}”." if typed else "Does a bonus apply?"
    completions = [
        Completion(label, replace(turn.deed, bonus=key))
        for key, label in bonus_sets(turn.game, roller).items()
    ]
    raise Needs(f"{ask} Using one spends it. {about}", completions)
