"""A move as books print it, cut into its trigger, its roll, a passage for each "On a…", and its hold."""

import re
from collections.abc import Collection
from typing import NamedTuple

from engine.grammar import capital
from engine.refusals import Refused
from engine.rulebook.form.layout import BULLETS
from engine.rulebook.form.vocabulary import Lexicon, either
from engine.rulebook.schema.moves import CRITICAL, FLAT, HOOKS
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY
from engine.text import fold, listed, numerals

_RANGE = (
    r"\d\d?(?: ?(?:[-–—−]|to) ?\d\d?| ?\+|[-–−]| (?:and )?up| or (?:more|higher|better|above)"
    r"| or (?:less|lower|under|below))"
)
# What books call a result, and which of a game's bands that is, worst first.
_RESULTS = {
    ("hit", "success"): slice(1, None),
    ("strong hit", "full hit", "full success", "complete success", "up beat"): slice(2, None),
    ("weak hit", "partial hit", "partial success", "mixed success", "partial", "mixed beat"): slice(1, 2),
    ("miss", "failure", "fail", "down beat"): slice(0, 1),
    ("either way", "regardless", "hit or miss", "whatever the result", "whatever you roll"): slice(None),
}
_USUAL = {(10, None): "strong hit", (7, 9): "weak hit", (None, 6): "miss", (7, None): "hit"}
_SPEND = re.compile(
    r"(?i)(?:you (?:can|may) |you )?(?:later |then )?spend (?:(?:your|that|this|the|each|1|one|a) )?holds?\b"
    r"(?:,? \(?(?:(?:1|one)[- ]for[- ](?:1|one)|1:1)\)?)?"
)
# A book's type and the line breaks of its columns, and other ways to say that hold is spent.
_PLAINER = {
    r"\*\*|__|[\ufe0f*](?=On )": "",
    r"(?<!\S)[*_](\S[^*_\n]*\S)[*_](?!\w)": r"\1",
    rf"[{BULLETS}] ?(?=On )": "",
    r"(?<=[^\n]{25}[\w,+])\n(?=[a-z+]|[-−]\d)": " ",
    r"(?i)\b(an?|roll|take|mark|hold|gain|choose)\n(?=\d)": r"\1 ",
    r"(?i)\b(hold \w+)(?:[,.]| and|, (?:and|which)) (?:you (?:can|may) )?spend(?: it| them)?"
    r"(?=,? (?:to|1|one)\b(?! hold))": r"\1. Spend hold",
    r"(?i)\b(?:(?:each|one|1|your) )?holds? (?:can|may) be spent": "Spend hold",
    r"(?i)\bspend (?:it|them)(?=,? (?:1|one)[- ]for)": "spend hold",
}
# It follows every result that asks the questions, though books print it after the last.
_ON_ANSWERS = re.compile(r"(?:(?<=[.?] )|(?<=\n))(?=[^.\n]*\+\d)[^.\n]*\banswers?\b[^.\n]*\.?")
_AS_ABOVE = re.compile(
    r"(?i)(?:as above|as (?:on |for )?an? \d+\+|(?:the )?same(?: as above)?)"
    r"(?![^.]*(?:\b(?:only|without|not?|except|less|half)\b|n['’]t))(?:[,;] (?:but |and )?|\.|$)"
)
_ANOTHER_ROLLS = re.compile(
    r"(?i)\b(?:they|she|he|target|(?:have|make) (?:them|her|him)) (?:may |must |can )?$"
)
TRIGGER = re.compile(r"(?i)(?:^|(?<=[.!?:] )|(?<=\n))(?:once (?:per|a|each) \w+, )?(?:when|whenever)\b")


class Passage(NamedTuple):
    bands: tuple[str, ...]  # Empty for what comes before any "On a…".
    text: str
    critical_at: int | None = None


class PrintedRoll(NamedTuple):
    before: str
    roll: str
    after: str


def plainer(text: str) -> str:
    for pattern, plain in _PLAINER.items():
        text = re.sub(pattern, plain, text)
    return text


