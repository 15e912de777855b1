"""A clause such as "the GM chooses two": who picks from a list, and how many."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.refusals import Refused
from engine.rulebook.form.doubts import Unclear
from engine.rulebook.form.effects import EffectReader
from engine.rulebook.form.vocabulary import GM, HEDGE, ROLLER, TARGET, Whom, number
from engine.rulebook.schema.steps import Ask, Option
from engine.text import numerals

Picker = Literal["roller", "target", "gm"]
PICKERS: dict[Whom | None, Picker] = {ROLLER: "roller", TARGET: "target"}

_COUNT = r"\d\d?|one|two|both|three|four|five"
_HOW_MANY = (
    rf"(?:(?P<any>any(?: number)?|as many as (?:you|they) (?:like|want|wish))|up to (?P<most>{_COUNT})"
    rf"|at least (?P<floor>{_COUNT})|(?:only |just |all |any )?(?P<least>{_COUNT}|another|an?(?= ))"
    rf"(?:(?: to | or |-)(?:(?P<to>{_COUNT})|(?P<more>more)))?|(?P<all>all(?: of them)?))"
)
_STOCK = r"(?: (?:more|extra|additional))?(?: (?:question|option|thing|complication|cost|consequence)s?)?"
_WHERE = (
    r"(?: (?:(?:of|from|off|on) (?:these|those|the|this|that)(?: [a-z-]+){0,2}?|(?:from )?(?:below|above)"
    r"|for you|as well|too|anyway|instead))*"
)
_WHOM = rf"(?P<whom> {GM}| them| her| him| their player)?"
PICK = rf"(?P<verb>pick|choose|select|ask)s?{_WHOM}(?: (?P<count>{_HOW_MANY}))?{_STOCK}"
PICK += rf"(?P<noun>(?: [a-z-]+){{0,2}}?)(?P<where>{_WHERE})"
_AUXILIARY = r"(?:(?:(?P<may>may|can)|must|also|still|will|only|then|instead|gets? to|ha(?:ve|s) to) )*"
_PICK = re.compile(rf"(?:(?P<who>(?:(?! and | but | so )[^,:-]){{1,24}}?) )??{_AUXILIARY}{PICK}")
# All that a band says, as in "On a 7–9, just one".
_BARE = re.compile(rf"(?:you )?(?:get |do )?(?!any?\b)({_HOW_MANY}){_WHERE}(?: happens?| appl(?:y|ies))?")
_POINTING = re.compile(
    r"\b(?:the list|below|the following|(?:of|from) these|above|all (?:three|four|five))\b"
)
_CHOOSING = re.compile(r"\b(?:pick|choose|select|decide)s?\b")


class Choices(NamedTuple):
    """The list that a sentence would pick from."""

    items: tuple[str, ...]
    options: Callable[[Picker], tuple[Option, ...]]
    is_next: bool  # It comes straight after the sentence.

    @property
    def questions(self) -> bool:
        return any("?" in item for item in self.items)

    def may_be_meant_by(self, text: str) -> bool:
        """Whether words that weren't read as a pick, some way from the list, may be one."""
        verbs = "pick|choose|select|ask|answer" if self.questions else "pick|choose|select"
        counted = re.search(rf"\b(?:{verbs})s? (?:\w+ ){{0,2}}(?:{_COUNT}|all)\b", numerals(text))
        return not self.is_next and bool(counted or _POINTING.search(numerals(text)))


def pick(effects: EffectReader, clause: str, implied: Whom | None, choices: Choices | None) -> Ask | None:
    """A clause as a question that picks from a list. None for mere words, such as "pick a fight"."""
    text = numerals(clause).replace("one or the other", "one")
    bare = choices and _BARE.fullmatch(text)
    found = _PICK.fullmatch(f"you pick {bare[1]}" if bare else text)
    if not found or HEDGE.search(found["noun"]):
        return None
    if not (choices and choices.is_next):
        sure = bool(found["count"]) and not found["noun"]
        no_questions = found["verb"] == "ask" and not (choices and choices.questions)
        if no_questions or not (sure or _POINTING.search(found["where"])):
            return None
    if not choices:
        raise Unclear("no list")
    role = found["who"] or ""
    who = "gm" if re.fullmatch(GM, role) else PICKERS.get(effects.people(role, implied))
    if not who or (found["noun"] and not found["count"]):
        raise Unclear("who picks")
    least, most = _counts(found, len(choices.items))
    if (wanted := max(least, most or 0)) > len(choices.items):
        raise Refused(f"That says to pick {wanted}, and its list has {len(choices.items)}.")
    if found["may"] and found["verb"] != "ask":
        least, most = 0, most or least or None
    return Ask(who, options=choices.options(who), least=least, most=most)


def _counts(found: re.Match[str], listed: int) -> tuple[int, int | None]:
    if found["any"] or found["most"]:
        return 0, number(found["most"]) if found["most"] else None
    if found["floor"] or found["more"]:
        return number(found["floor"] or found["least"]), listed
    return listed if found["all"] else number(found["least"]), number(found["to"]) if found["to"] else None


def needs_asking(heading: str) -> bool:
    """Whether a list's heading that wasn't read may mean anything but "the roller picks one"."""
    text = numerals(heading)
    several = re.search(r"(?<![\w+-])(?:[2-9]|\d\d|two|both|three|four|five|up to|all|any)(?![\w+-])", text)
    others = re.search(rf"\b(?:{GM}|target|they|she|he)\b", text) and not text.endswith("?")
    return bool(several or others or _CHOOSING.search(text) or HEDGE.search(text))


def rewordings(heading: str, listed: int) -> dict[str, str]:
    """The heading with a plain pick at its end, for each one who might pick."""
    text = numerals(heading)
    count, *others = re.findall(rf"(?<![\w+-])(?:up to )?(?:{_COUNT})(?![\w+-])", text) or ["1"]
    if others or number(count.removeprefix("up to ")) > listed or re.search(r"\b(?:if|all|each)\b", text):
        return {}
    clauses = re.split(r"(?=,| and | but )", heading.rstrip(":."))
    lead = "".join(clause for clause in clauses if not _CHOOSING.search(clause.lower())).strip(" ,")
    lead += ". " if lead and not lead.endswith(("?", "!")) else " "
    picks = (f"{who} picks {count}" for who in ("Roller", "Target", "The GM"))
    return {pick: f"{lead}{pick}:".strip() for pick in picks}
