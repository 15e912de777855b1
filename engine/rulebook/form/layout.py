"""How a passage is laid out: its lines and its lists, however those are typed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from engine.rulebook.form.picks import PICK

SENTENCE = re.compile(r'(?=\S)(?:“[^“”]*”|"[^"]*"|[^.!?;]|[.!?;](?=\S))++[.!?;]?|\S+')
BULLETS = "•◦●○▪■□☐◆◇►▸‣➤❧✴✳✶✦★"
_BULLET = re.compile(rf"(?:[-–—*]\s+|-(?=[^\W\d])|[{BULLETS}·]\ufe0f?\s*|\d\d?[.)]\s+)(?=\S)")
_HEADING = re.compile(rf"(?i)\b{PICK}:(?= |$)")


@dataclass(eq=False)
class Listing:
    items: list[str]
    lone: str = ""  # The line as it was typed, if there is only one.
    pickers: set[int] = field(default_factory=set)  # The passages that pick from it.


def pieces(passage: str, literal: Collection[str]) -> list[str | Listing]:
    """A line that is blank only for the sake of a list is left out."""
    lines = [
        part for line in passage.split("\n") for part in ([line] if line in literal else _unfolded(line))
    ]
    found: list[str | Listing] = []
    undashed = False  # Under "Pick 1:", each line is an option until a blank one.
    for at, line in enumerate(lines):
        following = next(filter(None, lines[at + 1 :]), "")
        bullet = line not in literal and _BULLET.match(line)
        if not line:
            undashed = undashed and not isinstance(found[-1], Listing)
            if not undashed and not (_BULLET.match(following) and following not in literal):
                found.append("")
        elif bullet or undashed:
            undashed, item = undashed and not bullet, line[bullet.end() :] if bullet else line
            if found and isinstance(last := found[-1], Listing):
                found[-1] = Listing([*last.items, item])
            else:
                found.append(Listing([item], line))
        else:
            found.append(line)
            undashed = line not in literal and any(m.end() == len(line) for m in _HEADING.finditer(line))
    return found


def _unfolded(line: str) -> Iterator[str]:
    """A list that was typed on one line is given a line for each option."""
    dashed = re.search(r": [-*–] \S.* [-*–] \S", line)
    head, *items = re.split(r" (?=[-*–] \S)" if dashed else rf"(?<=\S) ?(?=[{BULLETS}])", line)
    after = ""
    if len(items) > 1 and all(len(SENTENCE.findall(item)) == 1 for item in items[:-1]):
        items[-1], *more = SENTENCE.findall(items[-1])
        after = " ".join(more)
    elif not items and not _BULLET.match(line) and (heading := _HEADING.search(line)):
        options, rest = _inline(line[heading.end() :].strip())
        if len(options) > 1:
            head, items, after = line[: heading.end()], [f"- {option}" for option in options], rest
    yield from (head, *items)
    yield from _unfolded(after) if after else ()


def _inline(text: str) -> tuple[list[str], str]:
    """The options in "a; b; or c.", in "a, b, or c." or in "A? B? C?", and what follows them."""
    end = re.search(r"[.!?](?: |$)", text)
    sentence, after = (text[: end.start() + 1], text[end.end() :]) if end else (text, "")
    sentences = SENTENCE.findall(text)
    if sentence.endswith("?"):
        asked = [each for each in sentences if each.endswith("?")]
        return asked, " ".join(each for each in sentences if each not in asked)
    for between in (r";(?: or)? ", r",(?: or)? (?!and |but )| or "):
        if len(items := re.split(between, sentence.rstrip("."))) > 1:
            return items, after
    return sentences, ""
