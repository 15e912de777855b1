"""Steps told in full, for nobody in particular: each option on a line of its own."""

from collections.abc import Iterable, Iterator, Mapping

from bot.cards.kit.markup import bold
from bot.cards.phrases import previews
from bot.cards.phrases.changes import holding
from bot.cards.phrases.names import between
from bot.cards.phrases.narrator import Narrator
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask, If, Option, Step, walk

ANYONE = between("roller", "target")
ROLES = {"roller": "Roller", "target": "Target"}


def speaking_of(game: Game, roles: Mapping[str, str] = ROLES) -> Narrator:
    return Narrator(game, roles)


def outline(narrator: Narrator, steps: Iterable[Step], depth: int = 0) -> list[str]:
    """Steps as lines of text. Sentences run together until a list interrupts them."""
    lines: list[str] = []
    running = False
    for step in steps:
        if any(isinstance(inner, Ask) and inner.options for inner in walk([step])):
            first, *rest = _listing(narrator, step, depth)
        else:
            first, rest = " ".join(previews.phrases(narrator, ANYONE, [step])), []
        if running:
            lines[-1] += f" {first}"
        else:
            lines.append(first)
        lines += rest
        running = not rest
    return lines


def _listing(narrator: Narrator, step: Step, depth: int) -> Iterator[str]:
    if isinstance(step, If):
        test = holding(narrator.game, step.tests, narrator.names)
        if step.then:
            yield from (f"If {test}:", *outline(narrator, step.then, depth))
        if step.otherwise:
            yield from (
                "Otherwise:" if step.then else f"Unless {test}:",
                *outline(narrator, step.otherwise, depth),
            )
    elif isinstance(step, Ask):
        who, count = narrator.plain(step.ask, "The GM"), previews.picks(narrator, ANYONE, step)
        yield f"{narrator.text(step.prompt, ANYONE)} {who} picks {count}:".strip()
        yield from option_lines(narrator, step.options, depth)


def option_lines(narrator: Narrator, options: Iterable[Option], depth: int = 0) -> Iterator[str]:
    for option in options:
        label = f"{'◦' if depth else '•'} {bold(option.label)}{previews.terms(narrator, ANYONE, option)}"
        then = outline(narrator, option.then, depth + 1)
        yield from (f"{label}: {then[0]}", *then[1:]) if then else (label,)
