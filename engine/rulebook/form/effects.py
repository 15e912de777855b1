"""One clause as an effect: whom it lands on, how long it lasts, and which phrase it is."""

import re
from collections.abc import Mapping

from engine import limits
from engine.rulebook.form.doubts import Unclear
from engine.rulebook.form.made import Made
from engine.rulebook.form.phrases import IDIOMS, PHRASES, TIMED, Clause
from engine.rulebook.form.vocabulary import HEDGE, PRONOUNS, ROLLER, TARGET, Lexicon, Whom, lasts
from engine.rulebook.schema.steps import CHOSEN, Ask, ChangeHooks, GrantTag, Lasts, Step
from engine.text import numerals, tidy, unquoted

VERB = (
    r"(?:take|gain|get|mark|earn|receive|suffer|add|clear|erase|remove|heal|recover|regain|lose|spend|pay|give"
    r"|grant|deal|inflict|increase|raise|reduce|lower|become|hold|learn|swap|pick|choose)"
)
_FILLER = r"(?:(?:also|both|each|must|will|then|immediately|now|still|just|only|ha(?:ve|s) to|gets? to) )*"
_TAIL = re.compile(
    r"(?: (?:too|as well|also|each|anyway|in return|in the process|regardless|right away|instead|for it"
    r"|(?<!\bon )(?<!\bfor )yourself|of your own))+$"
)
_CROWD = re.compile(r"\b(?:your (?:allies|teammates|friends|team|crew)|everyone else|the (?:others|team))\b")
_TAG = re.compile(r"(?i)(?:(?P<who>.{1,30}?) )??(?:(?:gain|take|get)s? the tag:? |tag: ?)(?P<tag>.+)")
_OTHER: dict[Whom | None, Whom] = {ROLLER: TARGET, TARGET: ROLLER}


class EffectReader:
    def __init__(self, words: Lexicon, made: Made, whole: str) -> None:
        """`whole` is all of the move's text, which shows whom "they" and "she" can be."""
        self.words, self._made, whole = words, made, numerals(whole)
        sure = PRONOUNS if re.search(r"\byour?\b", whole) else () if "roller" in whole else PRONOUNS[:2]
        self._unsure = {*PRONOUNS} - {*sure} | {*(PRONOUNS[:2] if _CROWD.search(whole) else ())}
        self._idioms = [(words.pattern(pattern), plain) for pattern, plain in IDIOMS.items()]
        self._phrases = [(words.pattern(pattern), meaning) for pattern, meaning in PHRASES.items()]
        self._subject = words.pattern(rf"(?:{_FILLER}?<role>(?:['’](?:s|ll|re|ve)|:)? )?{_FILLER}<rest>")
        self._span = words.pattern(r"(?P<early>permanently) (?P<late>.+)|<rest> \(?<span>\)?")

    def subject(self, typed: str) -> tuple[str, str]:
        """The words for whom it starts with, if any, and the rest."""
        found = self._subject.fullmatch(re.sub(r"['’]re\b", " are", numerals(typed)))
        return (found["role"] or "", found["rest"]) if found else ("", "")

    def people(self, role: str, implied: Whom | None = None) -> Whom | None:
        """The roles that a word stands for. None for a pronoun that could be more than one person."""
        return implied if not role else None if role in self._unsure else self.words.roles.get(role)

    def read(self, typed: str, implied: Whom | None, span: Lasts | None = None) -> list[Step]:
        """A clause's effects, or empty if it has none. They land on `implied` if it names nobody."""
        if tag := _TAG.fullmatch(typed):
            return self._tag(numerals(tag["who"] or ""), tag["tag"], implied, span)
        role, text = self.subject(typed)
        text = _TAIL.sub(
            "", re.sub(rf"^({VERB})(?:s|ing)\b", r"\1", re.sub(r"^(tak|giv|los)ing", r"\1e", text))
        )
        if timed := self._span.fullmatch(text):
            text, span = timed["rest"] or timed["late"], lasts(timed["span"] or timed["early"])
        who = self.people(role, implied)
        text = re.sub(
            rf"(?<!someone) of {'your' if who == ROLLER else 'their'} (?:choice|choosing)$", "", text
        )
        for pattern, plain in self._idioms:
            if found := pattern.fullmatch(text):
                groups = found.groupdict("")
                text, role = plain.format_map(groups), groups.get("role") or role
                who = _OTHER.get(who) if "other" in groups else self.people(groups.get("role", ""), who)
        for pattern, meaning in self._phrases:
            if found := pattern.fullmatch(text):
                groups = found.groupdict("")
                if span and meaning not in TIMED:
                    raise Unclear
                if not (who := self._owner(groups, who, role)):
                    raise _whom(text, span)
                clauses = (Clause(groups, self.words, self._made, typed, one, span) for one in who)
                return _asking_whom([step for clause in clauses for step in meaning(clause)])
        return []

    def _owner(self, groups: Mapping[str, str], who: Whom | None, role: str) -> Whom | None:
        """Whom the rest points to: "your Stress" is the roller's, and "a Hook on you" the target's."""
        whose, over = groups.get("whose", ""), groups.get("over", "").strip().partition(" ")[2]
        if whose.startswith("your"):
            return who if who and "roller" in who else ROLLER
        if whose and ("target" in whose or (who == ROLLER and "roller" not in role)):
            return TARGET
        if over in self._unsure and who == TARGET:
            return None
        return _OTHER.get(self.words.roles.get(over), who) if not role else who

    def _tag(self, role: str, text: str, implied: Whom | None, span: Lasts | None) -> list[Step]:
        """A tag's effect. It is read apart from the table of phrases, as its words are kept as typed."""
        if ending := re.fullmatch(self.words.pattern(r"(?i)<rest> \(?<span>\)?"), text):
            text, span = ending["rest"], lasts(ending["span"].lower())
        if unquoted(text) == text:
            _, *more = re.split(r",|;| and | but ", text, maxsplit=1)
            if more and (self.words.names_a_sheet(more[0]) or HEDGE.search(text.lower())):
                return []
            if re.search(r"(?i)[“\"]|\b(?:until|for|while|if|unless|when|this|or)\b", text):
                raise Unclear
        if not (who := self.people(role, implied)):
            raise Unclear("whom")
        tag = tidy(unquoted(text), limits.NOTE // 2, "tag", required=True)
        return _asking_whom([GrantTag(tag, span or "removed", one) for one in who])


def _whom(text: str, span: Lasts | None) -> Unclear:
    """The doubt of whom an effect lands on, with a rewording for the roller and one for the target."""
    ending = {"scene": " this scene", "mission": " this mission", "removed": " until removed", None: ""}[span]
    text = re.sub(rf"^({VERB})\b", r"\1s", text)
    return Unclear("whom", {f"The {who.lower()}": f"{who} {text}{ending}" for who in ("Roller", "Target")})


def _asking_whom(steps: list[Step]) -> list[Step]:
    """`steps`, put under a question of which character if they land on "an ally"."""
    first = steps[0]
    people = (first.holder, first.over) if isinstance(first, ChangeHooks) else (getattr(first, "who", ""),)
    return [Ask("roller", among="characters", then=tuple(steps))] if CHOSEN in people else steps
