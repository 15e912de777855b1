"""Steps that have not run yet, in a few words: for labels, for a roll as it stands, and for /rules."""

from collections.abc import Iterable

from bot.cards.kit.markup import escape
from bot.cards.phrases.narrator import Narrator
from engine.rulebook.rules import Game, name_of
from engine.rulebook.steps import (
    ANY,
    CHOSEN,
    Ask,
    ChangeHooks,
    ChangeTrack,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    Retire,
    Say,
    Step,
    TakeCondition,
    affected,
    walk,
)
from engine.state import Gathered, Move
from engine.text import counted, listed, signed


def _number(game: Game, effect: Step) -> str:
    """The number that an effect changes, without whose it is."""
    match effect:
        case ChangeTrack():
            track = game.words.track if effect.track == CHOSEN else name_of(game.tracks, effect.track)
            return f"{track} {signed(effect.by)}" if effect.to is None else f"{track} becomes {effect.to}"
        case ChangeHooks():
            return f"{signed(effect.hooks)} Hook{'s' * (abs(effect.hooks) != 1)}"
        case GiveExperience():
            return f"Experience {signed(effect.experience)}"
        case TakeCondition():
            return (
                "a condition"
                if effect.condition == ANY
                else f"condition: {name_of(game.conditions, effect.condition)}"
            )
        case _:
            return ""


def hint(game: Game, label: str, steps: Iterable[Step]) -> str:
    """What a label must add to say which numbers its option changes."""
    numbers = dict.fromkeys(filter(None, (_number(game, step) for step in walk(steps))))
    told = [word for word in ("hook", "condition") if word in label.lower()]
    return ", ".join(number for number in numbers if not any(word in number.lower() for word in told))


def effect_phrase(narrator: Narrator, move: Move, effect: Effect, who: str, subject: str) -> str:
    match effect:
        case ChangeHooks():
            count = counted(abs(effect.hooks), "Hook")
            return f"{who} {'gains' if effect.hooks > 0 else 'loses'} {count} in {subject}"
        case GrantBonus():
            return f"{who} gains the {escape(name_of(narrator.game.bonuses, effect.bonus))} bonus"
        case GrantTag():
            return f"{who} gains the tag “{narrator.text(effect.tag, move)}”" + " this scene" * (
                effect.lasts == "scene"
            )
        case Retire():
            return f"{who} is retired"
        case ChangeTrack(to=int()):
            return f"{who}'s {escape(_number(narrator.game, effect))}"
        case TakeCondition():
            return f"{who} takes {escape(_number(narrator.game, effect))}"
        case _:
            return f"{escape(_number(narrator.game, effect))} for {who}"


def gathered(narrator: Narrator, move: Move, waiting: Gathered) -> str:
    who, subject = escape(narrator.plain(waiting.character)), escape(narrator.plain(waiting.subject))
    return effect_phrase(narrator, move, waiting.effect, who, subject)


def _people(narrator: Narrator, move: Move) -> dict[str, str]:
    """Roles that an effect can reach. A target with no sheet is not one."""
    target = {"target": escape(narrator.plain(move.target))} if move.target else {}
    return {"roller": escape(narrator.plain(move.roller)), CHOSEN: "each one picked", **target}


def reachable(narrator: Narrator, move: Move, steps: Iterable[Step]) -> list[Step]:
    people = _people(narrator, move)
    return [
        step
        for step in steps
        if isinstance(step, Say | Ask)
        or (affected(step) in people and (not isinstance(step, ChangeHooks) or step.subject in people))
    ]


def phrases(narrator: Narrator, move: Move, steps: Iterable[Step]) -> list[str]:
    people, found = _people(narrator, move), []
    for step in reachable(narrator, move, steps):
        if isinstance(step, Say):
            found.append(narrator.text(step.say, move))
        elif isinstance(step, Ask):
            found.append(f"{people.get(step.ask, 'The GM')} picks {_menu(narrator, move, step)}.")
        else:
            subject = people[step.subject] if isinstance(step, ChangeHooks) else ""
            found.append(effect_phrase(narrator, move, step, people[affected(step)], subject) + ".")
    return found


def _menu(narrator: Narrator, move: Move, ask: Ask) -> str:
    if ask.among:
        if ask.among == "tracks":
            return f"one: {escape(hint(narrator.game, '', ask.then))}"
        then = " ".join(phrases(narrator, move, ask.then)).rstrip(".")
        return f"among the {escape(narrator.game.words.characters)}" + (f" ({then})" if then else "")
    labels = [f"“{escape(option.label)}”" for option in ask.options]
    return listed(labels, "or") if pick_count(ask) == "1" else f"{pick_count(ask)} of {listed(labels)}"


def pick_count(ask: Ask) -> str:
    most = ask.most_of(len(ask.options))
    if (ask.least, most, len(ask.options)) == (1, 2, 2):
        return "one or both"
    return str(most) if ask.least == most else f"{ask.least} to {most}"
