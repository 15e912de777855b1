"""A game's own words, and the genre's, as pieces of regular expressions over `numerals` text."""

import re
from collections.abc import Iterable, Mapping

from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeItem, Lasts, Who
from engine.text import numerals

Whom = tuple[Who, ...]
ROLLER: Whom = ("roller",)
TARGET: Whom = ("target",)

PRONOUNS = ("they", "them", "she", "her", "he", "him")
GM = r"(?:the |your )?(?:gm|mc|keeper)"
_HEALTH = ("harm", "damage", "hp", "hit points", "health", "wounds")  # The track that damage goes on.
_FOES = ("opponent", "enemy", "monster")
_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBERS = {"a": 1, "an": 1, "another": 1, "once": 1, "twice": 2, "both": 2}
_NUMBERS |= {word: number for number, word in enumerate(_COUNTS, 1)}
# Words that make an effect beside them depend on something, or happen at another time.
HEDGE = re.compile(
    r"\b(?:if|unless|whenever|or|nor|either|otherwise|instead of|rather|(?<!you )each|every|per|may|might"
    r"|would|should|next|later|afterwards?|except|provided|as long|for the rest|at the (?:end|start)"
    r"|tomorrow|the same|this (?:scene|session|mission)|so (?:do|does|is|are)|likewise|twice|choice"
    r"|to avoid|optionally)\b|^(?:when|until|till|while|after|before|once|during|only|as soon)\b"
)
# What books say of sheets, whether or not this game has it.
_MECHANICS = (
    r"(?<![\w+-])[+-] ?\d|[a-z]:? -\d|\+ ?\w|\b\d*d\d+\b|\bxp\b|\b(?:tag|item):|\b(?:the|a) tag\b|\bre-?roll",
    r"\broll (?:again|plus|with)|\b(?:with|gain|take|have) (?:dis)?advantage\b(?! of)|\bongoing\b|\d forward",
    r"(?<!gm )(?<!mc )(?<!keeper )\bholds? (?:\d|one|two|three)\b",
    r"\b(?:\d|one|two|three|your|their|spends?|unspent|remaining) holds?\b",
    r"\b(?:\d+|one|two|three|an?|takes?|deals?|inflicts?|suffers?|heals?|marks?)[ -](?:your |the )?"
    r"(?:harm|damage|armou?r|stress|hooks?|strings?|debts?|experience|potential|influence|hp)\b",
    r"\barmou?r[ -]pierc|^(?:so do(?:es)? \w+|(?:only )?(?:you|they) do too|only (?:you|they) do)\b",
    r"(?<!on one )(?<!on the )\bconditions?\b",
    r"\b(?:mark|gain|lose|take|spend|clear)s? (?:\d|(?:one|two|another)"
    r"(?: (?:on|over)\b|(?: too| more| as well| yourself)?\W*$))",
    r"\b(?:(?:clear|mark|erase) (?:it|that)|(?:deal|take)s? (?:double|half)|by (?:\d|one|two|three))\W*$",
    r"\bonce (?:per|a|each) \w+\W*$|\bfor n?pcs\b|\bsame (?:one|option) (?:twice|more than)",
    r"\bas (?:above|below)\b|\b(?:on|as|as on|as for) an? (?:\d|hit\b|miss\b)|\b(?:as |^)\d+[+-]",
)
# With one of these in the sentence, "stress" is the track even without its capital.
_CHANGING = re.compile(
    r"\d|\b(?:(?:mark|take|gain|get|lose|clear|add|raise|rise|lower|drop|increase|reduce|remove|erase|spend"
    r"|heal|suffer|inflict|give|become|double)s?|more|less|extra|one|two|three|go(?:es)? (?:up|down))\b"
)


def either(words: Iterable[str]) -> str:
    """A pattern for any of these. With none, it matches nothing."""
    return "(?:" + ("|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)") + ")"


def number(word: str | None) -> int:
    """The number that "3", "-two" or "a" means. No word at all is 1."""
    count = (word or "").lstrip("+- ") or "one"
    return (_NUMBERS.get(count) or int(count)) * (-1 if (word or "").startswith("-") else 1)


def lasts(span: str) -> Lasts:
    """What a <span> means. Nothing lasts for just a fight, so that is its scene."""
    if span in ("until removed", "for good", "permanently"):
        return "removed"
    return "scene" if "scene" in span or "fight" in span else "mission"


def _keys(named: Mapping[str, str]) -> dict[str, str]:
    return {numerals(name): key for key, name in named.items()}


