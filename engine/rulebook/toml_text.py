"""TOML as people type it, with errors that name the line and the character."""

import re
import unicodedata
from typing import Any

import tomli

from engine.files import read_text
from engine.refusals import Refused
from engine.rulebook.shapes import table

# Texts in plain quotes and comments are matched only so that the curly quotes inside them are left alone.
_QUOTED = re.compile(
    r"""
      "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "  |  ' [^'\n]*+ '?  |  \# .*  |  \\.
    | [“”„]{3} (?P<long> [\s\S]*? ) (?: [“”„]{3} | \Z )
    | ["“”„] (?P<short> (?: [^"“”„\\\n] | \\. )*+ ) ["“”„]
    | (?P<blank> \u00a0 | ^```\w*$ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_FOUNDRY_KEYS = {"rollformula", "rollresults"}
_CURES = {
    "“”„": 'Put plain quotes, like "this", around a text that has curly ones in it.',
    "‘’\u201a«»": 'Put text in plain quotes, like "this".',
    "−–—\u2011": "Type a plain hyphen, like -1.",
}


def parse_toml(data: bytes) -> dict[str, Any]:
    """The top table of a game's or a homebrew file."""
    text = read_text(data)
    try:
        raw = table(tomli.loads(_QUOTED.sub(_straightened, text)), ())
    except RecursionError:
        raise Refused("That file is nested too deeply.") from None
    except tomli.TOMLDecodeError as error:
        raise Refused(f"That file isn't valid TOML: {_mistake(error, text)}") from None
    except ValueError:
        raise Refused("That file has a number that is far too long.") from None
    if not raw:
        raise Refused("That file is empty. /homebrew export and /campaign rules each give one to start from.")
    if raw.keys() & _FOUNDRY_KEYS:
        raise Refused(
            "That file is for another tool: it is a Foundry VTT sheet, which has no moves in it. "
            "/campaign rules gives a game's file to start from."
        )
    return raw


def _straightened(found: re.Match[str]) -> str:
    """A phone's quotes and spaces made plain, and a chat's code fence dropped."""
    match found.lastgroup:
        case "long":
            return f'"""{found["long"]}"""'
        case "short":
            return f'"{found["short"]}"'
        case "blank":
            return " "
        case _:
            return found[0]


def _mistake(error: tomli.TOMLDecodeError, text: str) -> str:
    if re.match(r"\s*(\[\s*)?\{\s*\"", text):
        return "it is JSON, such as another tool's file, or a campaign for /campaign import."
    number, column = error.lineno, error.colno
    if error.msg.startswith('Expected "\'"'):  # It ran on in search of a closing quote.
        number = text.count("\n", 0, text.rfind("'")) + 1
        column = len(text.split("\n")[number - 1]) + 1
    line = text.split("\n")[number - 1]
    problem = _odd_character(line, number, column) or f"{error.msg[:200]}, at line {number}."
    return problem + (f" The line reads: {line.strip()[:120]}" if line.strip() else "")


def _odd_character(line: str, number: int, column: int) -> str | None:
    """A message about a non-ASCII character at, or just before, where the parser stopped."""
    at, before = line[column - 1 : column], line[: column - 1].rstrip()[-1:]
    for character in filter(None, (before if before in "“”„’" else "", at)):
        if not character.isascii():
            name = unicodedata.name(character, "a character with no name").lower()
            cure = next((cure for kind, cure in _CURES.items() if character in kind), "")
            cure = cure or "Outside quotes, only plain letters, digits and punctuation will do."
            return f"line {number} has the character {character} ({name}). {cure}"
    return None
