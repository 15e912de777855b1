"""Keeps right-to-left text from reordering the words, numbers and arrows beside it."""

import re

OPEN, CLOSE = "\u2068", "\u2069"  # What lies between takes its own direction, and affects no other text.

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORD = re.compile(rf"[{_LETTERS}]+(?:[\u200c\u200d'’\"-][{_LETTERS}]+)*")
_NAME = re.compile(rf"{OPEN}[^{CLOSE}]*{CLOSE}|({_WORD.pattern}(?:['’.]? {_WORD.pattern})*)")
_OTHER_WORD = re.compile(rf"[^\W\d_{_LETTERS}]+|→")
_MOSTLY = 4  # Words to one. Two full names round an English verb are still an English sentence.


def isolate(text: str) -> str:
    """Isolates each right-to-left name in a sentence, or the whole of a line that is written that way."""
    if text.isascii() or not _WORD.search(text):
        return text
    return "\n".join(map(_isolated, text.split("\n")))


def _isolated(line: str) -> str:
    if OPEN not in line and len(_WORD.findall(line)) > _MOSTLY * len(_OTHER_WORD.findall(line)):
        return OPEN + line + CLOSE
    return _NAME.sub(lambda found: OPEN + found[1] + CLOSE if found[1] else found[0], line)


def isolate_lines(text: str) -> str:
    """For what one person wrote: each line runs in the direction that it starts in."""
    return "\n".join(OPEN + line + CLOSE if _WORD.search(line) else line for line in text.split("\n"))
