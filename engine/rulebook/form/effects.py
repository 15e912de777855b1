"""One effect as a few words, the way that cards write it: read, written, and guessed from a slip."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine import limits
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game, name_of, names
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    CHOSEN,
    Ask,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    GiveExperience,
    GrantBonus,
    GrantTag,
    Lasts,
    LearnMove,
    Retire,
    Step,
    TakeCondition,
    Who,
)
from engine.text import numerals, signed, tidy, unquoted

_LARGEST = 10
_LONGEST_GUESS = 8  # In words.
_NUMBERS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+?):? ?(?P<sign>[+-]) ?(?P<size>\d{1,3})",
        r"(?:(?:gain|take|mark)s? )?(?P<sign>[+-]) ?(?P<size>\d{1,3}) ?(?:to )?(?P<name>.+)",
        r"(?P<sign>gain|take|mark|lose|clear)s? (?P<size>\d{1,3}|an?|one) (?P<name>.+)",
    )
]


class Reader:
    def __init__(self, game: Game) -> None:
        self.game, words = game, game.words
        self._roles: dict[str, Who] = {"you": "roller", "the table": "roller", "everyone else": "others"}
        self._roles[numerals(f"every other {words.character}")] = "others"
        for role in ("roller", "target"):
            self._roles |= dict.fromkeys((role, f"the {role}", f"{{{role}}}"), role)
        self._who = "|".join(map(re.escape, self._roles))
        self._tracks, self._stats = _keys(names(game.tracks)), _keys(names(game.stats))
        self._bonuses, self._moves = _keys(names(game.bonuses)), _keys(names(game.moves)) | {"a move": ANY}
        self._conditions = _keys(names(game.conditions)) | ({"a condition": ANY} if game.conditions else {})
        self._hooks = [numerals(words.hook), numerals(words.hooks)] if game.hooks else []
        self._experience = [numerals(words.experience), "xp"] if game.experience else []

    def effect(self, typed: str) -> Step | None:
        if tag := self._tag(typed):
            return tag
        text, who, over = numerals(typed).rstrip(".!;"), "roller", None
        if found := re.fullmatch(rf"({self._who})(?:['’]s|:)? (.+)", text):
            who, text = found[1], found[2]
        if found := re.fullmatch(rf"(.+) (?:for|to) ({self._who})", text):
            text, who = found[1], found[2]
        if found := re.fullmatch(rf"(.+) (?:in|on) ({self._who})", text):
            text, over = found[1], self._roles[found[2]]
        step = self._number(text, self._roles[who]) or self._mark(text, self._roles[who])
        if over and isinstance(step, ChangeHooks):
            return step if step.subject == over else replace(step, over=over)
        return None if over else step

    def _number(self, text: str, who: Who) -> Step | None:
        if (found := re.fullmatch(r"(.+) becomes (\d\d?)", text)) and found[1] in self._tracks:
            return ChangeTrack(self._tracks[found[1]], to=int(found[2]), who=who)
        for found in filter(None, (pattern.fullmatch(text) for pattern in _NUMBERS)):
            size = int(found["size"]) if found["size"].isdigit() else 1
            step = self._change(
                found["name"], -size if found["sign"] in ("-", "lose", "clear") else size, who
            )
            if step and not 0 < size <= _LARGEST:
                raise Refused(f"An effect changes a number by 1 to {_LARGEST}, and “{text}” doesn't.")
            if step:
                return step
        return None

    def _change(self, name: str, by: int, who: Who) -> Step | None:
        if name in self._tracks:
            return ChangeTrack(self._tracks[name], by, who=who)
        if name in self._stats:
            return ChangeStat(self._stats[name], by, who=who)
        if name in self._hooks:
            return ChangeHooks(by, who)
        if name in self._experience:
            return GiveExperience(by, who)
        if name == numerals(self.game.words.track) and self._tracks and who == "roller":
            return Ask("roller", among="tracks", then=(ChangeTrack(CHOSEN, by),))
        return None

    def _mark(self, text: str, who: Who) -> Step | None:
        def named(pattern: str, keys: Mapping[str, str]) -> str | None:
            found = re.fullmatch(pattern, text)
            return keys.get(found[1]) if found else None

        taking = r"(?:(?:take|mark)s? (?:condition: )?|condition: |(?:is|are) now |becomes? )(.+)"
        every = dict.fromkeys(("every condition", "all conditions"), ALL) if self._conditions else {}
        if key := named(taking, self._conditions):
            return TakeCondition(key, who)
        if key := named(r"clears? (.+)", self._conditions | every):
            return ClearCondition(key, who)
        gaining = r"(?:(?:gain|take|hold)s? )?(?:the )?(.+) bonus"
        if key := named(gaining, self._bonuses) or named(r"(?:bonus:|gains?) (.+)", self._bonuses):
            return GrantBonus(key, who)
        if key := named(r"learns? (.+)", self._moves):
            return LearnMove(key, who)
        if (key := named(r"swaps? (.+) and .+", self._stats)) and (
            other := named(r".+ and (.+)", self._stats)
        ):
            return ChangeStat(key, swap=other, who=who)
        return Retire(who) if text in ("is retired", "are retired") else None

    def _tag(self, typed: str) -> GrantTag | None:
        """Apart from the rest, as its words are kept as they were typed."""
        mission = re.escape(self.game.words.mission)
        found = re.fullmatch(
            rf"(?:({self._who}) )?(?:gains? the tag |tag: ?)(.+?)(?: \(?this (scene|{mission})\)?)?[.;]?",
            typed,
            re.IGNORECASE,
        )
        who = self._roles.get(numerals(found[1] or "roller")) if found else None
        if not found or not who:
            return None
        lasts: Lasts = "removed" if not found[3] else "scene" if found[3].lower() == "scene" else "mission"
        return GrantTag(tidy(unquoted(found[2]), limits.NOTE // 2, "tag", required=True), lasts, who)

    def guess(self, typed: str) -> str:
        """The effect that these words would be, but for one slip. Empty if there is none."""
        step = next(filter(None, map(self.effect, self._corrections(numerals(typed)))), None)
        return written(self.game, step) if step else ""

    def _corrections(self, text: str) -> Iterator[str]:
        words = list(re.finditer(r"[^\W\d]{3,}", text))
        if len(words) > _LONGEST_GUESS:
            return
        tables = (self._tracks, self._stats, self._bonuses, self._conditions, self._hooks, self._experience)
        known = " ".join(
            (*(name for table in tables for name in table), "bonus becomes clear take gain target")
        )
        for word in words:
            slips = 1 if len(word[0]) < 7 else 2
            for right in dict.fromkeys(known.split()):
                if _slips(word[0], right) <= slips:
                    yield text[: word.start()] + right + text[word.end() :]
        yield re.sub(r"(?<![\w+-])(?=(?:10|[1-9])\b)", "+", text, count=1)  # The sign was left out.
        yield f"take {text}"


def _keys(named: Mapping[str, str]) -> dict[str, str]:
    return {numerals(name): key for key, name in named.items()}


def written(game: Game, step: Step) -> str:
    """Words that read back as this effect, if it is one of those that the form can say."""
    words = game.words
    roles = {"roller": "Roller", "target": "Target", "others": "Everyone else"}
    who = roles.get(getattr(step, "who", "roller"), "")
    whose = "" if who == "Roller" else f" for {who}"
    conditions = {ANY: "a condition", ALL: "every condition"} | names(game.conditions)
    match step:
        case ChangeTrack(to=int(value)):
            return f"{name_of(game.tracks, step.track)} becomes {value}{whose}"
        case ChangeTrack(by=int(by)):
            return f"{name_of(game.tracks, step.track)} {signed(by)}{whose}"
        case Ask(among="tracks", then=[ChangeTrack(by=int(by))]):
            return f"{words.track} {signed(by)}"
        case ChangeHooks(hooks=by):
            count = f"{abs(by)} {words.hook if abs(by) == 1 else words.hooks}"
            verb = "gains" if by > 0 else "loses"
            return f"{roles.get(step.holder)} {verb} {count} in {roles.get(step.subject)}"
        case GiveExperience():
            return f"{words.experience} {signed(step.experience)}{whose}"
        case ChangeStat(swap=str(other)):
            return f"{who} swaps {name_of(game.stats, step.stat)} and {name_of(game.stats, other)}"
        case ChangeStat():
            return f"{name_of(game.stats, step.stat)} {signed(step.by)}{whose}"
        case TakeCondition():
            return f"{who} takes {conditions.get(step.condition)}"
        case ClearCondition():
            return f"{who} clears {conditions.get(step.clear)}"
        case GrantBonus(remove=False):
            return f"{who} gains the {name_of(game.bonuses, step.bonus)} bonus"
        case GrantTag(remove=False):
            lasts = {"scene": " this scene", "mission": f" this {words.mission}", "removed": ""}
            return f"{who} gains the tag “{step.tag}”{lasts[step.lasts]}"
        case LearnMove():
            return f"{who} learns {'a move' if step.learn == ANY else name_of(game.moves, step.learn)}"
        case Retire():
            return f"{roles.get(step.retire)} is retired"
        case _:
            return ""


def _slips(typed: str, right: str) -> int:
    from rapidfuzz.distance import OSA  # Only a mistake needs it.

    return OSA.distance(typed, right)