def _roles(game: Game) -> dict[str, Whom]:
    one, many = numerals(game.words.character), numerals(game.words.characters)
    fellows = (one, "ally", "teammate", "friend", "pc", "character", "person")
    someone = [f"{a} {noun}" for a in ("a", "an", "one", "another") for noun in fellows[:3]]
    roles: dict[Whom, list[str]] = {
        ROLLER: ["you", "yourself", "the table", "roller", "the roller", "{roller}"],
        TARGET: [
            *(*PRONOUNS, "target", "the target", "{target}", "their player"),
            *(f"{that} {noun}" for that in ("that", "the other") for noun in fellows),
            *(f"your {noun}" for noun in (*fellows[1:4], "target", "partner", "rival", *_FOES)),
            *(f"the {noun}" for noun in _FOES),
        ],
        ("roller", "target"): ["you both", "you each", "both of you", "each of you"],
        ("others",): [
            *("everyone else", "each ally", f"the other {many}"),
            *(f"{each}your {noun}" for each in ("", "all ", "each of ") for noun in ("allies", "teammates")),
            *(f"{each} other {noun}" for each in ("each", "every") for noun in fellows),
        ],
        ("roller", "others"): ["you and your allies", "you all", "all of you", "the whole team"],
        ("chosen",): [*someone, *(f"{who} of your choice" for who in (*someone, "someone"))],
    }
    roles["roller", "target"] += [f"you and {other}" for other in roles[TARGET]]
    return {word: who for who, words in roles.items() for word in words}


class Lexicon:
    def __init__(self, game: Game) -> None:
        self.game, words = game, game.words
        self.roles = _roles(game)
        self.stats, self.conditions = _keys(names(game.stats)), _keys(names(game.conditions))
        self.bonuses, self.moves = _keys(names(game.bonuses)), _keys(names(game.moves))
        self.tracks = _keys(names(game.tracks))
        self.tracks = {name.removesuffix("s"): key for name, key in self.tracks.items()} | self.tracks
        self.hooks = {numerals(words.hook), numerals(words.hooks), "hook", "hooks"} if game.hooks else set()
        experience = {numerals(words.experience), "experience", "xp"} if game.experience else set()
        steps = (step for move in game.moves.values() for step in move.every_step())
        self.items = {numerals(step.item): step.item for step in steps if isinstance(step, ChangeItem)}
        self.health = next(filter(None, map(self.tracks.get, _HEALTH)), "")
        self.armour = self.tracks.get("armour") or self.tracks.get("armor")
        pickable = any(track.on_every_sheet for track in game.tracks.values())
        tracks = [*self.tracks, *([numerals(words.track)] if pickable else [])]
        spans = either({numerals(words.mission), "mission", "scene", "fight"})
        count = rf"(?:\d?d\d{{1,3}}(?:[+-]\d\d?)?|\d{{1,3}}|{either(_NUMBERS)})"
        self._pieces = {
            "role": either(self.roles),
            "track": f"{either(tracks)}s?",
            "stat": either(self.stats),
            "other_stat": either(self.stats),
            "bonus": either(self.bonuses),
            "move": either(self.moves),
            "condition": either(self.conditions),
            "conditions": "conditions?" if self.conditions else either([]),
            "hooks": either(self.hooks),
            "experience": either(experience),
            "counted": f"{either([*tracks, *self.stats, *self.hooks, *experience, *self.items])}s?",
            "item": either(self.items),
            "n": count,
            "signed": rf"[+-] ?{count}",
            "more": r"[ -](?:(?:more|extra|additional) )?(?:(?:points?|box|boxes|levels?) )?(?:of |from )?",
            "whose": r"(?:(?:your(?: own)?|their|her|his|(?:the )?\{?target\}?['’]s) )?",
            "over": rf"(?: (?:on|in|over|with|against) (?:{either(self.roles)}|each other|one another"
            r"|the \w+))?",
            "take": r"take|gain|get|mark|earn|receive|suffer|add|have|carry",
            "clear": r"clear|erase|remove|unmark|heal|lose",
            "rest": ".+?",
            "span": r"(?:(?:for |during )?(?:this|the (?:rest|remainder) of (?:the|this))|for the"
            rf"|(?:until|till) (?:the )?end of(?: the| this)?) (?:{spans})"
            rf"|until (?:the|this) (?:{spans}) (?:ends|is over)|until removed|for good|permanently",
        }
        marks = [*tracks, *self.items, *self.conditions, *self.hooks, *experience]
        self._marks = re.compile(rf"(?<!\w)(?<!\bthe )(?<!\bin ){either(marks)}(?!\w)")
        # Stats and bonuses are often everyday words too, such as "cool" and "cover".
        everyday = [*self.stats, *self.bonuses]
        changed = rf"\b(?:gain|lose|raise|lower|increase|reduce|swap|roll)s? (?:your )?{either(everyday)}\b"
        self._mechanics = re.compile("|".join((*_MECHANICS, changed)))
        anywhere, not_first = rf"(?<!\w){either(marks)}", rf"(?<=[\w,] ){either(everyday)}"
        self._capitals = re.compile(rf"(?=[^\Wa-z])(?i:{anywhere}|{not_first})(?!\w)")
        stock = "condition bonus becomes clear take gain target forward"
        self.spellings = sorted({*" ".join((*marks, *everyday, stock)).split()})

    def pattern(self, template: str) -> re.Pattern[str]:
        """A template compiled, with each <piece> in it matching as a group of that name."""
        return re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?P{m[0]}{self._pieces[m[1]]})", template))

    def names_a_sheet(self, typed: str) -> bool:
        """Whether these words may be meant to read or change a sheet. "No harm done" is only words."""
        text = numerals(typed)
        marked = self._marks.search(text) and (_CHANGING.search(text) or " " not in text)
        return bool(marked or self._mechanics.search(text) or self._capitals.search(typed))
