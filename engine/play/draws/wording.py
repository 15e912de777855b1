"""Filling in an entry's placeholders, so that it reads as a sentence."""

import re

from engine.grammar import a, capital
from engine.rulebook.schema.tables import FIRST, PLACEHOLDER, SECOND

_PRONOUNS = {
    "she": {"them": "her", "their": "her"},
    "he": {"them": "him", "their": "his"},
    "they": {"them": "them", "their": "their"},
}
_ARTICLE = re.compile(r"(?<![\w'’-])([Aa])n? $")
_SENTENCE_STARTS = re.compile(r"(^|[.!?][”\"]?\s+)[“\"]?$")
_IS_SENTENCE = re.compile(r"[.!?][”\"]?$")


def joined(before: str, words: str, whole: str) -> str:
    """`before` and then `words`, which fill a placeholder of the entry `whole`."""
    if _SENTENCE_STARTS.search(before) and _IS_SENTENCE.search(whole):
        return before + capital(words)
    return _agreeing(before, words)


def named(text: str, name: str, pronouns: str, other: str) -> str:
    """`text` with its characters filled in. Their names are never read as placeholders, nor changed."""
    names = dict.fromkeys(FIRST, name) | {"their": f"{name}'s"} | dict.fromkeys(SECOND, other)
    forms = _PRONOUNS.get(re.split(r"\W+", pronouns.strip().lower())[0], {})
    done, *rest = PLACEHOLDER.split(text)
    for word, following in zip(rest[::2], rest[1::2], strict=True):
        key = word.strip().lower()
        done = (
            joined(done, forms[key], text) if key in forms else _agreeing(done, names.get(key, f"{{{word}}}"))
        )
        done += following
    return done


def _agreeing(before: str, words: str) -> str:
    """The two together, with any “a” or “an” between them put right. The “A” of “Plan A” is neither."""
    article = _ARTICLE.search(before)
    if article and (article[1] == "a" or _SENTENCE_STARTS.search(before[: article.start()])):
        return before[: article.start()] + article[1] + a(words)[1:]
    return before + words
