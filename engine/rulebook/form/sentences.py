"""One sentence as steps: its clauses, under any "if", "otherwise", "may" or "or"."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from engine import limits
from engine.grammar import capital
from engine.refusals import Refused
from engine.rulebook.form.clauses import Scope, read_clause, read_clauses, said
from engine.rulebook.form.doubts import Doubt, Unclear, within
from engine.rulebook.form.effects import EffectReader
from engine.rulebook.form.picks import PICKERS, Picker, pick
from engine.rulebook.form.vocabulary import HEDGE, ROLLER, TARGET, lasts, number
from engine.rulebook.schema.steps import ANY, Ask, Effect, If, Option, Say, Step, Test
from engine.text import numerals

_IF = (
    r"(?i)(?:but |and )?if (?P<test>[^,]+),(?: then)? (?P<then>.+)",
    r"(?i)(?P<then>[^,]+?),? if (?P<test>[^,]+)",
)
# An "if" about some later moment is not one to settle when the move is made.
_LATER = re.compile(r"(?i)\b(?:ever|later|next|again|before|until|even|only|answers?|advice)\b")
_TESTS = (
    r"(?:is|are|have|has)(?: marked| already)? (?:<condition>|(?:a|any) <conditions>)(?: marked)?",
    r"(?:have|has|holds?) (?:a|any) <hooks> (?:on|in|over) <role>",
    r"(?:your )?<track> is (?:at )?(?P<n>\d\d?)(?:\+| or (?:more|higher))",
    r"(?:have|has) (?:at least |(?=\w+(?:\+| or more)))(?P<n>\d\d?|one|two|three)(?:\+| or more)? <track>",
)
_CHOOSERS: dict[str, Picker] = {"your": "roller", "their": "target"}
_MOST_PARTS = 20  # Of one sentence. A longer one is not worth the time to take apart.


class SentenceReader:
    def __init__(self, effects: EffectReader, literal: Collection[str]) -> None:
        """Sentences that are `literal` are text, whatever they look like."""
        self.effects, self.words, self.literal = effects, effects.words, literal
        self.doubts: list[Doubt] = []

    def add(self, steps: list[Step], sentence: str, scope: Scope) -> None:
        """Add a sentence's steps to `steps`. A sentence that is doubted is text meanwhile."""
        text, read, doubt = sentence.rstrip(".;!,:"), list[Step](), None
        if sentence not in self.literal:
            try:
                with within(sentence.removesuffix(":"), text):
                    if steps and (otherwise := self._otherwise(text, steps[-1], scope)):
                        steps[-1] = otherwise
                        return
                    read = self._read(text, scope)
                if read and (scope.hedged or (steps and re.search(r"(?i)\binstead\b", text))):
                    raise Unclear("when")
            except Unclear as unclear:
                read, doubt = [], Doubt(sentence, unclear.why, unclear.meant)
            doubt = None if read else self._slip(sentence, scope) or doubt
        self.doubts += [doubt] if doubt else []
        steps += read or [Say(sentence)]

    def _read(self, text: str, scope: Scope) -> list[Step]:
        if len(re.findall(r"(?i)[,(]| (?:if|and|or|may|can) ", text)) > _MOST_PARTS:
            if self.words.names_a_sheet(text):
                raise Unclear
            return []
        # As on a button, where the effect follows the label in brackets.
        found = re.fullmatch(r"([^()]*) \(([^()]+)\)", text)
        plain = found and not (self.words.names_a_sheet(found[1]) or HEDGE.search(numerals(found[1])))
        if found and plain and (steps := self._part(text, found[2], scope)):
            return [Say(found[1]), *steps]
        lead, _, rest = re.sub(r"^([^,:]*):", r"\1,", text).partition(", ")
        if rest and self.words.pattern("<span>").fullmatch(numerals(lead)):
            return self._part(text, rest, scope._replace(lasts=lasts(numerals(lead))))
        return self._conditional(text, scope) or read_clauses(self.effects, text, scope, self._choice)

    def _part(self, whole: str, part: str, scope: Scope) -> list[Step]:
        with within(whole, part):
            return self._read(part, scope)

    def _conditional(self, text: str, scope: Scope) -> list[Step]:
        """The steps of an "if" sentence: a test, or where no sheet can tell, a question for the table."""
        found = re.fullmatch(_IF[0], text) or re.fullmatch(_IF[1], text)
        if not found or _LATER.search(f"{found['test']} {found['then'].split()[-1]}"):
            return []
        if not (steps := self._part(text, found["then"], scope)):
            return []
        if text.endswith(found["test"]) and len(steps) > 1:  # Which of them does it govern?
            raise Unclear
        if test := self._test(found["test"]):
            return [If((test,), tuple(steps))]
        if self.words.names_a_sheet(found["test"]):
            raise Unclear
        options = (Option("Yes", tuple(steps)), Option("No"))
        return [Ask("roller", f"Is it so? “If {found['test']}…”", options)]

    def _test(self, text: str) -> Test | None:
        words, (role, rest) = self.words, self.effects.subject(text)
        who = PICKERS.get(self.effects.people(role, ROLLER if rest.startswith("your ") else None))
        found = next(filter(None, (words.pattern(test).fullmatch(rest) for test in _TESTS)), None)
        if not found or who is None or who == "gm":
            return None
        groups = found.groupdict("")
        if "track" in groups:
            key = words.tracks.get(groups["track"])
            return Test(track=key, who=who, least=number(groups["n"])) if key else None
        if "hooks" in groups:
            sure = words.roles[groups["role"]] == (TARGET if who == "roller" else ROLLER)
            return Test(hooks="target" if who == "roller" else "roller", who=who) if sure else None
        return Test(condition=words.conditions.get(groups["condition"], ANY), who=who)

    def _otherwise(self, text: str, before: Step, scope: Scope) -> Step | None:
        """The "if" that came before, with this as its other branch."""
        found = re.fullmatch(r"(?i)(?:otherwise|if not|if (?:you|they) (?:don['’]t|do not)),? (.+)", text)
        asked = isinstance(before, Ask) and before.options[1:] == (Option("No"),)
        if not found or not (asked or (isinstance(before, If) and not before.otherwise)):
            return None
        steps = tuple(self._part(text, found[1], scope) or [said(found[1])])
        if isinstance(before, Ask):
            return replace(before, options=(before.options[0], Option("No", steps)))
        return replace(before, otherwise=steps)

    def _choice(self, text: str, scope: Scope) -> list[Step]:
        if not self.words.names_a_sheet(text):
            return []
        return self._alternatives(text, scope) or self._offer(text, scope)

    def _alternatives(self, text: str, scope: Scope) -> list[Step]:
        """The choice in "Mark a condition or run". It is its subject's, unless it says whose."""
        whose = re.search(r"(?i),? \(?(your|their|(?:the )?(?:gm|mc)['’]s) (?:choice|call)\)?$", text)
        text = text[: whose.start()] if whose else text
        first, *others = re.split(r",? or (?!both|more|higher)", text)
        first, plainly = re.subn(r"(?i)\b(?:(?:must|can) )?either |\bmust ", "", first, count=1)
        role, _ = self.effects.subject(first)
        who = self.effects.people(role, scope.who)
        hedged = HEDGE.search(numerals(" ".join((first, *others))))
        if not 1 <= len(others) <= 3 or who not in PICKERS or hedged or re.search(r",|:| but ", first):
            return []
        if ", or " not in text and not self.words.names_a_sheet(rest := " or ".join(others)):
            others = [rest]  # "…or the GM says how it is slow or loud" is one option.
        scope = scope._replace(who=who)
        thens = [self._part(text, first, scope)]
        thens += [
            read_clause(self.effects, part, scope, first) or self._part(text, part, scope) for part in others
        ]
        switched = any(self.effects.subject(part)[0] not in ("", role) for part in others)
        if not any(thens) or not (whose or (not switched and (plainly or len(thens[0]) == 1))):
            raise Unclear
        picker = _CHOOSERS.get(whose[1].lower(), "gm") if whose else PICKERS[who]
        options: list[Option] = []
        for part, then in zip((first, *others), thens, strict=True):
            match then:
                case [Ask(options=[_, _, *_], least=1, most=None) as ask] if ask.ask == picker:
                    options += ask.options  # "…or choose one from the list."
                case _:
                    options.append(option(part, then))
        return [Ask(picker, options=tuple(options))]

    def _offer(self, text: str, scope: Scope) -> list[Step]:
        """The question in "You may take +1 forward", or with a price: "You may mark 1 Stress to run"."""
        found = re.fullmatch(r"(?i)(?:([^,;:]{1,30}?) )??(?:may|can) (?:also |then |choose to )?(.+)", text)
        who = self.effects.people(numerals(found[1] or ""), scope.who) if found else None
        if not found or who not in PICKERS or pick(self.effects, text, who, scope.choices):
            return []
        scope, offered, cost = scope._replace(who=who), found[2], tuple[Effect, ...]()
        price, to, gain = offered.partition(" to ")
        if to and "+" not in price and not HEDGE.search(numerals(gain)):
            with suppress(Unclear):
                cost = only_effects(self.effects.read(price, who))
        then = self._part(text, gain if cost else offered, scope)
        taken = replace(option(offered, then), label=label(offered), cost=cost)
        return [Ask(PICKERS[who], options=(taken,), least=0, most=1)] if cost or then else []

    def _slip(self, sentence: str, scope: Scope) -> Doubt | None:
        """A doubt that suggests the sentence with a word respelt or a sign added, if that is an effect."""
        for fixed in self._respelt(sentence) if len(sentence.split()) <= _MOST_PARTS else ():
            with suppress(Unclear, Refused):
                if self._read(fixed.rstrip(".;!,"), scope._replace(choices=None)):
                    return Doubt(sentence, "slip", {fixed: fixed})
        return None

    def _respelt(self, sentence: str) -> Iterator[str]:
        from rapidfuzz.distance import OSA  # A bot whose tables write no moves is spared its memory.

        # With no number beside it, a short word is more likely itself: "Take a seat".
        for word in re.finditer(r"[^\W\d]{3,}" if re.search(r"\d", sentence) else r"[^\W\d]{5,}", sentence):
            typed = numerals(word[0])
            for right in (
                () if {typed, typed.removesuffix("s")} & {*self.words.spellings} else self.words.spellings
            ):
                if OSA.distance(typed, right) <= (1 if len(typed) < 7 else 2):
                    spelt = capital(right) if word[0][0].isupper() else right
                    yield sentence[: word.start()] + spelt + sentence[word.end() :]
        if re.fullmatch(r"(?:\w+ \d|\d \w+)\W?", sentence):
            yield re.sub(r"(?=\d)", "+", sentence, count=1)


def only_effects(steps: list[Step]) -> tuple[Effect, ...]:
    """`steps` if all of them are effects, or else nothing."""
    effects = tuple(step for step in steps if isinstance(step, Effect))
    return effects if len(effects) == len(steps) else ()


def label(text: str) -> str:
    text = capital(text.strip().rstrip(".;,"))
    return text if len(text) <= limits.LABEL else f"{text[: limits.LABEL - 1].rstrip()}…"


def option(text: str, steps: list[Step]) -> Option:
    """A list's item as an option. Its label leaves out its effects, which a button shows anyway."""
    then = tuple(step for step in steps if not isinstance(step, Say))
    words = (then and " ".join(step.say for step in steps if isinstance(step, Say))) or text
    return Option(label(words), (Say(words), *then) if len(words) > limits.LABEL + 1 else then)
