"""The heading over a list in the form: who picks from it, and how many."""

import re
from typing import Literal

from msgspec.structs import replace

from engine.refusals import Refused
from engine.rulebook.schema.steps import Ask
from engine.text import numerals

_COUNTS = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
_COUNT = rf"\d\d?|{'|'.join(_COUNTS)}"
_PICK = re.compile(
    r"(?:(?:the )?\{?(?P<who>roller|target|gm|you)\}? )?(?:pick|choose)s?"
    rf"(?: (?:(?P<any>any(?: number)?)|up to (?P<most>{_COUNT})"
    rf"|(?P<least>{_COUNT})(?:(?: to | or |-)(?P<to>{_COUNT}))?))?(?: of these)? ?[:.]?"
)
_ASKED: dict[str, Literal["roller", "target", "gm"]] = {"target": "target", "gm": "gm"}
_LAST_CLAUSE = re.compile(r"(?i)(.*\S)(?:(?:[,:]| [-–—]) |—| (?=(?:and|but|so|then) ))(.+)")
_LINK = re.compile(r"(?i),?(?: (?:and|but|so))?$")
_VERB = re.compile(r"\b(?:pick|choose)s?\b")
_SEVERAL = re.compile(r"(?<![\w+-])(?:[2-9]|[1-9]\d|two|both|three|four|five|six|seven|eight|nine)(?![\w+-])")
_OTHER_COUNT = re.compile(r"\b(?:up to|(?:pick|choose)s? (?:one|1|any))\b")


def pick_in(sentence: str) -> tuple[str, re.Match[str] | None]:
    """The words before a last clause such as "but choose 2:", and that clause."""
    if pick := _PICK.fullmatch(numerals(sentence)):
        return "", pick
    if found := _LAST_CLAUSE.fullmatch(sentence):
        lead, clause = _LINK.sub("", found[1], count=1), numerals(found[2])
        clause = re.sub(r"^(?:and|but|so|then) ", "", clause)
        pick = _PICK.fullmatch(clause)
        # In "She flinches and picks 2", it isn't the roller who picks.
        if (
            pick
            and (pick["who"] or not re.match(r"(?:pick|choose)s", clause))
            and not _VERB.search(numerals(lead))
        ):
            return f"{lead}.", pick
    return sentence, None


def has_count(text: str) -> bool:
    """Whether it may mean anything but "the roller picks one"."""
    return bool(_SEVERAL.search(numerals(text)) or _OTHER_COUNT.search(numerals(text)))


def with_pick(heading: str, options: int) -> str:
    """The heading, ending in the count that it seems to mean. Empty if there is no good guess."""
    text = numerals(heading)
    counts = [_COUNTS.get(word, word) for word in _SEVERAL.findall(text)]
    if len(counts) != 1 or _VERB.search(text) or str(counts[0]) not in map(str, range(options + 1)):
        return ""
    lead = heading if heading.endswith((".", "?", "!")) else f"{heading.removesuffix(':')}."
    return f"{lead} Pick {'up to ' if 'up to' in text else ''}{counts[0]}:"


def counted(ask: Ask, pick: re.Match[str]) -> Ask:
    least, most, to = (_COUNTS.get(word) or int(word or 0) for word in pick.group("least", "most", "to"))
    ask = replace(ask, ask=_ASKED.get(pick["who"], "roller"))
    if max(least, most, to) > len(ask.options):
        raise Refused(f"That says to pick {max(least, most, to)}, and its list has {len(ask.options)}.")
    if pick["any"] or most:
        return replace(ask, least=0, most=most or None)
    return replace(ask, least=least if pick["least"] else 1, most=to or None)
