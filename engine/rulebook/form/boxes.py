"""An outcome's box. A sentence that is an effect is one, a list is a choice, and the rest is text."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import TypeGuard

from msgspec.structs import replace

from engine import limits
from engine.refusals import Refused
from engine.rulebook.form.effects import Reader, written
from engine.rulebook.form.picks import counted, has_count, pick_in, with_pick
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask, ChangeHooks, Option, Say, Step
from engine.text import fold, numerals, tidy
from engine.values import Value

BOX_TEXT = 4000  # The most that Discord lets a box hold.
_BULLET = re.compile(r"(?:[-–—*]\s+|-(?=[^\W\d])|[•◦·]\s*|\d\d?[.)]\s+)(?=\S)")
_SENTENCE = re.compile(r'(?=\S)(?:“[^“”]*”|"[^"]*"|[^.!?;]|[.!?;](?=\S))++[.!?;]?|\S+')
_SIGNED_BESIDE_A_WORD = re.compile(r"[a-z]:?(?: ?\+ ?| -)\d|(?<!\w)[+-]\d+ [a-z]")


class Doubt(Value):
    """Words that are nearly an effect. Until they are corrected, they are text."""

    typed: str
    meant: str = ""  # What to put in their place, if there is a good guess.
    of_count: bool = False  # It is a list's heading, with a count that wasn't read.


class BoxReader:
    def __init__(self, game: Game, literal: Collection[str] = ()) -> None:
        """Lines and sentences that are `literal` are text, whatever they look like."""
        self._reader, self._literal = Reader(game), literal
        self.doubts: list[Doubt] = []

    def steps(self, box: str) -> tuple[Step, ...]:
        lines = tidy(box, BOX_TEXT, "outcome", lines=True).split("\n")
        # Blank lines part paragraphs, and never a list.
        bullets = [line not in self._literal and bool(_BULLET.match(line)) for line in lines]
        kept = [
            (bullets[n], line)
            for n, line in enumerate(lines)
            if line or not next((bullets[m] for m in range(n, len(lines)) if lines[m]), False)
        ]
        runs = [(listed, [line for _, line in run]) for listed, run in groupby(kept, lambda pair: pair[0])]
        steps: list[Step] = []
        heading = ""
        for number, (listed, run) in enumerate(runs, 1):
            if listed:
                steps += self._list(heading, run)
                continue
            heading = run.pop() if number < len(runs) and self._heads_a_list(run[-1]) else ""
            steps += [step for line in run for step in self._line(line)]
        return joined(steps)

    def _heads_a_list(self, line: str) -> bool:
        _, pick = pick_in(_SENTENCE.findall(line)[-1])
        return line not in self._literal and bool(pick or has_count(line) or line.endswith((":", "?")))

    def _list(self, heading: str, lines: list[str]) -> list[Step]:
        ending = _SENTENCE.findall(heading)[-1] if heading else ""
        lead, pick = pick_in(ending)
        if len(lines) == 1 and not pick:
            steps = self._line(_BULLET.sub("", lines[0], count=1))
            only_text = all(isinstance(step, Say) for step in steps)
            return [*(self._line(heading) if heading else ()), *([Say(lines[0])] if only_text else steps)]
        before = self._line((heading.removesuffix(ending) + lead).strip().removesuffix(";"))
        prompt = last.say if isinstance(last := before[-1], Say) else ""
        if not pick and has_count(prompt):
            self.doubts.append(Doubt(heading, with_pick(heading, len(lines)), of_count=True))
        options = tuple(self._option(_BULLET.sub("", line, count=1)) for line in lines)
        ask = Ask("roller", tidy(prompt, limits.MOVE_TEXT, "question"), options)
        return [*(before[:-1] if isinstance(last, Say) else before), counted(ask, pick) if pick else ask]

    def _option(self, line: str) -> Option:
        label, colon, rest = line.partition(": ")
        if self._effects(line) or not colon:
            then = self._line(line)
            said = " ".join(step.say for step in then if isinstance(step, Say))
            then = [step for step in then if not isinstance(step, Say)]
            label = said.rstrip(".") if said and then else line
        else:
            then = self._line(rest)
        if len(label) > limits.LABEL:
            raise Refused(
                f"“{label[:30]}…” is too long for a button, which takes {limits.LABEL} characters. "
                "Start the line with a short label and a colon."
            )
        return Option(tidy(label, limits.LABEL, "option's label", required=True), joined(then))

    def _line(self, line: str) -> list[Step]:
        if not line or line in self._literal:
            return [Say(line)]
        steps: list[Step] = []
        start = 0  # Of the text that isn't in `steps` yet.
        for sentence in _SENTENCE.finditer(line):
            text, effects = self._sentence(sentence[0])
            if effects:
                said = (line[start : sentence.start()] + text).strip().removesuffix(";")
                steps += [Say(said), *effects] if said else effects
                start = sentence.end()
        return [*steps, Say(line[start:].strip())] if line[start:].strip() else steps

    def _sentence(self, sentence: str) -> tuple[str, list[Step]]:
        """Its effects, and any text before them."""
        if sentence in self._literal:
            return "", []
        if effects := self._effects(sentence):
            return "", effects
        # As on a button, where the effect follows the label in brackets.
        if (found := re.fullmatch(r"(.*)\((.+)\)[.;]?", sentence)) and (effects := self._effects(found[2])):
            return found[1], effects
        meant = self._meant(sentence)
        if meant or _SIGNED_BESIDE_A_WORD.search(numerals(sentence)):
            self.doubts.append(Doubt(sentence, meant))
        return "", []

    def _effects(self, text: str) -> list[Step]:
        """Empty unless all of it is effects."""
        if whole := self._reader.effect(text):
            return [whole]
        parts = [self._reader.effect(part) for part in _parts(text)]
        return list(filter(None, parts)) if all(parts) else []

    def _meant(self, sentence: str) -> str:
        parts, guesses = re.split(r"(,\s+(?:and\s+)?|:\s+|\s+and\s+)", sentence.rstrip(".;")), list[str]()
        while parts and (guess := self._reader.guess(parts[-1])):
            guesses.insert(0, guess)
            del parts[-2:]
        if not guesses:
            return ""
        effects = ", ".join(guesses) + ("." if sentence.endswith((".", ";")) else "")
        return f"{''.join(parts)}. {effects}" if parts else effects


def _parts(text: str) -> list[str]:
    return re.split(r",\s*(?:and\s+)?|\s+and\s+", text)


def joined(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Lines of text that follow one another become one step, where they fit in one."""
    found: list[Step] = []
    for step in steps:
        last = found[-1] if found else None
        if _is_text(last) and _is_text(step) and len(text := f"{last.say}\n{step.say}") <= limits.MOVE_TEXT:
            found[-1] = Say(text)
        else:
            found.append(step)
    return tuple(
        Say(tidy(step.say, limits.MOVE_TEXT, "text of one line", lines=True)) if _is_text(step) else step
        for step in found
        if not _is_text(step) or fold(step.say)
    )


