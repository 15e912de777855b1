"""Whether a text mentions one of a table's lines or veils. It goes by words, and knows no meanings."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.rulebook.schema.tables import ALL_ENTRIES, PLACEHOLDER
from engine.text import bare

# What people write round a subject, as in "no graphic harm to animals, please".
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the no not any anything all of to in on at by for with about against towards involving "
        "please avoid never graphic explicit detailed descriptions depictions scenes screen onscreen s",
    )
)
_BETWEEN_SUBJECTS = re.compile(r"[,;:/&.!?()\n、。]|\b(?:and|or|nor|especially|including)\b")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")  # Scripts whose words run together.
_ENDINGS = (
    (r"(?<=\w\w)(?<!s)s$", ""),
    (r"(?<=[sxzho])es$", ""),
    (r"ie[sd]$", "y"),
    (r"ves$", "f"),
    (r"ves$", "fe"),
    (r"ses$", "sis"),
    (r"(?<=\w{3})i$", "us"),
    (r"men$", "man"),
    (r"(?<=\w{3})(ings?|ed)$", "e"),
    (r"(?:(?<=\w{4})|(?<=\w[aeiou][wxy]))(ings?|ed)$", ""),
    (r"(\w)\1(ings?|ed)$", r"\1"),
)
_IRREGULAR = {
    "children": "child",
    "people": "person",
    "mice": "mouse",
    "lice": "louse",
    "geese": "goose",
    "teeth": "tooth",
    "feet": "foot",
}


@lru_cache(maxsize=4 * ALL_ENTRIES)
def _forms(word: str) -> frozenset[str]:
    """A word, and what it may be the plural or a tense of."""
    return frozenset({word, _IRREGULAR.get(word, word), *(re.sub(end, stem, word) for end, stem in _ENDINGS)})


@lru_cache(maxsize=ALL_ENTRIES)
def _read(text: str) -> tuple[str, frozenset[str]]:
    text = bare(PLACEHOLDER.sub(" ", text))
    return text, frozenset(form for word in re.findall(r"\w+", text) for form in _forms(word))


class Lines:
    """A table's lines and veils, as subjects. A text mentions a subject if it has all of its words."""

    def __init__(self, lines: Iterable[str]) -> None:
        subjects = (subject for line in lines for subject in _BETWEEN_SUBJECTS.split(bare(line)))
        words = ([w for w in re.findall(r"\w+", subject) if w not in _FILLER] for subject in subjects)
        self._subjects = [subject for subject in words if subject]

    def crossed_by(self, text: str) -> bool:
        if not self._subjects:
            return False
        whole, forms = _read(text)
        return any(
            all(_forms(word) & forms or (word in whole and _UNSPACED.search(word)) for word in subject)
            for subject in self._subjects
        )
