"""TOML as people type it, with errors that name the line and the character."""

import re
import tomllib
import unicodedata
from typing import Any

from engine.files import read_text
from engine.refusals import Refused
from engine.rulebook.shapes import table

# tomllib takes quadratic time over a key such as a.a.a.a…
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_PHONE_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
_CURES = {
    "“”„": 'Put plain quotes, like "this", around a text that has curly ones in it.',
    "‘’\u201a«»": 'Put text in plain quotes, like "this".',
    "−–—\u2011": "Type a plain hyphen, like -1.",
}


def parse_toml(data: bytes) -> dict[str, Any]:
    text = read_text(data)
    if _ENDLESS_KEY.search(text):
        raise Refused("That file is nested too deeply: a key in it has dozens of dots.")
    lines, errors = text.split("\n"), []
    # Where a line has plain quotes, its curly ones are more likely speech.
    by_line = [
        line.replace("\u00a0", " ") if '"' in line else line.translate(_PHONE_PUNCTUATION) for line in lines
    ]
    for attempt in dict.fromkeys((text, "\n".join(by_line), text.translate(_PHONE_PUNCTUATION))):
        try:
            return table(tomllib.loads(attempt), ())
        except RecursionError:
            raise Refused("That file is nested too deeply.") from None
        except ValueError as error:
            errors.append((_place(str(error), text), str(error)[:200]))
    # The reading that got further is the one that met the real mistake.
    (number, column), problem = max(errors, key=lambda error: error[0])
    line = lines[number - 1]
    problem = _odd_character(line, number, column) or f"{problem}."
    shown = line.strip()[:120]
    raise Refused(f"That file isn't valid TOML: {problem}" + (f" The line reads: {shown}" if shown else ""))


def _place(error: str, text: str) -> tuple[int, int]:
    if found := re.search(r"at line (\d+), column (\d+)\)$", error):
        return int(found[1]), int(found[2])
    # It ran to the end of the file. If that was in search of a closing ', the last one is at fault.
    number = text.count("\n", 0, text.rfind("'") if error.startswith('Expected "\'"') else None) + 1
    return number, len(text.split("\n")[number - 1]) + 1


def _odd_character(line: str, number: int, column: int) -> str | None:
    """The parser stops on it, or just after it if it was taken for the end of a text."""
    at, before = line[column - 1 : column], line[: column - 1].rstrip()[-1:]
    for character in filter(None, (before if before in "“”„’" else "", at)):
        if not character.isascii():
            name = unicodedata.name(character, "a character with no name").lower()
            cure = next((cure for kind, cure in _CURES.items() if character in kind), "")
            cure = cure or "Outside quotes, only plain letters, digits and punctuation will do."
            return f"line {number} has the character {character} ({name}). {cure}"
    return None