def roll_in(words: Lexicon, text: str) -> PrintedRoll | None:
    """Where it says "roll +Cool"."""
    game = words.game
    rolls = words.stats | {stat.name.lower(): key for key, stat in game.stats.items()}
    rolls |= dict.fromkeys(words.hooks, HOOKS) | dict.fromkeys(("nothing", "0", "flat", "no stat"), FLAT)
    rolls |= {
        f"{which} {stat}": ANY for which in ("any", "a", "an") for stat in ("stat", fold(game.words.stat))
    }
    found = re.search(
        r"(?i)\b(?:you (?:may |can |must )?)?roll(?: \d?d\d+)?(?: ?\+ ?| (?:with|plus|using|on) \+?| )"
        rf"(?:your |the )?({either(rolls)})(?: (?:you (?:have|hold) )?(?:on|in|with) (?:them|her|him))?"
        r"(?!\w)[.:,;]?",
        text,
    )
    if found and _ANOTHER_ROLLS.search(text[: found.start()]):
        raise Refused("A move is rolled by whoever makes it. Write it for that one, as “When you…, roll”.")
    if found and (roll := rolls.get(fold(found[1]))):
        return PrintedRoll(text[: found.start()], roll, text[found.end() :].strip())
    if found := re.search(r"(?i)\broll ?\+ ?([^\W\d]+)", text):
        stats = listed((stat.name for stat in game.stats.values()), "or")
        raise Refused(f"{game.name} has no {game.words.stat} called “{found[1][:40]}”. Roll {stats}.")
    found = re.search(r"(?i)(?<=, )roll(?: \d?d\d+| the dice)?\.", text)
    return found and PrintedRoll(text[: found.start()], FLAT, text[found.end() :].strip())


def passages(game: Game, text: str, literal: Collection[str]) -> list[Passage]:
    """The text cut at each heading such as "On a 10+". The first passage is what comes before any."""
    *results, always = _RESULTS
    names = [*(band.name for band in game.bands), *(name for each in results for name in each)]
    result = rf"(?:{_RANGE}|{either([*names, 'critical', 'crit'])})(?: (?:success|hit|result))?"
    start, aside = r"(?:^(?:[-*•] )?|(?<=[.!?;)”\"•] ))", rf"(?: \({result}\))?"
    heading = re.compile(
        rf"(?i)(?:{start}|(?<=[,:] )|(?<= )(?=(?-i:On)))(?:(?:and|but|while) )?"
        rf"(?:on|with|if you (?:roll|get)) (?:an?y? )?(?:(?:roll|result) of )?(?P<on>{result}){aside}"
        r"(?:[,:]|\.\.\.|…| [-–—](?= )|(?= )|$)"
        rf"|{start}(?P<bare>{result}){aside}(?::| [-–—](?= ))|{start}(?P<always>{either(always)}),"
    )
    found = [Passage((), "")]
    for line in text.split("\n"):
        start_at = 0
        for mark in () if line in literal else heading.finditer(line):
            if mark["always"] and len(found) == 1:
                continue
            found[-1] = found[-1]._replace(text=found[-1].text + line[start_at : mark.start()])
            result_named = numerals(mark["on"] or mark["bare"] or mark["always"])
            so_far = tuple(dict.fromkeys(band for each in found for band in each.bands))
            either_way = result_named == "either way" and len(found) > 2
            found.append(Passage(so_far, "") if either_way else _headed(game, result_named))
            start_at = mark.end()
        found[-1] = found[-1]._replace(text=f"{found[-1].text}{line[start_at:]}\n")
    first, *rest = (each._replace(text=each.text.strip().rstrip("•").strip()) for each in found)
    for at in range(1, len(rest)):
        above, same = rest[at - 1], rest[at].text not in literal and _AS_ABOVE.match(rest[at].text)
        if same and above.bands == (game.bands[-1].id,) and not {*above.bands, CRITICAL} & {*rest[at].bands}:
            rest[at - 1] = above._replace(bands=above.bands + rest[at].bands)
            rest[at] = rest[at]._replace(text=rest[at].text[same.end() :].strip())
    rest = [each._replace(text=re.sub(r"[,;]$", ".", capital(each.text))) for each in rest]
    return [first, *_answers_shared(rest, literal)]


