"""Passages as steps. A sentence that is an effect is one, a list is a choice, and the rest is text."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import TypeGuard

from msgspec.structs import replace

from engine import limits
from engine.refusals import Refused
from engine.rulebook.form import picks
from engine.rulebook.form.clauses import Scope
from engine.rulebook.form.doubts import Doubt
from engine.rulebook.form.effects import EffectReader
from engine.rulebook.form.layout import SENTENCE, Listing, pieces
from engine.rulebook.form.picks import Choices, Picker
from engine.rulebook.form.sentences import SentenceReader, label, option
from engine.rulebook.form.vocabulary import HEDGE, ROLLER, TARGET, lasts
from engine.rulebook.schema.steps import Ask, Option, Say, Step
from engine.text import fold, numerals, tidy


class PassageReader:
    def __init__(self, effects: EffectReader, literal: Collection[str], printed: bool) -> None:
        """Lines and sentences that are `literal` are text, whatever they look like."""
        self.effects, self.words, self.literal = effects, effects.words, literal
        self._printed = printed  # A book may put a list far from the words that pick from it.
        self.sentences = SentenceReader(effects, literal)
        self.doubts = self.sentences.doubts

    def read(self, passages: Sequence[str]) -> list[tuple[Step, ...]]:
        """Each passage's steps. They are read together, as books print one list for several results."""
        laid_out = [pieces(passage, self.literal) for passage in passages]
        lists = [piece for each in laid_out for piece in each if isinstance(piece, Listing)]
        if sum(len(each.items) for each in lists) > limits.MOVE_STEPS:
            raise Refused(
                f"A move in the form may have {limits.MOVE_STEPS} options in all, and this has more."
            )
        for _ in range(2 if lists else 1):  # The first time shows which lists are picked from.
            self.doubts.clear()
            ahead = lists.copy()
            read = [self._passage(n, each, ahead, lists[-1:]) for n, each in enumerate(laid_out)]
        return read

    def _passage(
        self, n: int, laid_out: list[str | Listing], ahead: list[Listing], last: list[Listing]
    ) -> tuple[Step, ...]:
        """One passage's steps. A pick is from the next list of those `ahead`, or else from the `last`."""
        steps: list[Step] = []
        scope, heading = Scope(), ""
        for piece, following in zip(laid_out, [*laid_out[1:], None], strict=False):
            if isinstance(piece, Listing):
                ahead.remove(piece)
                if not piece.pickers:
                    steps += self._unheaded(piece, heading, steps, scope)
                elif n not in piece.pickers and heading.endswith(":"):
                    self._ask_who_picks(heading, piece)  # It brings in a list, and only other results pick.
                # After a list that several results share, which of them is a sentence about?
                scope = scope._replace(hedged=scope.hedged or bool(piece.pickers - {n}))
            elif not piece:
                steps.append(Say(""))
                scope, heading = Scope(), ""
            elif following and (opened := self._scope(piece, scope)):
                scope, heading = opened, ""
            else:
                choices = None
                for listing in [each for each in (*ahead, *last) if each is following or not each.lone][:1]:
                    options = partial(self._options, listing, n, scope)
                    choices = Choices(tuple(listing.items), options, listing is following)
                self._line(steps, piece, scope._replace(choices=choices))
                heading = piece
                if piece.endswith(":") and not isinstance(following, Listing):
                    scope = self._under(piece, scope)
        return joined(steps)

    def _scope(self, line: str, scope: Scope) -> Scope | None:
        """The scope that a line such as "For the rest of the scene:" or "Target:" opens, if any."""
        found = line not in self.literal and self.words.pattern("(?:<span>|<role>):").fullmatch(
            numerals(line)
        )
        if found and found["span"]:
            return scope._replace(lasts=lasts(found["span"]))
        return scope._replace(who=self.effects.people(found["role"])) if found else None

    def _under(self, heading: str, scope: Scope) -> Scope:
        same = self.effects.people(self.effects.subject(heading)[0], scope.who) == scope.who
        return scope._replace(who=scope.who if same else None, hedged=bool(HEDGE.search(numerals(heading))))

    def _line(self, steps: list[Step], line: str, scope: Scope) -> None:
        """Add a line's steps to `steps`. Its text runs together, as the question of any choice after it."""
        start, choices = len(steps), scope.choices
        sentences = [line] if line in self.literal else SENTENCE.findall(line)
        for at, sentence in enumerate(sentences, 1):
            nearby = choices and choices._replace(is_next=choices.is_next and at == len(sentences))
            self.sentences.add(steps, sentence, scope._replace(choices=nearby))
        for at in reversed(range(start + 1, len(steps))):
            if _is_text(text := steps[at - 1]):
                step, words = steps[at], text.say.removesuffix(";")
                if _is_text(step):
                    steps[at - 1 : at + 1] = [Say(f"{text.say} {step.say}")]
                elif isinstance(step, Ask) and step.options:
                    steps[at - 1 : at + 1] = [replace(step, prompt=_question(f"{words} {step.prompt}"))]
                else:
                    steps[at - 1] = Say(words)

    def _unheaded(self, listing: Listing, heading: str, steps: list[Step], scope: Scope) -> list[Step]:
        """The steps of a list that names no picker: the roller picks one. Its question leaves `steps`."""
        if listing.lone or (not heading and scope != Scope()):
            read = [step for item in listing.items for step in self._steps(item, scope)]
            return [Say(listing.lone)] if listing.lone and all(map(_is_text, read)) else read
        introduces = heading.endswith((":", "?"))
        unsure = (
            picks.needs_asking(heading)
            if introduces
            else self._printed or re.search(r"(?i)\b(?:pick|choose|ask)", heading)
        )
        if unsure:
            self._ask_who_picks(heading, listing)
        prompt = ""
        if introduces and _is_text(text := steps[-1]):
            prompt, steps[-1:] = _question(text.say), []
        return [Ask("roller", prompt, self._options(listing, None, scope, "roller"))]

    def _ask_who_picks(self, heading: str, listing: Listing) -> None:
        last = "".join(SENTENCE.findall(heading)[-1:])
        if last and last not in self.literal and heading not in self.literal:
            self.doubts.append(Doubt(last, "who picks", picks.rewordings(last, len(listing.items))))

    def _options(self, listing: Listing, n: int | None, scope: Scope, who: Picker) -> tuple[Option, ...]:
        listing.pickers |= set() if n is None else {n}
        scope = Scope(TARGET if who == "target" else ROLLER, scope.lasts, scope.hedged)
        return tuple(self._option(re.sub(r"(?i)^or |[,;](?: or)?$", "", i), scope) for i in listing.items)

    def _option(self, line: str, scope: Scope) -> Option:
        name, colon, rest = line.partition(": ")
        part_of_effect = self.words.names_a_sheet(f"{name}:") or numerals(name) in {
            "bonus",
            *self.words.roles,
        }
        if not colon or len(name) > limits.LABEL or (part_of_effect and name not in self.literal):
            return option(line, self._steps(line, scope))
        under = scope if name in self.literal else self._under(name, scope)._replace(hedged=False)
        return Option(label(name), joined(self._steps(rest, under)))

    def _steps(self, line: str, scope: Scope) -> list[Step]:
        steps: list[Step] = []
        self._line(steps, line, scope)
        return steps


def _question(text: str) -> str:
    return tidy(text, limits.MOVE_TEXT, "question")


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
