"""Steps that have not run yet, in a few words: for labels, for a roll as it stands, and for /rules."""

from collections.abc import Iterable

from bot.cards.kit.markup import escape
from bot.cards.phrases.changes import (
    asked_by,
    costs,
    for_each,
    holding,
    pointless,
    promised,
    reckoning,
    roughly,
    short,
)
from bot.cards.phrases.narrator import Narrator
from engine.grammar import a, plural
from engine.model.open_items import Move
from engine.queries import Outlook
from engine.rulebook.schema.parts import Condition, name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ANY,
    Ask,
    ChangeStat,
    If,
    Make,
    Option,
    Say,
    Step,
    is_on_target,
)
from engine.text import listed, signed

_OUR_OPENINGS = ("Each one picked", "Every other", "The table", "If ", "Unless ", "Otherwise", "Then ")


def penalty(game: Game, condition: Condition) -> str:
    on = [name_of(game.stats, condition.stat)] if condition.stat else []
    on += [name_of(game.moves, key) for key in condition.move]
    return f"{escape(listed(on))} {signed(-condition.penalty)}" if on and condition.penalty else ""


def hint(game: Game, steps: Iterable[Step]) -> list[str]:
    """For a button: the numbers that these steps change, before it is known how they will go."""
    found = []
    for step in steps:
        if isinstance(step, Ask):
            inside = [inner for option in step.options for inner in (*option.cost, *option.then)]
            found += hint(game, step.then) + _maybe(game, inside)
        elif isinstance(step, If):
            found += _maybe(game, (*step.then, *step.otherwise))
        elif isinstance(step, Make):
            found.append(f"then {'a borrowed move' if step.make == ANY else name_of(game.moves, step.make)}")
        elif not isinstance(step, Say) and (words := short(game, asked_by(game, step))):
            found.append(words + roughly(step))
            found += _maybe(game, step.otherwise) if isinstance(step, ChangeStat) else []
    return list(dict.fromkeys(found))


def _maybe(game: Game, steps: Iterable[Step]) -> list[str]:
    return [f"maybe {words.removeprefix('maybe ')}" for words in hint(game, steps)]


def phrases(narrator: Narrator, move: Move, steps: Iterable[Step]) -> list[str]:
    """A sentence for each step. An effect on a target with no sheet gets none."""
    game, people, found = narrator.game, narrator.roles(move), []
    for step in steps:
        if isinstance(step, Say):
            found.append(narrator.text(step.say, move))
        elif isinstance(step, Make):
            found.append(_making(narrator, move, step))
        elif isinstance(step, Ask) and step.typed:
            who = getattr(move, step.ask, None)
            asked = f"{narrator.whom(who) if who else 'The GM'} answers in words"
            found += [f"{asked}: {narrator.text(step.prompt, move)}", *phrases(narrator, move, step.then)]
        elif isinstance(step, Ask):
            who = getattr(move, step.ask, None)
            found.append(f"{narrator.whom(who) if who else 'The GM'} picks {_menu(narrator, move, step)}.")
        elif isinstance(step, If):
            found += _either(narrator, move, step)
        elif move.target or not is_on_target(step):
            each = reckoning(game, step, people)
            found.append(f"{promised(narrator, asked_by(game, step, people, move.roles))}{each}.")
            if isinstance(step, ChangeStat) and (instead := phrases(narrator, move, step.otherwise)):
                found.append(f"If it can go no further: {_run_on(instead)}.")
    return found


def _making(narrator: Narrator, move: Move, step: Make) -> str:
    game = narrator.game
    cast = {
        "roller": narrator.whom(move.roller or ""),
        "target": narrator.whom(move.target) if move.target else "the target",
    }
    lender = cast["target" if step.who == "roller" else "roller"]
    what = f"one of {lender}'s moves" if step.make == ANY else escape(name_of(game.moves, step.make))
    how = [f"at {cast.get(step.at, 'someone of their choice')}"] if step.at else []
    how += [f"with {escape(name_of(game.stats, step.stat))}"] if step.stat else []
    how += [f"taking {signed(step.modifier)}"] if step.modifier else []
    return f"Then {cast[step.who]} makes {' '.join((what, *how))}."


def foreseen(narrator: Narrator, outlook: Outlook) -> list[str]:
    """What will really happen to the sheets as they are, a phrase for each change."""
    idle = filter(None, (pointless(narrator, delta) for delta in outlook.idle))
    return [*(promised(narrator, edit) for edit in outlook.edits), *idle]


def _either(narrator: Narrator, move: Move, step: If) -> list[str]:
    test = holding(narrator.game, step.tests, narrator.roles(move))
    then, otherwise = (_run_on(phrases(narrator, move, steps)) for steps in (step.then, step.otherwise))
    if not then:
        return [_ended(f"Unless {test}: {otherwise}")] if otherwise else []
    return [_ended(f"If {test}: {then}"), *([_ended(f"Otherwise: {otherwise}")] if otherwise else [])]


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith(("?", "!")) else f"{sentence}."


def terms(narrator: Narrator, move: Move, option: Option) -> str:
    """What an option needs and costs, to follow its label."""
    game, found = narrator.game, []
    if option.needs:
        found.append(f"only if {holding(game, option.needs, narrator.roles(move))}")
    if option.cost:
        found.append(f"costs {escape(costs(game, option.cost))}")
    return f" ({'; '.join(found)})" if found else ""


def _menu(narrator: Narrator, move: Move, ask: Ask) -> str:
    game, count = narrator.game, picks(narrator, move, ask)
    if not ask.among:
        labels = [f"“{escape(option.label)}”{terms(narrator, move, option)}" for option in ask.options]
        return listed(labels, "or") if count == "1" else f"{count} of {listed(labels)}"
    words = game.words
    nouns = {
        "characters": words.character,
        "stats": words.stat,
        "tracks": words.track,
        "marked": "marked condition",
    }
    one = nouns.get(ask.among, ask.among.removesuffix("s"))
    many = words.characters if ask.among == "characters" else plural(one)
    known = {"1": a(one), "up to 1": f"{a(one)}, or none", "any number": f"any number of {many}"}
    what = escape(known[count]) if count in known else f"{count} of the {escape(many)}"
    if ask.among == "tracks":
        then = escape(", ".join(each.removeprefix(f"{one} ") for each in hint(game, ask.then)))
    else:
        then = _run_on(phrases(narrator, move, ask.then))
        then = then.replace("each one picked", f"that {escape(one)}") if count in ("1", "up to 1") else then
    return f"{what}: {then}" if then else what


def _run_on(sentences: Iterable[str]) -> str:
    """Sentences joined by semicolons, so that it is plain where a branch ends."""
    clauses = (each.removesuffix(".") for each in sentences)
    return "; ".join(c[0].lower() + c[1:] if c.startswith(_OUR_OPENINGS) else c for c in clauses)


def picks(narrator: Narrator, move: Move, ask: Ask) -> str:
    """How many are picked."""
    most = ask.most_of(len(ask.options))
    if not most:
        return "any number"
    count = str(most) if ask.least == most else f"{ask.least or 'up'} to {most}"
    if ask.per:
        return f"{count} {for_each(narrator.game, ask.per, narrator.roles(move))}"
    return "one or both" if (ask.least, most, len(ask.options)) == (1, 2, 2) else count
