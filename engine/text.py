"""What people type: tidying it, and finding the name that they meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from engine.grammar import plural
from engine.refusals import Refused

# Control codes, lone surrogates, and the marks that would turn the rest of a card right to left.
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
# Letters and symbols by category, yet they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Accents, and the vowel points of Hebrew and Arabic. Other scripts' marks are never left out in writing.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]")
_BARE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
_QUOTES = "\"'`\u00b4\u02bb\u02bc\u2018\u2019\u201a\u201b\u2032\u2039\u203a“”„‟«»「」『』"
_PLAIN_MARKS = str.maketrans(_DASHES | dict.fromkeys(_QUOTES, "'"))
# Keyboards for Chinese, Japanese and Arabic have their own commas, and Japanese its own dash.
_NUMBER_MARKS = str.maketrans(_DASHES | {"\u30fc": "-", "\u3001": ",", "\u060c": ","})


def safe(text: str) -> str:
    return _UNSAFE.sub("", text)


def tidy(text: str, limit: int, what: str, *, lines: bool = False, required: bool = False) -> str:
    """`text` as it is stored: safe, trimmed, and on one line unless `lines`."""
    parts = safe(text).splitlines() if lines else [safe(text)]
    text = "\n".join(" ".join(part.split()) for part in parts).strip()
    if len(text) > limit:
        raise Refused(f"The {what} has {len(text)} characters, and the most is {limit}. Shorten it.")
    if fold(text):
        return text
    if required:
        raise Refused(f"The {what} is blank. Type at least one visible character.")
    return ""


def fold(text: str) -> str:
    """A name without its case and invisible characters. Its marks stay: Thúy is not Thủy.

    Stored names are distinct by this, so it must never fold more. `plain` does.
    """
    if text.isascii():
        return " ".join(text.lower().split())
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not _is_invisible(c)).casefold()
    if not _OPTIONAL_MARKS.sub("", text).strip():
        return ""
    # Turkish pairs its dotted and dotless I the other way, so case can't tell them apart.
    text = text.replace("i\u0307", "i").replace("\u0131", "i").replace("’", "'")
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_invisible(character: str) -> bool:
    return (
        "\ufe00" <= character <= "\ufe0f" or character in _BLANKS or unicodedata.category(character) == "Cf"
    )


def plain(text: str) -> str:
    """`fold`, with one kind of quotation mark and of dash: which kind is typed is up to the keyboard."""
    return fold(text.translate(_PLAIN_MARKS)).translate(_PLAIN_MARKS)


def bare(text: str) -> str:
    """`plain`, as it is typed on a keyboard with no accents. It finds names, and never tells them apart."""
    letters = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", plain(text)))
    return unicodedata.normalize("NFC", letters).translate(_BARE_LETTERS)


def numerals(text: str) -> str:
    """Text that holds numbers, with its digits, signs and spaces as ASCII has them."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), fold(text).translate(_NUMBER_MARKS))


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 2 and plain(text[0]) == plain(text[-1]) == "'" else text


def same(typed: str, names: Mapping[str, str]) -> list[str]:
    """Ids in `{id: name}` that `typed` is the whole of. The closest spelling wins."""
    # Ids first, so that nobody can take another's place by being named after their id.
    if typed in names:
        return [typed]
    if not names:
        return []
    for text in dict.fromkeys((typed, unquoted(typed))):
        # What is typed keeps its marks, so only a name typed with none can equal a bare one.
        for spell_typed, spell in ((fold, fold), (plain, plain), (plain, bare)):
            wanted = spell_typed(text)
            if found := [key for key, name in names.items() if spell(name) == wanted]:
                return found
    return []


def starting(typed: str, names: Mapping[str, str]) -> list[str]:
    """Ids of the names that start with `typed`, with the same marks unless it has none."""
    wanted = plain(unquoted(typed))
    spell = bare if wanted == bare(wanted) else plain
    return [key for key, name in names.items() if wanted and spell(name).startswith(wanted)]


def find(typed: str, names: Mapping[str, str]) -> str | None:
    """The id that `typed` means in `{id: name}`: an id, a whole name, or the start of only one."""
    found = same(typed, names) or same(fold(typed), names) or starting(typed, names)
    return found[0] if len(found) == 1 else None


def nearest(typed: str, names: Mapping[str, str]) -> list[str]:
    """Ids of the names that start with `typed`, then hold it, or else look like it."""
    wanted = bare(unquoted(typed))
    folded = {key: bare(name) for key, name in names.items()}
    holding = [key for key, name in folded.items() if wanted in name]
    if holding:
        first = set(starting(typed, names))
        return sorted(holding, key=lambda key: (key not in first, not folded[key].startswith(wanted)))
    from rapidfuzz import fuzz, process  # A bot that meets no slip is spared its memory.

    return [key for _, _, key in process.extract(wanted, folded, scorer=fuzz.ratio, score_cutoff=60)]


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"
