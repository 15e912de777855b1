"""Steps that have not run yet, in a few words: for labels, for a roll as it stands, and for /rules."""

from collections.abc import Iterable, Iterator

from bot.cards.kit.markup import escape
from bot.cards.phrases.effects import as_cost, roles, short
from bot.cards.phrases.effects import effect_phrase as effect_phrase
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.readings import for_each, holding
from engine.grammar import plural
from engine.model.items import Gathered, Move
from engine.rulebook.schema.rules import Condition, Game, name_of
from engine.rulebook.schema.steps import (
    CHOSEN,
    OTHERS,
    Ask,
    ChangeHooks,
    ChangeTrack,
    Effect,
    GrantBonus,
    GrantTag,
    If,
    Option,
    Retire,
    Say,
    Step,
    affected,
)
from engine.text import listed, signed


def costs(game: Game, effects: Iterable[Effect]) -> str:
    """Plain text, for a button."""
    return ", ".join(as_cost(game, effect) for effect in effects)


def penalty(game: Game, condition: Condition) -> str:
    on = [name_of(game.stats, condition.stat)] if condition.stat else []
    on += [name_of(game.moves, key) for key in condition.move]
    return f"{escape(listed(on))} {signed(-condition.penalty)}" if on and condition.penalty else ""


def hint(game: Game, label: str, steps: Iterable[Step]) -> str:
    """What a label must add to say which numbers its option changes."""
    numbers = dict.fromkeys(_numbers(game, steps))
    told = [word for word in (game.words.hook.lower(), "condition") if word in label.lower()]
    return ", ".join(number for number in numbers if not any(word in number.lower() for word in told))


def _numbers(game: Game, steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        match step:
            case Ask():
                inside = (inner for option in step.options for inner in (*option.cost, *option.then))
                yield from _numbers(game, (*step.then, *inside))
            case If():
                for number in _numbers(game, (*step.then, *step.otherwise)):
                    yield f"maybe {number.removeprefix('maybe ')}"
            case ChangeTrack(per=per) if per:
                yield f"{short(game, step)} for each"
            case Say() | GrantBonus() | GrantTag() | Retire():
                pass
            case _:
                yield short(game, step)


def gathered(narrator: Narrator, move: Move, waiting: Gathered) -> str:
    who, subject = escape(narrator.plain(waiting.character)), escape(narrator.plain(waiting.subject))
    return effect_phrase(narrator, move, waiting.effect, who, subject)


def _people(narrator: Narrator, move: Move) -> dict[str, str]:
    """Roles that an effect can reach. A target with no sheet is not one."""
    named = {role: name for role, name in roles(narrator, move).items() if role == "roller" or move.target}
    others = f"every other {escape(narrator.game.words.character)}"
    return {CHOSEN: "each one picked", OTHERS: others, **named}


def reachable(narrator: Narrator, move: Move, steps: Iterable[Step]) -> list[Step]:
    people = _people(narrator, move)
    return [
        step
        for step in steps
        if isinstance(step, Say | Ask | If)
        or (affected(step) in people and (not isinstance(step, ChangeHooks) or step.subject in people))
    ]


def phrases(narrator: Narrator, move: Move, steps: Iterable[Step]) -> list[str]:
    people, found = _people(narrator, move), []
    for step in reachable(narrator, move, steps):
        if isinstance(step, Say):
            found.append(narrator.text(step.say, move))
        elif isinstance(step, Ask):
            found.append(f"{people.get(step.ask, 'The GM')} picks {_menu(narrator, move, step)}.")
        elif isinstance(step, If):
            found += _either(narrator, move, step)
        else:
            subject = people[step.subject] if isinstance(step, ChangeHooks) else ""
            phrase = effect_phrase(narrator, move, step, people[affected(step)], subject)
            if phrase.startswith((people[CHOSEN], people[OTHERS], "the table's")):
                phrase = phrase[0].upper() + phrase[1:]
            found.append(f"{phrase}.")
    return found


def _either(narrator: Narrator, move: Move, step: If) -> list[str]:
    test = holding(narrator.game, step.tests, roles(narrator, move))
    # Semicolons keep a branch in one sentence, so that it is plain where the branch ends.
    then, otherwise = (
        "; ".join(phrase.removesuffix(".") for phrase in phrases(narrator, move, steps))
        for steps in (step.then, step.otherwise)
    )
    if not then:
        return [_ended(f"Unless {test}: {otherwise}")] if otherwise else []
    return [_ended(f"If {test}: {then}"), *([_ended(f"Otherwise: {otherwise}")] if otherwise else [])]


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith(("?", "!")) else f"{sentence}."


def terms(narrator: Narrator, move: Move, option: Option) -> str:
    """What an option needs and costs, to follow its label."""
    game, found = narrator.game, []
    if option.needs:
        found.append(f"only if {holding(game, option.needs, roles(narrator, move))}")
    if option.cost:
        found.append(f"costs {escape(costs(game, option.cost))}")
    return f" ({'; '.join(found)})" if found else ""


def _menu(narrator: Narrator, move: Move, ask: Ask) -> str:
    game, count = narrator.game, picks(narrator, move, ask)
    if ask.among == "tracks":
        return f"{'one' if count == '1' else count}: {escape(hint(game, '', ask.then))}"
    if ask.among:
        kinds = {
            "characters": game.words.characters,
            "stats": plural(game.words.stat),
            "marked": "marked conditions",
        }
        then = " ".join(phrases(narrator, move, ask.then)).rstrip(".")
        several = "" if count in ("1", "any number") else f"{count} "
        return f"{several}among the {escape(kinds.get(ask.among, ask.among))}" + (
            f" ({then})" if then else ""
        )
    labels = [f"“{escape(option.label)}”{terms(narrator, move, option)}" for option in ask.options]
    return listed(labels, "or") if count == "1" else f"{count} of {listed(labels)}"


def picks(narrator: Narrator, move: Move, ask: Ask) -> str:
    """How many are picked."""
    most = ask.most_of(len(ask.options))
    if not most:
        return "any number"
    count = str(most) if ask.least == most else f"{ask.least or 'up'} to {most}"
    if ask.per:
        return f"{count} {for_each(narrator.game, ask.per, roles(narrator, move))}"
    return "one or both" if (ask.least, most, len(ask.options)) == (1, 2, 2) else count
