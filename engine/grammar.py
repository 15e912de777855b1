"""English for a game's own words, which may be any nouns."""

import re
import unicodedata
from functools import lru_cache

_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|once|one\b|u[bfkrstv][aeiou]|uni(?![dmn]))[aeiouæøœ]|heir|hono|hones|hour|8|1[18]\b|x\b"
)
_INITIALS = re.compile(r"[A-Z]{1,3}\b")
# Where the noun itself ends, in a phrase such as “Token of Favour”.
_AFTER_THE_NOUN = re.compile(r"[ -](?:of|in|at|to|for|from|with)[ -]| \(|$")
_ENDINGS = {
    r"(craft|dice|folk|series|sheep|species|[^aisu]s)$": r"\1",
    r"(p)erson$": r"\1eople",
    r"\b(d)ie$": r"\1ice",
    r"(child)$": r"\1ren",
    r"(?<!hu)(?<!sha)(?<!talis)(?<!ro)(?<!ger)(m)an$": r"\1en",
    r"(\bel|hal|lea|sel|shel|thie|wol)f$": r"\1ves",
    r"(kni|li|wi)fe$": r"\1ves",
    r"is$": "es",
    r"([^aeiou])y$": r"\1ies",
    r"(s|x|z|sh|(?<!monar)(?<!triar)(?<!\bte)(?<!epo)ch|echo|hero|veto)$": r"\1es",
    r"([a-z\u00e0-\u024f])$": r"\1s",  # A word in another script is left as it is.
}


def a(noun: str) -> str:
    """`noun` after “a” or “an”, by its sound. It may be in bold."""
    word = re.sub(r"^[\W_]+", "", unicodedata.normalize("NFD", noun))
    vowel = word[0] in "AEFHILMNORSX" if _INITIALS.match(word) else _VOWEL_SOUND.match(word.lower())
    return f"an {noun}" if vowel else f"a {noun}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(1024)
def plural(noun: str) -> str:
    head = _AFTER_THE_NOUN.split(noun)[0]
    for ending, many in _ENDINGS.items():
        changed, found = re.subn(ending, many, head, flags=re.IGNORECASE)
        if found:
            return changed + noun[len(head) :]
    return noun