def _is_text(step: Step | None) -> TypeGuard[Say]:
    return isinstance(step, Say) and step == Say(step.say)


def box_text(game: Game, steps: Iterable[Step]) -> str:
    return "\n".join(_lines(game, steps))


def _lines(game: Game, steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Say):
            yield step.say
        elif isinstance(step, Ask) and step.options:
            who = {"roller": "Pick", "target": "Target picks", "gm": "The GM picks"}[step.ask]
            yield _in_a_row([step.prompt, f"{who} {_count(step)}:"])
            for option in step.options:
                then = _in_a_row(list(_lines(game, option.then)))
                yield f"- {option.label}: {then}" if then else f"- {option.label}"
        else:
            yield written(game, step)


def _in_a_row(parts: list[str]) -> str:
    *most, last = list(filter(None, parts)) or [""]
    return "".join(part + (" " if part.endswith((".", "!", "?")) else "; ") for part in most) + last


def _count(ask: Ask) -> str:
    if not ask.least:
        return f"up to {ask.most}" if ask.most else "any"
    return f"{ask.least} to {ask.most}" if ask.most else str(ask.least)


def plainest(steps: Iterable[Step]) -> tuple[Step, ...]:
    """The same steps, as the box would give them: a file has more than one way to say some."""

    def plain(step: Step) -> Step:
        if isinstance(step, ChangeHooks) and step.subject == replace(step, over=None).subject:
            return replace(step, over=None)
        if isinstance(step, Ask):
            return replace(step, options=tuple(replace(o, then=plainest(o.then)) for o in step.options))
        return step

    return joined(map(plain, steps))