def _answers_shared(headed: list[Passage], literal: Collection[str]) -> list[Passage]:
    asking = [at for at, each in enumerate(headed) if re.search(r"(?i)\b(?:ask|hold)", each.text)]
    bonuses = [(at, found) for at, each in enumerate(headed) if (found := _ON_ANSWERS.search(each.text))]
    if len(asking) < 2 or len(bonuses) != 1 or bonuses[0][0] < asking[1] or bonuses[0][1][0] in literal:
        return headed
    at, bonus = bonuses[0]
    headed[at] = headed[at]._replace(text=headed[at].text.replace(bonus[0], "").strip())
    return [*headed, Passage(tuple(dict.fromkeys(b for n in asking for b in headed[n].bands)), bonus[0])]


def _headed(game: Game, result: str) -> Passage:
    ids, top = tuple(band.id for band in game.bands), game.bands[-1]
    named = {name: ids[bands] or ids[-1:] for names, bands in _RESULTS.items() for name in names}
    named |= dict.fromkeys(("critical", "crit"), (CRITICAL,))
    named |= {numerals(band.name): (band.id,) for band in game.bands}
    if bands := named.get(result) or named.get(result.rpartition(" ")[0]):
        return Passage(bands, "")
    least: int | None
    least, most, *_ = (*map(int, re.findall(r"\d+", result)), None, None)
    if most is None and re.search(r"-|less|lower|under|below", result):
        least, most = None, least
    floors = [None, *(band.least for band in game.bands[1:])]
    ceilings = [*(band.least - 1 for band in game.bands[1:]), None]
    floor = None if most == ceilings[0] else least
    whole_bands = (least or most) and floor in floors and most in ceilings
    if whole_bands and (bands := ids[floors.index(floor) : ceilings.index(most) + 1]):
        return Passage(bands, "")
    if least and least > top.least and most is None:
        return Passage((CRITICAL,), "", None if least == game.critical else least)
    if least == top.least and most:  # "On a 10–11", before "On a 12+".
        raise Refused(f"A critical here adds to {top.name}. Write “On a {least}+” for “{result}”.")
    if len(ids) == 3 and (least, most) in _USUAL:  # The genre's own numbers, in a game with other dice.
        return Passage(named[_USUAL[least, most]], "")
    names = listed((f"“On a {band.name}”" for band in reversed(game.bands)), "or")
    raise Refused(f"“{result}” isn't one of {game.name}'s results. Write {names}.")


def spending(text: str, literal: Collection[str]) -> tuple[str, str | None]:
    """What comes before the sentence that says to spend hold, and what that buys, to the passage's end."""
    if not (found := _SPEND.search(text)):
        return text, None
    start = max((m.end() for m in re.finditer(r"[.;] |\n", text[: found.start()])), default=0)
    lead = text[start : found.start()].strip(" ,")
    line = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
    if line in literal or re.search(r"(?i)\b(?:can|may|must|to|not|they|gm|you|and)$", lead):
        return text, None
    first, newline, more = text[found.end() :].partition("\n")
    when, to, what = re.split(r"(\bto\b:?|:|$)", first, maxsplit=1)
    when = " ".join(filter(None, (lead, when.strip(" ,."))))
    # "…to do one of these:", with whatever words, is one pick from the list.
    heading = re.match(rf"(?i) ?(?:(?:do|choose|pick|ask)\b[^:.{BULLETS}]*)?(?::|\.?$|(?=[{BULLETS}]))", what)
    under = more and (":" in first or re.match(rf"\s*[-–—*\d{BULLETS}]", more))
    if heading and (what[heading.end() :] or under):
        what = f"Pick 1: {what[heading.end() :].strip()}"
    elif ":" not in what and what and (to.endswith(":") or re.search(r";|, or ", what)):
        what = f"Pick 1:{what}"
    bought = (f"{capital(when)}.\n" if when else "") + capital(what.strip()) + newline + more
    return text[:start].strip(), bought.strip()
