"""A run of clauses, each an effect, a pick or text, and whom each one is about."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.grammar import capital
from engine.rulebook.form.doubts import Unclear, within
from engine.rulebook.form.effects import VERB, EffectReader
from engine.rulebook.form.picks import Choices, pick
from engine.rulebook.form.vocabulary import HEDGE, ROLLER, Whom
from engine.rulebook.schema.steps import Lasts, Say, Step
from engine.text import numerals

_JOIN = re.compile(
    r'“[^“”]*”|"[^"]*"|(?P<join>(?:[,;:]| [-–—]) (?:(?:and|but|so|then|plus|though|yet) )*|—|\.\.\. |… '
    r"| (?:(?:and|but|so|then) )+| as (?=(?:you|they|it|the|she|he) ))",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(r"(?:in|on|at|for|with|without|by|upon|where|to|from|as|not|never)\b(?! (?:a )?cost)")
_NOBODY = re.compile(r"(?:it|this|that|there|\w*thing|things|nobody|no one)\b")
_NOUN = re.compile(r"(?:the|an?|your|their|his|her|its|some\w*|every\w*|any\w*|all|both|\w+s|\S+ \w+s)\b")
_LONGEST_PHRASE = 3  # In clauses: "Swap Cool and Sharp" has two.


class Scope(NamedTuple):
    """A sentence's context: whom it is about, how long it lasts, and which list it could pick from."""

    who: Whom | None = ROLLER  # Whom a bare "Take a condition" addresses.
    lasts: Lasts | None = None
    hedged: bool = False  # It comes under a heading such as "If you refuse:".
    choices: Choices | None = None


def said(clause: str) -> Say:
    return Say(capital(clause) + ("" if clause.endswith((".", "!", "?", "”", '"')) else "."))


def read_clause(effects: EffectReader, clause: str, scope: Scope, before: str = "") -> list[Step]:
    """One clause as steps. It may share the verb of the effect `before` it: "Mark 1 Stress and 1 Harm"."""
    if ask := pick(effects, clause, scope.who, scope.choices):
        return [ask]
    verb = re.match(VERB, effects.subject(before)[1])
    steps = effects.read(clause, scope.who, scope.lasts)
    return steps or (effects.read(f"{verb[0]} {clause}", scope.who, scope.lasts) if verb else [])


def read_clauses(
    effects: EffectReader, text: str, scope: Scope, choice: Callable[[str, Scope], list[Step]]
) -> list[Step]:
    """A sentence's clauses as steps, or empty if it is only text. `choice` tries the rest as a choice."""
    joins = [found for found in _JOIN.finditer(text) if found["join"]]
    starts, ends = [0, *(join.end() for join in joins)], [*(join.start() for join in joins), len(text)]
    steps: list[Step] = []
    words: list[str] = []  # The clauses that are text.
    at, text_from, subject, effect = 0, 0, scope.who, ""
    while at < len(starts):
        join, clause = numerals(joins[at - 1]["join"]) if at else ";", text[starts[at] : ends[at]]
        before = effect or (words[-1] if words else "")
        here = scope._replace(who=_implied(effects, before, join, clause, subject, scope))
        read: list[Step] = []
        with within(text, rest := text[starts[at] :]):
            if join != "," and (read := choice(rest, here)):
                steps += read
                break
        for last in reversed(range(at, min(at + _LONGEST_PHRASE, len(starts)))):
            with within(text, phrase := text[starts[at] : ends[last]]):
                if read := read_clause(effects, phrase, here, effect if join in (",", "and") else ""):
                    break
        if read:
            steps, effect, at, text_from = [*steps, *read], phrase, last + 1, last + 1
            subject = effects.people(effects.subject(phrase)[0], here.who)
            continue
        steps[len(steps) - (at > text_from) :] = [said(text[starts[text_from] : ends[at]])]
        words.append(clause)
        subject, effect, at = _subject_of(effects, clause, subject, scope), "", at + 1
    if any(map(effects.words.names_a_sheet, words)):
        raise Unclear
    if scope.choices and any(map(scope.choices.may_be_meant_by, words)):
        raise Unclear("who picks")
    if all(isinstance(step, Say) for step in steps):
        return []
    if any(
        HEDGE.search(part) or _FRAGMENT.match(part) or part in effects.words.roles
        for part in map(numerals, words)
    ):
        raise Unclear
    return steps


def _subject_of(effects: EffectReader, clause: str, subject: Whom | None, scope: Scope) -> Whom | None:
    """Whom a clause of plain text is about. None for someone the form can't place, such as "the guards"."""
    role, rest = effects.subject(clause)
    if role:
        return effects.people(role)
    if _NOBODY.match(rest) or re.match(r"(?:the|an?|your)(?: \w+){1,2}? (?:is|has|\w+s)\b", rest):
        return scope.who  # In "The door opens, and mark Stress", the door would have to say "marks".
    return None if _NOUN.match(rest) and not re.match(VERB, rest) else subject


def _implied(
    effects: EffectReader, before: str, join: str, clause: str, subject: Whom | None, scope: Scope
) -> Whom | None:
    """Whom a clause with no subject lands on, when the one `before` was about `subject`."""
    role, rest = effects.subject(before)
    after_effect = bool(re.match(VERB, rest)) and effects.words.names_a_sheet(rest)
    if re.match(rf"{VERB}s\b|is\b", effects.subject(clause)[1]):
        return subject if subject != ROLLER or after_effect else None
    # An order to the reader: "She agrees, but mark Stress" would have to say "marks" if it were about her.
    order = role in ("she", "he") or ("but" in join and re.match(r"(?i)pick|choose|hold", clause))
    if order or subject == scope.who or join in (";", ":", "-", "...") or "so" in join:
        return scope.who
    if not after_effect and effects.words.pattern("<take> <experience>").fullmatch(numerals(clause)):
        return None  # "They see through you and mark XP": books give that to the one who failed.
    # "They panic and take 1 Harm" is plain. In "They run, but take 1 Harm" it could be either.
    return subject if join == "and" or (after_effect and not re.search(r"[+−-]\d", clause)) else None
